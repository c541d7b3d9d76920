// Where a step is typed: it is completed from the page's words, and outlined before it runs.

import { button, find, icon, spelled } from "./controls.js";
import { element, tag, update } from "./dom.js";
import { lines, splice } from "./editing.js";
import { addAndRun, addCheck, mend } from "./running.js";
import { change, draw, onDraw, reporting, state } from "./state.js";
import { exchange, inTurn } from "./stream.js";

const PREVIEW_DELAY_MS = 120;
const MOST_PHRASES = 3;

const input = /** @type {HTMLTextAreaElement} */ (element("textarea", {
  rows: 1, role: "combobox", "aria-label": "Step", "aria-controls": "completions",
  "aria-autocomplete": "list", placeholder: "Type a step, or use the application", spellcheck: "false",
}));
const below = tag("div");
export const composer = tag("div.composer", tag("div.composer-field", icon("plus"), input), below);

/** @type {{reading?: Outcome, completions: Proposal[]}} */
let preview = { completions: [] };
let active = -1;
let timer = 0;
let filledFor = -1;

/** Whether the page is the one that this step would meet. */
const isAtPage = () => state.editing < 0 || state.editing === state.at;

/**
 * A suggestion is made from the step as it was filled in, and would lose a template.
 * @param {Refusal | undefined} failure
 * @param {string} text
 */
export const suggestionsFor = (failure, text) => (failure?.suggestions ?? []).filter((suggestion) =>
  (text.match(/\{\{.*?\}\}/g) ?? []).every((template) => suggestion.includes(template)));

/** @param {Proposal | undefined} proposal */
export function outline(proposal) {
  if (!state.popover) change({ outline: proposal?.box && { box: proposal.box } });
}

function outlineReading() {
  const box = isAtPage() && !preview.reading?.failure ? preview.reading?.clauses?.at(-1)?.box : undefined;
  outline(preview.completions[active] ?? { step: "", box });
}

const refresh = reporting(async () => {
  const text = input.value;
  if (!text.trim() || !state.page || state.broken || state.running) return;
  const { step, completions = [] } = await inTurn("preview", () => ({ step: { text } }));
  if (text !== input.value) return;
  const phrases = state.project.phrases.filter(({ sentence }) =>
    sentence.toLowerCase().startsWith(text.toLowerCase())).slice(0, MOST_PHRASES);
  const more = [
    ...(isAtPage() ? suggestionsFor(step.failure, text) : []),
    ...phrases.map(({ sentence }) =>
      sentence[0].toUpperCase() + sentence.slice(1).replace(/\{\w+\}/g, '""')),
  ].filter((each) => each !== text && !completions.some((/** @type {Proposal} */ own) => own.step === each));
  preview = { reading: step, completions: [...completions, ...more.map((each) => ({ step: each }))] };
  active = -1;
  outlineReading();
});

/** @param {string} text */
function fill(text) {
  input.value = text;
  const gap = text.indexOf('""');
  input.selectionStart = input.selectionEnd = gap < 0 ? text.length : gap + 1;
  noteTyping();
}

function noteTyping() {
  input.style.height = "auto";
  input.style.height = `${input.scrollHeight}px`;
  active = -1;
  if (!input.value.trim()) preview = { completions: [] };
  clearTimeout(timer);
  timer = setTimeout(refresh, PREVIEW_DELAY_MS);
}

export const focusComposer = () => input.focus();

/** @param {number} index */
export function edit(index) {
  if (state.running) return;
  change({ editing: index, selected: [] });
  input.focus();
}

function submit() {
  const text = input.value.trim();
  const { editing } = state;
  if (!text || state.running) return undefined;
  fill("");
  outline(undefined);
  if (editing < 0) return state.page && !state.broken ? addAndRun(text) : splice(state.at, 0, text);
  if (editing === state.at && lines()[editing].outcome?.failure) return mend(text);
  if (text === lines()[editing].text) change({ editing: -1 });
  else splice(editing, 1, text);
  return find(document, `[data-index="${editing}"]`)?.focus();
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether it was taken.
 */
function obey({ key, shiftKey, ctrlKey, metaKey }) {
  const { completions } = preview;
  if ((key === "ArrowDown" || key === "ArrowUp") && completions.length > 0) {
    active = Math.min(Math.max(active + (key === "ArrowDown" ? 1 : -1), -1), completions.length - 1);
    outlineReading();
  } else if (key === "Tab" && !shiftKey && completions.length > 0) {
    fill(completions[Math.max(active, 0)].step);
    preview = { completions: [] };
  } else if (key === "Enter" && !shiftKey && !ctrlKey && !metaKey) {
    const chosen = completions[active]?.step;
    if (chosen) fill(chosen);
    if (!chosen?.includes('""')) reporting(submit)();
  } else if (key === "Escape") {
    fill("");
    change({ editing: -1, outline: undefined });
  } else if (key === "ArrowUp" && input.value === "" && state.at > 0) {
    find(document, `[data-index="${state.at - 1}"]`)?.focus();
  } else return false;
  return true;
}

input.oninput = () => {
  noteTyping();
  draw();
};
input.onfocus = () => state.draft && exchange(true);
input.addEventListener("keydown", (event) => {
  if (!event.isComposing && obey(event)) event.preventDefault();
});

function drawReading() {
  const { failure, clauses = [] } = preview.reading ?? {};
  if (!preview.reading || !isAtPage() || (failure && preview.completions.length > 0)) return false;
  const tone = !failure ? "passed" : failure.cause === "check" ? "failed" : "flaky";
  return element(`p.reading.tone-${tone}`, { role: "status" }, icon(failure ? "error" : "check"),
    tag("span", failure?.message ?? `Reads as: ${clauses.map(({ reading }) => reading).join("; ")}`));
}

const drawCompletions = () => element("ul.completions", { id: "completions", role: "listbox",
  "aria-label": "Completions" }, preview.completions.map(({ step }, index) =>
  element("li", { id: `completion-${index}`, role: "option", "aria-selected": String(index === active),
    onclick() {
      fill(step);
      input.focus();
    } }, tag("span", spelled(step)), index === Math.max(active, 0) && tag("kbd", "Tab"))));

const drawChanges = () => state.changes.length > 0 && state.editing < 0 && input.value === "" &&
  element("div.changes", { role: "group", "aria-label": "Suggested checks" },
    tag("p.detail", "Check what changed"),
    state.changes.map(({ step }) =>
      button("button.offer", () => addCheck(step), icon("plus"), tag("span", spelled(step)))));

onDraw(() => {
  if (state.editing !== filledFor) {
    filledFor = state.editing;
    preview = { completions: [] };
    fill(lines()[state.editing]?.text ?? "");
  }
  input.setAttribute("aria-expanded", String(preview.completions.length > 0));
  input.setAttribute("aria-activedescendant", active < 0 ? "" : `completion-${active}`);
  update(below, tag("div", drawCompletions(), drawReading(), drawChanges()));
});

below.addEventListener("mouseover", ({ target }) => {
  const step = /** @type {Element} */ (target).closest("li, .offer")?.querySelector("span")?.textContent;
  outline([...preview.completions, ...state.changes].find((proposal) => proposal.step === step));
});
below.addEventListener("mouseleave", outlineReading);
