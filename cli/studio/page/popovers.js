// What opens over the page: checks to choose from, ways to mend a step, and native widgets.

import { button, find, quoted, spelled } from "./controls.js";
import { element, tag } from "./dom.js";
import { lines } from "./editing.js";
import { addCheck, mend, perform } from "./running.js";
import { call, change, loadProject, reporting, state, tell } from "./state.js";
import { inTurn } from "./stream.js";

const MOST_UPLOAD_BYTES = 20 << 20;

/** @param {Popover} popover */
function open(popover) {
  change({ popover, outline: { box: popover.box } });
  (find(document, ".popover [aria-current]") ?? find(document, ".popover :is(input, button)"))?.focus();
}

export function closePopover() {
  change({ popover: undefined, outline: undefined });
  find(document, ".keys")?.focus();
}

/**
 * @param {Spot & {clicks?: number}} spot
 * @param {(spot: Spot & {clicks?: number}) => unknown} offer
 * @returns {Choice}
 */
const widening = (spot, offer) => ({ label: tag("span.muted", "What is around it…"),
  pick: () => offer({ ...spot, clicks: (spot.clicks ?? 0) + 1 }) });

/** @param {Spot} spot */
export async function offerChecks(spot) {
  /** @type {{pointed?: Pointed}} */
  const { pointed } = await inTurn("point", () => ({ inputs: [spot], record: true }));
  if (!pointed) return;
  open({
    box: pointed.box,
    title: `Check the ${pointed.description}`,
    note: pointed.checks.length === 0 ? "Nothing that can be said of it reads back as true." : "",
    choices: [...pointed.checks.map(({ step }) => ({
      label: spelled(step),
      pick() {
        state.mode = state.usualMode;
        addCheck(step);
      },
    })), widening(spot, offerChecks)],
  });
}

/**
 * @param {Pointed} pointed
 * @param {string} text
 */
async function teach({ missed, ref }, text) {
  const { file } = await inTurn("define-term", () => ({ words: missed, ref, file: state.test?.file }));
  tell(`${file} now says what ${missed} means on this page`);
  await loadProject();
  await mend(text);
}

/** @param {Spot} spot What the refused step was meant to be about. */
export async function offerMending(spot) {
  const { text, outcome } = lines()[state.at];
  const clauses = outcome?.clauses ?? [];
  const clause = clauses.length > 1 ? clauses[clauses.length - 1].text : text;
  /** @type {{pointed?: Pointed}} */
  const { pointed } = await inTurn("point", () => ({ inputs: [spot], step: { text: clause } }));
  if (!pointed) return;
  const { missed, instead } = pointed;
  const from = missed ? text.indexOf(missed, Math.max(text.lastIndexOf(clause), 0)) : -1;
  /** @type {Choice[]} */
  const choices = [];
  if (from >= 0 && instead) {
    const mended = text.slice(0, from) + instead.step + text.slice(from + missed.length);
    choices.push({ label: spelled(mended), detail: "Reword the step", pick: () => mend(mended) });
  }
  if (from >= 0) {
    choices.push({ label: ["This is ", tag("strong", missed)], pick: () => teach(pointed, text),
      detail: "Keep the words, as a term that every test can use" }, widening(spot, offerMending));
  }
  open({ box: pointed.box, title: pointed.description, choices,
    note: choices.length === 0 ? "It is not the name of an element that this step lacks. Edit it." : "" });
}

/** @param {File} file */
async function addFixture(file) {
  if (file.size > MOST_UPLOAD_BYTES) {
    throw new Error("a file chosen here may be at most 20 MiB. Put it in the project, and write the step");
  }
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  const content = String(reader.result).split(",").at(-1);
  return (await call("add-fixture", { name: file.name, content })).file;
}

/** @param {Chooser} chooser */
export function offerChooser({ kind, box, pattern, options, value }) {
  const give = (/** @type {string} */ given) => {
    if (given.includes("{{")) throw new Error("a step would take that for a template");
    return perform(pattern.step.replace("\uFFFC", () => quoted(given)));
  };
  if (kind === "list") {
    open({ box, title: "Choose", choices: options.map((option) => ({ label: option || "(nothing)",
      detail: option === value && "current", pick: () => give(option) })) });
    return;
  }
  const input = /** @type {HTMLInputElement} */ (element("input",
    { type: kind, value: kind !== "file" && value, "aria-label": "Value", step: "any" }));
  const finish = reporting(async () => {
    closePopover();
    await give(input.files?.[0] ? await addFixture(input.files[0]) : input.value);
  });
  input.onchange = kind === "file" ? finish : null;
  input.onkeydown = (event) => kind !== "file" && event.key === "Enter" ? finish() : undefined;
  open({ box, title: kind === "file" ? "Upload a file" : "Set a value", choices: [],
    note: kind === "file" ? "It is copied to the project's fixtures folder." : "",
    field: tag("div.entry", input, kind !== "file" && button("button.primary", finish, "Set")) });
}

/**
 * @param {Popover} popover
 * @param {Rect} viewport
 */
export function drawPopover({ box, title, choices, note, field }, viewport) {
  const isLow = box.y + box.height / 2 > viewport.height * 0.7;
  const share = (/** @type {number} */ part) => Math.min(Math.max(part * 100, 0), 88);
  const style = `--left: ${share(box.x / viewport.width)}%; ` + (isLow
    ? `bottom: calc(${share(1 - box.y / viewport.height)}% + 8px)`
    : `top: calc(${Math.min(share((box.y + box.height) / viewport.height), 70)}% + 8px)`);
  return element(title === "Choose" ? "div.popover.narrow" : "div.popover", { role: "dialog", "aria-label": title, style, onkeydown: moveInPopover },
    tag("p.popover-title.clipped", title),
    choices.map(({ label, detail, pick }) => element("button.choice", {
      "aria-current": detail === "current",
      onclick: reporting(() => {
        closePopover();
        return pick();
      }),
    }, tag("span", label), detail && detail !== "current" && tag("span.detail", detail))),
    field, note && tag("p.detail", note));
}

/** @param {KeyboardEvent} event */
function moveInPopover(event) {
  const choices = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".popover .choice")]);
  const at = choices.indexOf(/** @type {HTMLElement} */ (event.target));
  const begins = (/** @type {HTMLElement} */ choice) =>
    choice.textContent?.toLowerCase().startsWith(event.key.toLowerCase());
  if (event.key === "Escape") closePopover();
  else if (at < 0) return;
  else if (event.key === "ArrowDown") choices[at + 1]?.focus();
  else if (event.key === "ArrowUp") choices[at - 1]?.focus();
  else if (/^\S$/.test(event.key)) (choices.slice(at + 1).find(begins) ?? choices.find(begins))?.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}
