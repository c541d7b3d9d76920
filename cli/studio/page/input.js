// The mouse and the keyboard, over the picture of the page.

import { element } from "./dom.js";
import { closePopover, offerChecks, offerMending } from "./popovers.js";
import { change, reporting, state } from "./state.js";
import { canvas, exchange, inTurn, send } from "./stream.js";

const LINE_PIXELS = 30;
const ARROW_PIXELS = 16;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NAMED_KEYS = /^(Enter|Tab|Escape|Backspace|Delete|Home|End|Page(Up|Down)|Arrow\w+|F[1-4])$/;

/** Has the focus for the page, since only a field is given pasted and composed text. */
export const keys = /** @type {HTMLTextAreaElement} */ (element("textarea.keys",
  { "aria-label": "The application. Press Alt+S to leave it", autocomplete: "off", spellcheck: "false" }));

/** @type {Spot} */
let pointer = { x: 40, y: 40 };
let isHeld = false;
let isAsking = false;

const isPointing = () => state.mode === "check" || state.mode === "mend";

/** @param {Spot} spot */
function within({ x, y }) {
  const { width, height } = state.page?.viewport ?? canvas;
  const clamp = (/** @type {number} */ value, /** @type {number} */ size) =>
    Math.round(Math.min(Math.max(value, 0), size - 1));
  return { x: clamp(x, width), y: clamp(y, height) };
}

/** @param {MouseEvent} event */
function spotOf({ clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  const scale = (state.page?.viewport ?? canvas).width / box.width;
  return within({ x: (clientX - box.x) * scale, y: (clientY - box.y) * scale });
}

const outlinePointed = reporting(async () => {
  if (isAsking || state.popover || state.running || state.broken) return;
  isAsking = true;
  const asked = pointer;
  setTimeout(() => (isAsking = false), 1000);
  /** @type {{pointed?: Pointed}} */
  const { pointed } = await inTurn("point", () => ({ inputs: [asked] }));
  isAsking = false;
  if (!isPointing() || state.popover) return;
  change({ outline: pointed && { box: pointed.box, label: pointed.description } });
  if (asked !== pointer) outlinePointed();
});

const pick = reporting(async () => {
  if (state.running) return;
  const spot = pointer;
  await exchange(true);
  await (state.mode === "mend" ? offerMending(spot) : offerChecks(spot));
});

/** @param {Mode} mode */
export async function setMode(mode) {
  await exchange(true);
  if (mode === "record" || mode === "browse") state.usualMode = mode;
  change({ mode, outline: undefined, popover: undefined });
  keys.focus();
}

canvas.onmousedown = (event) => {
  event.preventDefault();
  if (state.popover) return closePopover();
  keys.focus();
  pointer = spotOf(event);
  if (isPointing() || event.altKey) return pick();
  if (event.button === 1) return;
  isHeld = true;
  send({ kind: "move", ...pointer });
  send({ kind: "down", ...pointer, secondary: event.button === 2, clicks: event.detail });
};

addEventListener("mouseup", (event) => {
  if (!isHeld) return;
  isHeld = false;
  send({ kind: "up", ...spotOf(event), secondary: event.button === 2, clicks: event.detail });
});

addEventListener("mousemove", (event) => {
  if ((event.target !== canvas && !isHeld) || state.popover) return;
  pointer = spotOf(event);
  if (isPointing()) outlinePointed();
  else send({ kind: "move", ...pointer });
});

canvas.oncontextmenu = (event) => event.preventDefault();

canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
  change({ outline: undefined, popover: undefined });
  send({ kind: "wheel", ...spotOf(event), across: Math.round(event.deltaX * unit),
    down: Math.round(event.deltaY * unit) });
}, { passive: false });

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether it was taken.
 */
function pointByKey({ key, shiftKey }) {
  const [across, down] = ARROWS[key] ?? [];
  const length = ARROW_PIXELS * (shiftKey ? 5 : 1);
  if (across !== undefined) {
    pointer = within({ x: pointer.x + across * length, y: pointer.y + down * length });
    outlinePointed();
  } else if (key === "Enter") pick();
  else if (key === "Escape") setMode(state.usualMode);
  else return false;
  return true;
}

/**
 * The page's browser runs on Linux, where a Mac's Command is Control.
 * @param {KeyboardEvent} event
 * @returns {Input | undefined}
 */
function inputOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const commands = (ctrlKey || metaKey) && !altKey;
  // A character comes as text, and so does a paste.
  if (key.length === 1 ? !commands || /^[vs]$/i.test(key) : !NAMED_KEYS.test(key)) return undefined;
  const held = [commands && "Control", altKey && "Alt", shiftKey && "Shift"];
  const name = key === " " ? "Space" : key.length === 1 ? key.toLowerCase() : key;
  return { kind: "key", text: [...held.filter(Boolean), name].join("+") };
}

keys.addEventListener("keydown", (event) => {
  const input = event.isComposing || isPointing() ? undefined : inputOf(event);
  if (input) send(input);
  if (!input && !(isPointing() && pointByKey(event))) return;
  event.preventDefault();
  event.stopPropagation();
});

/** @param {Event} event */
function sendText(event) {
  if (/** @type {InputEvent} */ (event).isComposing) return;
  if (keys.value && !isPointing()) send({ kind: "text", text: keys.value });
  keys.value = "";
}
keys.addEventListener("input", sendText);
keys.addEventListener("compositionend", sendText);
