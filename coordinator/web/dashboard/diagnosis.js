// Why a try failed, and what went wrong before.

import { element, tag } from "./dom.js";
import { plural } from "./format.js";
import { blameChip, blameTone, chip, link, nextStep } from "./parts.js";
import { comparison, troubleLine } from "./steps.js";
import { stepHref } from "./trace/scrubber.js";

/**
 * @param {Analysis} analysis
 * @param {Step | undefined} failedStep
 * @param {(step: number) => string} addressOf
 */
export const earlierTroubles = ({ earlier }, failedStep, addressOf) => earlier.length > 0 &&
  tag("div.troubles", earlier.map((trouble) => trouble.stepIndex === failedStep?.index
    ? troubleLine(trouble, `Also: ${trouble.text}`)
    : troubleLine(trouble, "Earlier: ", trouble.stepIndex < 0 ? "at the start"
      : link(addressOf(trouble.stepIndex), `step ${trouble.stepIndex + 1}`), `, ${trouble.text}`)));

/** @param {number} count */
const comparisonButton = (count) => count > 0 && element("button", {
  onclick: () => document.querySelector(".section:has(.differences)")?.scrollIntoView({ behavior: "smooth" }),
}, `${plural(count, "difference")} from the last pass`);

/**
 * Only a verdict has an analysis.
 * @param {TestResult} result
 * @param {Analysis | undefined} analysis
 * @param {number} differenceCount
 */
export function diagnosis({ failure, failedStep, outcome }, analysis, differenceCount) {
  if (!failure) return analysis && tag("p.banner.tone-flaky", analysis.cause);
  if (["skipped", "cancelled"].includes(outcome)) return tag("p.banner.tone-idle", failure.message);
  const cause = analysis?.cause ?? failure.message;
  const isOwn = cause === failure.message;
  const place = failedStep && `Step ${failedStep.index + 1} failed: ${failedStep.text}`;
  // Expected and found say all that a false check's message does.
  const isCompared = isOwn && failure.expected && place;
  return element(`section.card.cause.tone-${analysis ? blameTone(analysis) : "failed"}`,
    { "aria-label": "Analysis" },
    tag("div.cause-text",
      tag("div.cause-head", analysis && blameChip(analysis),
        failure.refusal && chip(`Remote: ${failure.refusal}`), tag("h2", isCompared ? place : cause),
        comparisonButton(differenceCount)),
      !isCompared && place && tag("p.muted", place),
      failure.within.map(({ name, value }) => tag("p.muted", `Within a phrase: ${value} `, tag("code", name))),
      failure.expected ? comparison(failure) : !isOwn && tag("p", failure.message),
      analysis && earlierTroubles(analysis, failedStep, stepHref),
      failure.suggestions.length > 0 &&
        [tag("p", "These steps can be read on that page:"), tag("ul", failure.suggestions.map((step) => tag("li", tag("code", step))))],
      analysis && nextStep(analysis)));
}
