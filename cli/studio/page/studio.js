// Studio's frame: the bar, the head of the open test, and the keyboard.

import { focusComposer } from "./composer.js";
import { ask, blank, button, icon, tool } from "./controls.js";
import { element, tag, update } from "./dom.js";
import { canRedo, canUndo, isDirty, lines, redo, rename, undo } from "./editing.js";
import { beginAt, create, open, remove, save } from "./files.js";
import { keys, setMode } from "./input.js";
import { library, showTerms } from "./library.js";
import { goOnFrom, restart, runAll, stop } from "./running.js";
import { stage } from "./stage.js";
import { asSentence, draw, loadProject, onDraw, reporting, state } from "./state.js";
import { stepList } from "./step_list.js";

const root = document.documentElement;

/** @type {[keys: string, meaning: string, act?: () => unknown][]} */
const SHORTCUTS = [
  ["Alt+R", "Record", () => setMode("record")],
  ["Alt+C", "Point at something to check", () => setMode("check")],
  ["Alt+B", "Browse without recording", () => setMode("browse")],
  ["Alt+A", "Go to the application", () => keys.focus()],
  ["Alt+S", "Type a step", focusComposer],
  ["Alt+N", "New test", () => create(false)],
  ["Ctrl+Enter", "Run all", () => state.test?.suite === false && runAll()],
  ["Ctrl+S", "Save", save],
  ["Ctrl+Z", "Undo", undo],
  ["Ctrl+Shift+Z", "Redo", redo],
  ["↑ ↓", "Move through the steps; with Shift, select them; with Alt, reorder them"],
  ["Enter, Delete", "Edit or delete a step"],
  ["R, G", "Run to a step, or go on from it"],
];

const showShortcuts = () => ask("Keyboard shortcuts",
  tag("dl.shortcuts", SHORTCUTS.map(([name, meaning]) => [tag("dt", tag("kbd", name)), tag("dd", meaning)])));

addEventListener("keydown", (event) => {
  const { ctrlKey, metaKey, altKey, shiftKey, key, code, target } = event;
  const chord = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift",
    altKey ? code.replace("Key", "") : key.length === 1 ? key.toUpperCase() : key].filter(Boolean).join("+");
  const act = SHORTCUTS.find(([name]) => name === chord)?.[2];
  const hasText = /** @type {HTMLInputElement} */ (target).value?.length > 0;
  if (!act || document.querySelector("dialog") || (chord.endsWith("+Z") && hasText)) return;
  event.preventDefault();
  // A name that is being changed counts once its field is left.
  if (target instanceof HTMLInputElement) target.blur();
  reporting(act)();
});

function switchTheme() {
  const isDark = getComputedStyle(root).colorScheme === "dark" ||
    (!root.dataset.theme && matchMedia("(prefers-color-scheme: dark)").matches);
  localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
}

const drawBar = () => tag("header.bar", tag("div.bar-content",
  tool("panel", "Show or hide the tests", () => document.body.classList.toggle("folded")),
  tag("h1.brand", tag("span.logo", icon("check")), "agent-qa", tag("span.muted", "Studio")),
  tag("span.chip", state.project.name),
  tag("div.tools",
    button("button", showTerms, icon("book"), "Terms",
      state.project.terms.length > 0 && tag("span.count", state.project.terms.length)),
    tool("keyboard", "Keyboard shortcuts", showShortcuts), tool("theme", "Switch theme", switchTheme))));

function drawRunning() {
  if (state.running) return button("button", stop, icon("stop"), "Stop");
  const disabled = lines().length === 0;
  return [
    element("button.primary", { disabled, title: "Ctrl+Enter", onclick: reporting(runAll) }, icon("runs"), "Run all"),
    state.at > 0 && state.at < lines().length && button("button", () => goOnFrom(state.at), icon("onward"), "Go on"),
  ];
}

/** @param {Draft} test */
function drawHead(test) {
  const isSaved = !isDirty() && !state.draft;
  return tag("div.test-head",
    tag("div.test-title",
      element("input.test-name", { "aria-label": "Name", value: test.name, title: "Rename",
        onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => rename(target.value.trim()) }),
      element("button", { disabled: isSaved, title: "Ctrl+S", onclick: reporting(save) },
        isSaved && test.file ? [icon("check"), "Saved"] : "Save")),
    tag("p.facts", tag("code.clipped", test.file || "not saved yet"), test.target && tag("span", `Target ${test.target}`)),
    tag("div.actions", !test.suite && drawRunning(), tag("span.gap"),
      tool("undo", "Undo", undo, { disabled: !canUndo() || state.running }),
      tool("redo", "Redo", redo, { disabled: !canRedo() || state.running }),
      !test.suite && tool("flaky", "Start over in a fresh browser", restart),
      tool("trash", test.suite ? "Delete the suite" : "Delete the test", remove)));
}

const bar = tag("header");
const head = tag("div");
const notice = tag("div");
const panel = element("section.card.test", { "aria-label": "Test" }, head, stepList);
const welcome = tag("div.card.welcome", blank("record", "Write a test by using your application",
  tag("p.muted", "Start a new one, or open one from the list."),
  button("button.primary", () => create(false), icon("plus"), "New test")));

onDraw(() => {
  const { test } = state;
  document.title = `${isDirty() ? "• " : ""}${test ? `${test.name} · ` : ""}agent-qa Studio`;
  update(bar, drawBar());
  if (test) update(head, drawHead(test));
  panel.hidden = !test;
  welcome.hidden = Boolean(test);
  update(notice, element("div.notices", { role: "status" }, state.notice &&
    tag(`p.notice.tone-${state.notice.tone}`, icon(state.notice.tone === "passed" ? "passed" : "error"),
      state.notice.text)));
});

addEventListener("beforeunload", (event) => isDirty() && event.preventDefault());
if (localStorage.theme) root.dataset.theme = localStorage.theme;

try {
  await loadProject();
  document.body.append(bar, tag("main", library, panel, stage, welcome), notice);
  draw();
  const { start, suites } = state.project;
  const { file, url } = start;
  if (file) reporting(open)({ file, index: 0 }, suites.some((suite) => suite.file === file));
  else if (url) reporting(beginAt)(url);
} catch (error) {
  document.body.append(blank("error", asSentence(/** @type {Error} */ (error).message)));
}
