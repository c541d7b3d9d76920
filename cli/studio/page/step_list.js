// The open test's steps, or a suite's tests.

import { composer, edit, focusComposer, suggestionsFor } from "./composer.js";
import { blank, button, find, icon, spelled, tool } from "./controls.js";
import { element, tag, update } from "./dom.js";
import { lines, move, selection, splice } from "./editing.js";
import { makePhrase } from "./files.js";
import { setMode } from "./input.js";
import { goOnFrom, mend, runTo } from "./running.js";
import { asSentence, change, onDraw, reporting, state } from "./state.js";

const above = tag("ol");
const between = tag("div");
const after = tag("ol");
const end = tag("div");
export const stepList = tag("div.step-list", above, between, composer, after, end);

/** @param {number} index */
const focusStep = (index) => find(stepList, `[data-index="${index}"]`)?.focus();

/** @param {string} text */
function weaknessOf(text) {
  const bare = text.replace(/"[^"]*"|«[^»]*»/g, '""');
  const [name, title] = /`.+`/.test(bare) ? ["selector", "The page gives this element no name."]
    : /\bthe \d+(st|nd|rd|th) (?!tab)/.test(bare) ? ["position", "The page has several that look the same."] : [];
  return name && element("span.chip.tone-flaky", { title: `${title} A label or a test ID would last longer.` }, name);
}

/**
 * @param {Refusal} failure
 * @param {Line} line
 * @param {number} index
 */
function drawFailure(failure, line, index) {
  const isNext = index === state.at && !state.running;
  const isRefused = ["not_understood", "action"].includes(failure.cause);
  return element("div.failure", { role: "alert" },
    tag("p", asSentence(failure.message)),
    failure.hint && !isRefused && tag("p.detail", failure.hint),
    isNext && suggestionsFor(failure, line.text).map((suggestion) =>
      button("button.offer", () => mend(suggestion), icon("next"), tag("span", spelled(suggestion)))),
    isNext && tag("div.actions",
      isRefused && button("button", () => setMode("mend"), icon("aim"), "Point at what you meant"),
      button("button", () => edit(index), "Edit"),
      button("button", () => mend(line.text), "Retry")));
}

/** @param {number} index */
function drawTools(index) {
  const quiet = { tabindex: -1 };
  return tag("span.step-tools", state.test?.suite
    ? tool("up", "Move up", () => move(index, index - 1), quiet)
    : [tool("until", "Run to here", () => runTo(index + 1), quiet),
      tool("onward", "Go on from here", () => goOnFrom(index), quiet),
      tool("edit", "Edit", () => edit(index), quiet)],
  tool("trash", state.test?.suite ? "Take out" : "Delete", () => splice(index, 1), quiet));
}

/** @param {string} path */
const drawMember = (path) =>
  [state.project.tests.find(({ file }) => file === path)?.name, tag("span.detail.member-path", path)];

/** @param {number} index */
function drawLine(index) {
  const line = lines()[index];
  const failure = line.outcome?.failure;
  const [first, count] = selection();
  const status = state.running && index === state.at ? "running"
    : failure ? "failed" : line.outcome ? "passed" : "queued";
  const isSelected = index >= first && index < first + count;
  const tone = status === "queued" ? "idle" : status;
  return element(`li.line.tone-${tone}${isSelected ? ".selected" : ""}`, { "data-index": index,
    tabindex: index === (state.selected[1] ?? 0) ? 0 : -1, draggable: String(!state.running) },
  tag("div.line-main",
    !state.test?.suite && element("span.mark", { role: "img",
      "aria-label": status === "queued" ? "not run" : status }, icon(status)),
    tag("span.line-number", index + 1),
    tag("span.line-text", state.test?.suite ? drawMember(line.text) : [spelled(line.text), weaknessOf(line.text)]),
    !state.running && drawTools(index)),
  failure && status === "failed" && drawFailure(failure, line, index));
}

function drawBetween() {
  return tag("div",
    state.draft && tag("div.line.draft.tone-running", tag("div.line-main",
      tag("span.mark", icon("record")), tag("span.line-number", state.at + 1),
      tag("span.line-text", spelled(state.draft.step)))),
    state.drifted && !state.running && state.editing < 0 && !state.test?.suite &&
      tag("p.drift", "The page may not match these steps.",
        button("button.link", () => runTo(state.at), "Run to here")));
}

