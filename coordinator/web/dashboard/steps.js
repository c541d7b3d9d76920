// A try's list of steps, and what is known of one step.

import { element, icon, tag } from "./dom.js";
import { duration, label, number, plural, sum } from "./format.js";
import { chip, mark } from "./parts.js";
import { actionsOf, stepHref } from "./trace/scrubber.js";

const MAX_TROUBLES = 3;

/**
 * Its tier, and anything that makes its pass less than plain.
 * @param {Clause} clause
 */
const tiersOf = ({ tier, healedTo, judged, skipped }) =>
  [tier, healedTo && "healed", judged ? "judged" : "", skipped ? "skipped" : ""].filter(Boolean);

/** @param {string} tier */
const tierChip = (tier) =>
  chip(label(tier), { healed: "flaky", judged: "flaky", model: "running" }[tier]);

/** @param {Clause[]} clauses */
export const tokensOf = (clauses) => sum(clauses, (part) => part.inputTokens + part.outputTokens);

/** @param {Try["remoteUpdates"]} updates */
export function remoteProgress(updates) {
  const lines = updates.filter(({ text }) => text).map(({ remote, text, queued, percent }) =>
    tag("li", chip(remote), [text, queued >= 0 && `${queued} ahead`, percent >= 0 && `${percent}%`]
      .filter(Boolean).join(" · ")));
  return lines.length > 0 && element("ul.progress", { "aria-label": "Remote session" }, lines);
}

/**
 * A page may claim success all the same.
 * @param {Trouble} trouble
 * @param {Child[]} words
 */
export const troubleLine = ({ kind }, ...words) => tag(
  `span.trouble.tone-${["error_message", "refused_request"].includes(kind) ? "flaky" : "failed"}`,
  icon("error"), tag("span", words));

/**
 * @param {Try} tried
 * @param {number} index
 */
function troublesOf({ troubles }, index) {
  const own = troubles.filter(({ stepIndex }) => stepIndex === index);
  return own.length > 0 && tag("span.troubles",
    own.slice(0, MAX_TROUBLES).map((trouble) => troubleLine(trouble, trouble.text[0].toUpperCase() + trouble.text.slice(1))),
    own.length > MAX_TROUBLES && tag("span.muted", `and ${number(own.length - MAX_TROUBLES)} more`));
}

/**
 * A notice that a step had to wait is shown with that step.
 * @param {{text: string}} notice
 */
export const readWait = ({ text }) => /^Step (\d+) of ".*" waited (.*)$/s.exec(text);

/**
 * @param {Try} tried
 * @param {number} index
 */
const waitsOf = ({ notices }, index) => notices.map(readWait).map((wait) =>
  Number(wait?.[1]) === index + 1 && tag("span.step-wait.detail", `Waited ${wait?.[2]}`));

/** @param {Showing} showing */
function actionList({ trace, step, query }) {
  const actions = actionsOf(trace, step);
  return actions.length > 0 && element("ul.step-actions", { "aria-label": "Actions" },
    actions.map(({ verb, target, text, durationMs, error }, action) => tag("li", element("a", {
      href: stepHref(Number(step?.index), { action, view: "before" }), title: error,
      "aria-current": query.action === String(action),
    }, tag("span.clipped", tag("strong", label(verb).replace("-", " ")), ` ${target}`, text && tag("span.muted", ` ${text}`)),
    error && chip("Failed", "failed"), tag("span.detail", duration(durationMs))))));
}

/**
 * @param {Showing} showing
 * @param {Step} step
 */
function stepRow(showing, step) {
  const { index, outcome, text, durationMs, clauses } = step;
  const isChosen = step === showing.step;
  const view = showing.query.view === "video" ? "video" : "";
  return tag("li",
    element("a.step.row-link", { href: stepHref(index, { view }), "aria-current": isChosen && "step" },
      mark(outcome), tag("span.step-number", index + 1),
      tag("span.step-text", text, " ",
        [...new Set(clauses.flatMap(tiersOf))].filter((tier) => tier !== "built_in").map(tierChip),
        troublesOf(showing.tried, index), waitsOf(showing.tried, index)),
      tag("span.detail", duration(durationMs))),
    isChosen && actionList(showing));
}

/**
 * @param {Showing} showing
 * @param {TestInfo} info
 * @param {boolean} isLive
 */
export function stepList(showing, info, isLive) {
  const { tried, step } = showing;
  const current = tried.currentStep;
  const left = info.stepCount - tried.steps.length - (current ? 1 : 0);
  const atStart = troublesOf(tried, -1);
  return element("section.card.steps", { "aria-label": "Steps" },
    remoteProgress(tried.remoteUpdates.slice(-5)),
    tag("ol",
      atStart && tag("li.step.not-run", tag("span.step-text", "As the page opened", atStart)),
      tried.steps.map((each) => stepRow(showing, each)),
      current && tag("li", element("a.step.row-link", { href: stepHref(""), "aria-current": !step && "step" },
        mark(isLive ? "running" : "error"), tag("span.step-number", current.index + 1),
        tag("span.step-text", current.text))),
      tried.notRun.map(({ index, text }) => tag("li.step.not-run", mark("not_run"),
        tag("span.step-number", index + 1), tag("span.step-text", text), tag("span.detail", "Not run")))),
    left > 0 && tried.notRun.length === 0 && tag("p.steps-left", `${plural(left, "step")} ${isLive ? "to go" : "did not run"}`));
}

/** @param {Failure} failure */
export const comparison = ({ expected, found }) => tag("dl.comparison",
  tag("div.tone-passed", tag("dt", "Expected"), tag("dd", expected)),
  tag("div.tone-failed", tag("dt", "Found"), tag("dd", found)));

/** Scrolls a long list to a newly chosen step, without moving the page. */
export function revealStep() {
  const step = /** @type {HTMLElement | null} */ (document.querySelector(".step[aria-current]"));
  const list = step?.closest("ol");
  if (!step || !list || step === revealed) return;
  revealed = step;
  list.scrollTop = Math.max(Math.min(list.scrollTop, step.offsetTop),
    step.offsetTop + step.offsetHeight - list.clientHeight);
}

/** @type {HTMLElement | undefined} */
let revealed;

/** @param {Clause} clause */
function clauseDetails(clause) {
  /** @type {[string, Child][]} */
  const facts = [
    ["Read as", clause.reading],
    ["Element", !clause.witness && clause.target && tag("code", clause.target)],
    ["Witness", clause.witness && tag("code", clause.witness)],
    ["Also considered", clause.runnersUp.length > 0 && clause.runnersUp.map((other) => tag("code", other))],
    ["Before healing", clause.healedFrom && tag("code", clause.healedFrom)],
    ["After healing", clause.healedTo && tag("code", clause.healedTo)],
    ["Model's reason", clause.modelReason],
    ["Judged", clause.judged && "This rests on the model's word, so it is asked on every run."],
    ["Tokens", tokensOf([clause]) > 0 &&
      `${number(clause.inputTokens)} in and ${number(clause.outputTokens)} out, ` +
      `over ${plural(clause.modelCalls, "call")}`],
  ];
  return tag("li", tag("div.clause-head", tag("span", clause.text), tag("span.chips", tiersOf(clause).map(tierChip))),
    tag("dl.pairs", facts.map(([name, value]) => value && [tag("dt", name), tag("dd", value)])));
}

/** @param {Step} step */
export const stepDetails = (step) => step.clauses.length > 0 &&
  element("section.card.clauses", { "aria-label": "How the step was read" },
    tag("h2", `How step ${step.index + 1} was read`), tag("ul", step.clauses.map(clauseDetails)));
