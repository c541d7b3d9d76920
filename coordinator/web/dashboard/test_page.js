// One test of a run: its steps beside the page, and its evidence.

import { element, icon, tag } from "./dom.js";
import { evidenceTabs } from "./evidence_tabs.js";
import { duration, number } from "./format.js";
import {
  blameChip, blameTone, chip, choices, empty, heading, link, mark, nextStep, outsideLink,
  testChips,
} from "./parts.js";
import { href } from "./router.js";
import { comparison, revealStep, stepDetails, stepList, tokensOf } from "./steps.js";
import { seekVideo, viewer } from "./viewer.js";

/**
 * Why the try on show failed. Only a verdict has an analysis.
 * @param {TestResult} result
 * @param {Analysis | undefined} analysis
 */
function diagnosis({ failure, failedStep, outcome }, analysis) {
  if (!failure) return false;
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
        failure.refusal && chip(`Remote: ${failure.refusal}`), tag("h2", isCompared ? place : cause)),
      !isCompared && place && tag("p.muted", place),
      failure.expected ? comparison(failure) : !isOwn && tag("p", failure.message),
      failure.suggestions.length > 0 &&
        [tag("p", "These steps can be read on that page:"), tag("ul", failure.suggestions.map((step) => tag("li", tag("code", step))))],
      analysis && nextStep(analysis)));
}

/**
 * @param {Try[]} tries
 * @param {number} chosen
 * @param {boolean} isLive
 */
function tryChoice(tries, chosen, isLive) {
  const statusOf = (/** @type {Try} */ tried) =>
    tried.result?.outcome ?? (isLive && tried === tries.at(-1) && !tried.interrupted ? "running" : "error");
  return tries.length > 1 && choices("Attempts", "try",
    tries.map((tried, index) => [String(index), [mark(statusOf(tried)), `Attempt ${index + 1}`]]),
    { chosen: String(chosen), reset: { step: "" } });
}

/**
 * @param {Source} source
 * @param {{id: string, index: number, tryIndex: number, isLive: boolean}} place
 * @param {TestReport} test
 * @param {Record<string, string>} query
 */
async function tryView(source, { id, index, tryIndex, isLive }, { result, tries }, query) {
  const tried = tries[tryIndex];
  const step = tried.steps[Number(query.step)] ?? (tried.currentStep ? undefined : tried.steps.at(-1));
  return [
    tag("div", [tried.interrupted && `This attempt was cut off: ${tried.interrupted}.`,
      ...tried.notices.map(({ text }) => text)].map((text) => text && tag("p.banner.tone-flaky", text))),
    tag("div.split",
      stepList(tried, result.info, step?.index ?? -1, isLive && !tried.result && !tried.interrupted),
      tag("div.stack", await viewer(source, id, tried, step, query.view), step && stepDetails(step))),
    await evidenceTabs(tried, {
      harUrl: source.harUrl(id, index, tryIndex),
      screen: async () => step?.screen ? source.screen(id, step.screen) : undefined,
    }, query.tab),
  ];
}

/**
 * @param {Source} source
 * @param {string} id
 * @param {number} index
 * @param {Record<string, string>} query
 * @returns {Promise<View>}
 */
export async function testPage(source, id, index, query) {
  const test = await source.test(id, index);
  const { result, tries, history } = test;
  const { info } = result;
  const isLive = !result.outcome && source.server !== undefined;
  if (isLive) source.server?.watch(id, index);
  // What is worth seeing of a flaky test is the try that failed.
  const usual = result.outcome === "flaky"
    ? Math.max(tries.findLastIndex((tried) => tried.result?.failure), 0) : tries.length - 1;
  const tryIndex = tries[Number(query.try)] ? Number(query.try) : usual;
  const tried = tries.at(tryIndex);
  const tokens = tokensOf(tried?.steps.flatMap(({ clauses }) => clauses) ?? []);
  return {
    title: info.name || "Test",
    refreshMs: isLive ? 1000 : 0,
    shown() {
      seekVideo();
      revealStep();
    },
    body: [
      heading({
        title: info.name || "Unfinished test",
        status: result.outcome || (isLive && tried ? "running" : "queued"),
        trail: [source.server && link(href("runs"), "Runs"), link(href(`runs/${id}`), tag("code", id))],
        facts: [tag("code", `${info.file}:${result.failedStep?.line || info.line}`), info.suiteName && `Suite ${info.suiteName}`,
          `Target ${info.target}`, tried && `Node ${tried.node}`,
          tried?.result && duration(tried.result.durationMs), tokens > 0 && `${number(tokens)} tokens`,
          tag("span.chips", testChips(info), info.tags.map((name) => chip(name))),
          tried && outsideLink(tried.sessionLink, "Remote session")],
        actions: [tryChoice(tries, tryIndex, isLive),
          history && element("a.button", { href: href(`tests/${history}`) }, icon("timeout"), "History")],
      }),
      tag("div", tryIndex === usual
        ? diagnosis(result.failure ? result : tried?.result ?? result, result.analysis)
        : tried?.result && diagnosis(tried.result, undefined)),
      tried ? await tryView(source, { id, index, tryIndex, isLive }, test, query)
        : tag("div.card", empty("queued", isLive ? "Waiting for a free slot" : "This test did not run")),
    ],
  };
}