function drawMemberChoice() {
  const files = [...new Set(state.project.tests.map(({ file }) => file))];
  const add = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const file = target.value;
    target.value = "";
    if (file) splice(lines().length, 0, file);
  };
  return tag("div.members",
    element("select", { "aria-label": "Add a test", onchange: add },
      element("option", { value: "" }, "Add a test…"),
      files.map((file) => element("option", { value: file }, drawMember(file)[0]))),
    tag("p.detail", "A suite's tests run in this order, in one browser. ", state.test?.file &&
      ["Run it with ", tag("code.inline", `agent-qa run ${state.test.file}`)]));
}

function drawEnd() {
  const [first, count] = selection();
  if (state.test?.suite) return drawMemberChoice();
  if (count > 0 && !state.running) {
    return tag("div.selection-bar", tag("span", `${count} selected`),
      button("button", makePhrase, "Turn into a phrase"), button("button", () => splice(first, count), "Delete"));
  }
  return tag("div", lines().length === 0 && !state.draft && blank("record", "Just use your application",
    tag("p.muted", "Click and type in it as you always do. Each thing that you do becomes a step here.")));
}

let shownAt = "";

onDraw(() => {
  const split = state.test?.suite ? lines().length : state.editing >= 0 ? state.editing : state.at;
  const indexes = [...lines().keys()];
  update(above, element("ol", { "aria-label": "Steps done" }, indexes.slice(0, split).map(drawLine)));
  update(between, drawBetween());
  update(after, element("ol", { "aria-label": "Steps to come" },
    indexes.slice(split + (state.editing >= 0 ? 1 : 0)).map(drawLine)));
  update(end, drawEnd());
  composer.hidden = state.test?.suite ?? true;
  composer.classList.toggle("resting", state.running);
  const at = `${state.at} ${lines().length} ${state.running} ${state.changes.length}`;
  if (at !== shownAt && state.selected.length === 0) {
    (find(stepList, ".failure") ?? composer).scrollIntoView({ block: "nearest" });
  }
  shownAt = at;
});

/** @param {Event} event */
const indexAt = ({ target }) =>
  Number(/** @type {Element} */ (target).closest("[data-index]")?.getAttribute("data-index") ?? -1);

/**
 * @param {number} index
 * @param {boolean} extend
 */
function select(index, extend) {
  change({ selected: [extend ? state.selected[0] ?? index : index, index] });
  focusStep(index);
}

stepList.addEventListener("click", (event) => {
  const isOnControl = event.composedPath().some((each) => each instanceof HTMLButtonElement);
  if (isOnControl) return;
  if (indexAt(event) >= 0) select(indexAt(event), event.shiftKey);
  else if (event.target === stepList) change({ selected: [] });
});
stepList.addEventListener("dblclick", (event) => {
  if (indexAt(event) >= 0 && !state.test?.suite) edit(indexAt(event));
});

/**
 * @param {KeyboardEvent} event
 * @param {number} index
 * @returns {(() => unknown) | undefined}
 */
function meaningOf({ key, altKey, shiftKey, ctrlKey, metaKey }, index) {
  const next = index + (key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : NaN);
  if (ctrlKey || metaKey) return undefined;
  if (next === lines().length && !altKey) return focusComposer;
  if (next >= 0 && !altKey) return () => select(next, shiftKey);
  if (state.running) return undefined;
  if (next >= 0 && next < lines().length) return () => (move(index, next), focusStep(next));
  const [first, count] = state.selected.length > 0 ? selection() : [index, 1];
  const remove = () => (splice(first, count), focusStep(Math.min(first, lines().length - 1)));
  const common = { Delete: remove, Backspace: remove, Escape: () => change({ selected: [] }) };
  /** @type {Record<string, () => unknown>} */
  const meanings = state.test?.suite ? common : { ...common, Enter: () => edit(index),
    r: () => runTo(index + 1), g: () => goOnFrom(index) };
  return altKey ? undefined : meanings[key];
}

stepList.addEventListener("keydown", (event) => {
  const act = /** @type {Element} */ (event.target).matches("li") && meaningOf(event, indexAt(event));
  if (!act) return;
  event.preventDefault();
  reporting(act)();
});

let dragged = -1;
stepList.addEventListener("dragstart", (event) => (dragged = indexAt(event)));
stepList.addEventListener("dragend", () => (dragged = -1));
stepList.addEventListener("dragover", (event) => dragged >= 0 && indexAt(event) >= 0 && event.preventDefault());
stepList.addEventListener("drop", (event) => {
  event.preventDefault();
  if (dragged >= 0) move(dragged, indexAt(event));
});
