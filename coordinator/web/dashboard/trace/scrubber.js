// The try from start to end: a picture of each step, and a slider through them and their actions.

import { element, tag } from "../dom.js";
import { duration } from "../format.js";
import { tone } from "../parts.js";
import { go, hrefWith } from "../router.js";
import { drawScreen, windowOf } from "./drawing.js";
import { screenAfter } from "./evidence.js";

const MAX_FRAMES = 12;

/**
 * @param {Trace | undefined} trace
 * @param {Step | undefined} step
 */
export const actionsOf = (trace, step) => trace?.actions.filter((action) => action.step === step?.index) ?? [];

/**
 * The address of a step, with nothing chosen within it.
 * @param {number | string} step
 * @param {Query} [more]
 */
export const stepHref = (step, more) => hrefWith({ step, action: "", view: "", request: "", ...more });

/**
 * @param {Showing} showing
 * @param {Step} step
 */
async function frameOf({ source, id, tried, step: chosen }, step) {
  const screen = step.screenshot ? undefined : await screenAfter(source, id, tried, step);
  const url = source.blobUrl(id, step.screenshot) || (screen && drawScreen(screen, windowOf(screen)));
  const isTroubled = tried.troubles.some(({ stepIndex }) => stepIndex === step.index);
  // The list of steps has the same links, for the keyboard.
  return element(`a.frame.${step.failure ? "tone-failed" : isTroubled ? "tone-flaky" : tone(step.outcome)}`,
    { href: stepHref(step.index), tabindex: -1, title: step.text, "aria-current": step === chosen },
    url ? element("img", { src: url, alt: "" }) : tag("span.blank"),
    tag("span.frame-foot", tag("strong", step.index + 1), duration(step.durationMs)));
}

/** @param {Showing} showing */
export async function scrubber(showing) {
  const { tried, trace, step, query } = showing;
  const { steps } = tried;
  if (!step || (steps.length < 2 && !trace)) return false;
  const moments = steps.flatMap((each) => [
    ...actionsOf(trace, each).map((_, action) => ({ each, more: { action, view: "before" } })),
    { each, more: { action: "", view: query.view === "video" ? "video" : "after" } }]);
  const at = moments.findIndex(({ each, more }) => each === step &&
    (more.action === "" || (query.view !== "after" && String(more.action) === query.action)));
  const first = Math.max(Math.min(steps.indexOf(step) - MAX_FRAMES / 2, steps.length - MAX_FRAMES), 0);
  const frames = await Promise.all(steps.slice(first, first + MAX_FRAMES).map((each) => frameOf(showing, each)));
  const move = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const { each, more } = moments[target.valueAsNumber];
    go(stepHref(each.index, more));
  };
  return element("section.card.scrubber", { "aria-label": "Timeline" },
    element("div.frames", { "aria-hidden": true }, frames),
    element("input", { style: `max-width: ${frames.length * 176 - 8}px`, type: "range", min: 0, max: moments.length - 1, value: at, oninput: move,
      "aria-label": "Scrub through the steps", "aria-valuetext": `Step ${step.index + 1}: ${step.text}` }));
}
