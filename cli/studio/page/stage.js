// The live application: its address bar, the modes, and what is drawn over its picture.

import { blank, button, find, icon, quoted, tool } from "./controls.js";
import { element, tag, update } from "./dom.js";
import { keys, setMode } from "./input.js";
import { drawPopover, offerChooser } from "./popovers.js";
import { perform, restart } from "./running.js";
import { asSentence, onDraw, reporting, state } from "./state.js";
import { canvas } from "./stream.js";

/** @type {[Mode, string, string][]} */
const MODES = [["record", "Record", "record"], ["check", "Check", "aim"], ["browse", "Browse", "pointer"]];
const HINTS = {
  record: "Use the application, and steps appear. Alt+click anything to check it.",
  check: "Point at anything, and choose what must be true of it. Arrow keys and Enter work too.",
  browse: "Nothing that you do is recorded.",
  mend: "Point at what the step meant. Press Escape to give up.",
};

const bar = tag("div");
const marks = tag("div");
const popoverHolder = tag("div");
const cover = tag("div");
const foot = tag("div");
const screen = tag("div.screen", canvas, keys, marks, popoverHolder);
export const stage = element("section.stage", { "aria-label": "Application" },
  tag("div.card.window", bar, screen, cover), foot);

/**
 * The step that opens an address. Within the target it is a path, so the test can move with that.
 * @param {string} address
 * @param {string | undefined} targetName
 */
export function stepToOpen(address, targetName) {
  const { targets } = state.project;
  const home = (targets.find(({ name }) => name === targetName) ?? targets[0])?.url ?? "";
  const whole = /^(\w+:\/)?\//.test(address) ? address : `http://${address}`;
  const url = new URL(whole, state.page?.url.startsWith("http") ? state.page.url : undefined);
  const isOwn = URL.canParse(home) && new URL(home).origin === url.origin;
  return `Go to ${(isOwn ? url.href.slice(url.origin.length) : url.href).replaceAll("{{", "%7B%7B")}`;
}

/** @param {number} number From 1. */
const ordinal = (number) => number + (["th", "st", "nd", "rd"][number] ?? "th");

function drawBar() {
  const disabled = !state.page || state.running || state.broken !== "";
  const tabs = state.page?.tabs ?? [];
  return tag("div.window-top",
    tag("div.window-bar",
      tool("back", "Go back", () => perform("Go back"), { disabled }),
      tool("flaky", "Reload the page", () => perform("Reload the page"), { disabled }),
      element("input.address", { "aria-label": "Address", value: state.page?.url ?? "", disabled,
        spellcheck: "false" }),
      element("div.modes", { role: "group", "aria-label": "Mode" }, MODES.map(([mode, label, name]) =>
        element(`button.mode-${mode}`, { "aria-pressed": String(state.mode === mode),
          title: `Alt+${label[0]}`, disabled: state.running, onclick: reporting(() => setMode(mode)) },
        icon(name), label)))),
    tabs.length > 1 && tag("div.window-tabs", tabs.map((tab, index) =>
      element("button.quiet", { "aria-current": tab.current, disabled,
        onclick: reporting(() => perform(`Switch to the ${ordinal(index + 1)} tab`)) },
      tag("span.clipped", tab.title || tab.url))),
    tool("close", "Close the tab", () => perform("Close the tab"), { disabled })));
}

/** @param {{kind: string, message: string}} dialog */
function drawDialog({ kind, message }) {
  const answer = () => /** @type {HTMLInputElement} */ (find(marks, "input")).value;
  return tag("div.veil", element("div.card.native", { role: "alertdialog", "aria-label": "The page asks" },
    tag("p.detail", "The page says"), tag("p", message),
    kind === "prompt" && element("input", { "aria-label": "Answer" }),
    tag("div.actions",
      kind !== "alert" && button("button", () => perform("Dismiss the dialog"), "Cancel"),
      button("button.primary", () =>
        perform(kind === "prompt" ? `Type ${quoted(answer())} into the prompt` : "Accept the dialog"), "OK"))));
}

/** @param {Rect} viewport */
function drawMarks({ width, height }) {
  const { box, label } = state.outline ?? {};
  const style = box && `left: ${box.x / width * 100}%; top: ${box.y / height * 100}%; ` +
    `width: ${box.width / width * 100}%; height: ${box.height / height * 100}%`;
  return tag("div",
    tag("div.outlines", box && element(`div.outline${box.y < 30 ? ".at-top" : ""}`, { style },
      label && tag("span.clipped", label))),
    state.page?.dialog && drawDialog(state.page.dialog));
}

function drawCover() {
  if (state.broken) {
    return tag("div.cover", blank("error", "There is no browser",
      tag("p.muted.reason", asSentence(state.broken)), button("button.primary", restart, "Try again")));
  }
  return state.page ? tag("div") : tag("div.cover", blank("running", "Opening the application…"));
}

/** How the selected step was read, when it was run. */
function drawAccount() {
  const { clauses = [], durationMs } = state.test?.lines[state.selected[1]]?.outcome ?? {};
  const facts = clauses.flatMap(({ reading, target, witness }) =>
    [["Read as", reading], witness ? ["Witness", witness] : ["Element", target]]).filter(([, text]) => text);
  return facts.length > 0 && tag("dl.card.account",
    [...facts, ["Took", `${durationMs} ms`]].map(([name, text]) => [tag("dt", name), tag("dd", text)]));
}

/** @type {Popover | undefined} */
let shownPopover;
let hadDialog = false;

onDraw(() => {
  const viewport = state.page?.viewport ?? { x: 0, y: 0, width: canvas.width, height: canvas.height };
  stage.hidden = !state.test || state.test.suite;
  stage.dataset.mode = state.running ? "running" : state.mode;
  screen.hidden = !state.page || state.broken !== "";
  if (state.page?.viewport) stage.style.setProperty("--shape", String(viewport.width / viewport.height));
  update(bar, drawBar());
  update(marks, drawMarks(viewport));
  update(cover, drawCover());
  update(foot, tag("div.stage-foot",
    tag("p.stage-hint", state.running ? "Running…" : HINTS[state.mode]), drawAccount()));
  if (state.popover !== shownPopover) {
    shownPopover = state.popover;
    popoverHolder.replaceChildren(...(state.popover ? [drawPopover(state.popover, viewport)] : []));
  }
  if (state.page?.dialog && !hadDialog) (find(marks, "input") ?? find(marks, ".primary"))?.focus();
  hadDialog = Boolean(state.page?.dialog);
});

bar.addEventListener("keydown", reporting((/** @type {KeyboardEvent} */ { key, target }) => {
  if (key !== "Enter" || !(target instanceof HTMLInputElement)) return undefined;
  const step = stepToOpen(target.value.trim(), state.test?.target);
  keys.focus();
  return perform(step);
}));
marks.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLInputElement) find(marks, ".primary")?.click();
});
canvas.addEventListener("chooser", (event) => offerChooser(/** @type {CustomEvent} */ (event).detail));
