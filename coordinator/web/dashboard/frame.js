// What surrounds every page: the bar, the theme and the keyboard.

import { element, icon, tag } from "./dom.js";
import { label } from "./format.js";
import { empty, link, showDialog, withCode } from "./parts.js";
import { href, start } from "./router.js";

const THEME_KEY = "agent-qa.theme";

/** A file, or a page in a sandbox, may have no storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  storage()?.setItem(THEME_KEY, dataset.theme);
}

/** @param {1 | -1} direction */
function moveThroughRows(direction) {
  const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("a.row-link")]);
  const focused = rows.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const at = focused >= 0 ? focused : rows.findIndex((row) => row.hasAttribute("aria-current"));
  const next = rows[at < 0 ? 0 : at + direction];
  next?.focus();
  if (next?.classList.contains("step")) next.click();
}

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** @type {[key: string, meaning: string, act: () => void][]} */
const SHORTCUTS = [
  ["j", "Next row or step", () => moveThroughRows(1)],
  ["k", "Previous row or step", () => moveThroughRows(-1)],
  ["u", "Up to the page above", () => find(".trail a:last-of-type")?.click()],
  ["/", "Search", () => find("input[type=search]")?.focus()],
  ["t", "Switch theme", switchTheme],
  ["?", "This list", showShortcuts],
];

function showShortcuts() {
  showDialog("Keyboard shortcuts", tag("dl.shortcuts", SHORTCUTS.map(([key, meaning]) =>
    [tag("dt", tag("kbd", key)), tag("dd", meaning)])));
}

/** @param {KeyboardEvent} event */
function obeyKey(event) {
  const busy = /** @type {Element} */ (event.target).closest("input, select, dialog");
  const shortcut = SHORTCUTS.find(([key]) => key === event.key);
  if (busy || !shortcut || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  shortcut[2]();
}

/**
 * @param {string} name
 * @param {string} title
 * @param {() => void} onclick
 */
const tool = (name, title, onclick) =>
  element(`button.quiet.tool-${name}`, { "aria-label": title, title, onclick }, icon(name));

/**
 * @param {{routes: Record<string, Page>, inHash: boolean, menu(): Child, tools(): Child}} site
 */
export function openSite({ routes, inHash, menu, tools }) {
  const theme = storage()?.getItem(THEME_KEY);
  if (theme) document.documentElement.dataset.theme = theme;
  document.addEventListener("keydown", obeyKey);
  const frame = (/** @type {Child} */ body) => [
    tag("header.bar", tag("div.bar-content",
      element("button.skip", { onclick: () => find("main")?.focus() }, "Skip to content"),
      element("a.brand", { href: href("") }, tag("span.logo", icon("check")), "agent-qa"),
      menu(),
      tag("div.tools", tools(), tool("keyboard", "Keyboard shortcuts", showShortcuts),
        tool("theme", "Switch theme", switchTheme)))),
    element("main", { tabindex: -1 }, body),
  ];
  start({ routes, inHash, frame }, (error) => [
    tag("h1.unseen", "Error"),
    tag("div.card", empty("error", withCode(`${label(error.message[0])}${error.message.slice(1)}`),
      link(href(""), "Back to the start"))),
  ]);
}
