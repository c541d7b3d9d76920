// Small pieces that every panel uses.

import { element, icon as sharedIcon, tag } from "./dom.js";
import { asSentence, reporting } from "./state.js";

/** @type {Record<string, string>} */
const ICONS = {
  record: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  aim: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14M12 2v5M12 17v5M2 12h5M17 12h5",
  pointer: "M5 4l5.5 15.5 2.3-6.7 6.7-2.3z",
  stop: "M6.5 6.5h11v11h-11z",
  until: "M5 5v14l10-7zM19 5v14",
  onward: "M5 5v14M9 5v14l10-7z",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19z",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  back: "M19 12H5M11 6l-6 6 6 6",
  up: "M12 19V5M6 11l6-6 6 6",
  close: "M6 6l12 12M18 6L6 18",
  book: "M5 19.5V5.5A1.5 1.5 0 0 1 6.5 4H19v14H6.5A1.5 1.5 0 0 0 5 19.5 1.5 1.5 0 0 0 6.5 21H19M9 8h6",
  suite: "M12 4l9 4.5-9 4.5-9-4.5zM3 13.5L12 18l9-4.5",
  panel: "M4 5h16v14H4zM9.5 5v14",
};

/** @param {string} name One of these, or of the dashboard's. */
export function icon(name) {
  return name in ICONS
    ? element("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, element("path", { d: ICONS[name] }))
    : sharedIcon(name);
}

/**
 * @param {string} name Of its icon.
 * @param {string} title
 * @param {() => unknown} act
 * @param {import("./dom.js").Attributes} more
 */
export const tool = (name, title, act, more = {}) =>
  element("button.quiet", { type: "button", "aria-label": title, title, onclick: reporting(act), ...more },
    icon(name));

/**
 * @param {string} selector
 * @param {() => unknown} act
 * @param {Child[]} content
 */
export const button = (selector, act, ...content) =>
  element(selector, { type: "button", onclick: reporting(act) }, ...content);

/**
 * A step, with its values, templates and selectors set off.
 * @param {string} text
 */
export const spelled = (text) =>
  text.split(/("?\{\{.*?\}\}"?|"[^"]*"|«[^»]*»|`[^`]*`)/).map((part, index) =>
    index % 2 === 0 ? part : tag(/^"?\{\{|^`/.test(part) ? "span.template" : "span.quoted", part));

/** @param {string} text In quotes that it does not hold itself. */
export const quoted = (text) => text.includes('"') ? `«${text}»` : `"${text}"`;

/**
 * @param {string} name Of its icon.
 * @param {string} title
 * @param {Child[]} content
 */
export const blank = (name, title, ...content) =>
  tag("div.empty", tag("span.empty-icon", icon(name)), tag("p.empty-title", title), content);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => tag("label.field", tag("span", label), control);

/**
 * Asks in a dialog, which stays open with the reason if an answer fails.
 * @param {string} title
 * @param {Child} content
 * @param {Record<string, (values: Record<string, string>) => unknown>} answers The first is the main one.
 * @returns {Promise<boolean>} Whether it was answered.
 */
export function ask(title, content, answers = {}) {
  const problem = element("p.banner.tone-failed", { role: "alert", hidden: true });
  const buttons = Object.keys(answers).map((name, index) =>
    element(index === 0 ? "button.primary" : "button", { value: name }, name));
  const form = /** @type {HTMLFormElement} */ (tag("form", tag("h2", title), content, problem,
    tag("div.actions", buttons,
      button("button", () => dialog.close(), buttons.length > 0 ? "Cancel" : "Close"))));
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog", { "aria-label": title }, form));
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await answers[/** @type {HTMLButtonElement} */ (event.submitter).value](
        /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))));
      dialog.close("answered");
    } catch (error) {
      problem.textContent = asSentence(/** @type {Error} */ (error).message);
      problem.hidden = false;
    }
  };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "answered");
    };
  });
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
export const find = (within, selector) =>
  /** @type {HTMLElement | null} */ (within.querySelector(selector));
