// The pieces that several pages are made of.

import { element, icon, tag } from "./dom.js";
import { ago, dateTime, label } from "./format.js";
import { go, here, href, hrefWith } from "./router.js";

const TYPING_PAUSE_MS = 200;
export const FIRST_PAGE = { offset: "", before: "", after: "" };

/** @type {Record<string, [tone: string, icon: string]>} */
const LOOKS = {
  passed: ["passed", "passed"],
  healed: ["flaky", "passed"],
  flaky: ["flaky", "flaky"],
  failed: ["failed", "failed"],
  timeout: ["failed", "timeout"],
  error: ["error", "error"],
  skipped: ["idle", "skipped"],
  cancelled: ["idle", "cancelled"],
  carried: ["idle", "carried"],
  cancelling: ["idle", "running"],
  running: ["running", "running"],
  queued: ["idle", "queued"],
  not_run: ["idle", "queued"],
  proved: ["passed", "passed"],
  weak: ["failed", "failed"],
  failing: ["failed", "failed"],
  unjudged: ["error", "error"],
};

/** @param {string} status */
const lookOf = (status) => LOOKS[status] ?? LOOKS.queued;

/** @param {string} status */
export const tone = (status) => `tone-${lookOf(status)[0]}`;

/** @param {string} status */
export const mark = (status) => element(`span.mark.${tone(status)}`,
  { role: "img", "aria-label": label(status), title: label(status) }, icon(lookOf(status)[1]));

/** @param {string} status */
export const badge = (status) =>
  tag(`span.badge.${tone(status)}`, icon(lookOf(status)[1]), label(status));

/**
 * @param {Child} text
 * @param {string} [toneName]
 */
export const chip = (text, toneName) => tag(`span.chip.${toneName ? `tone-${toneName}` : ""}`, text);

/** @type {Record<string, string>} */
const BLAME_TONES = { app: "failed", timeout: "failed", environment: "error", flaky: "flaky" };

/** @param {Analysis} analysis */
export const blameTone = ({ blame }) => BLAME_TONES[blame] ?? "running";

/** @param {Analysis} analysis */
export const blameChip = (analysis) => chip(label(analysis.blame), blameTone(analysis));

/**
 * Our own messages put commands in backticks.
 * @param {string} text
 */
export const withCode = (text) =>
  text.split(/`([^`]+)`/).map((part, index) => index % 2 ? tag("code.inline", part) : part);

/** @param {Analysis} analysis */
export const nextStep = (analysis) =>
  tag("p.next-step", icon("next"), tag("span", withCode(analysis.nextStep)));

/** @param {TestInfo} info */
export const testChips = (info) => [info.quarantined && chip("Quarantined", "flaky")];

/** @param {number} ms */
export const timeAgo = (ms) =>
  element("time", { datetime: new Date(ms).toISOString(), title: dateTime(ms) }, ago(ms));

/**
 * @param {string} address
 * @param {Child[]} children
 */
export const link = (address, ...children) => element("a", { href: address }, ...children);

/**
 * A report has only its own run to link to.
 * @param {Source} source
 * @param {string} id
 */
export const runLink = (source, id) => source.server ? link(href(`runs/${id}`), tag("code", id)) : tag("code", id);

/**
 * A link that came from a test, a page or a plugin.
 * @param {string} url
 * @param {string} text
 */
export const outsideLink = (url, text) => /^https?:\/\//i.test(url) &&
  element("a.outside", { href: url, target: "_blank", rel: "noopener noreferrer" },
    text, icon("outside"));

/**
 * @param {{title: Child, trail?: Child[], status?: string, facts?: Child[], actions?: Child}} parts
 */
export function heading({ title, trail, status, facts, actions }) {
  return tag("div.heading",
    tag("div.heading-text",
      trail && element("nav.trail", { "aria-label": "Breadcrumb" }, trail),
      tag("div.title", status && badge(status), tag("h1", title)),
      facts && tag("div.facts", facts.map((fact) => fact && tag("span", fact)))),
    tag("div.actions", actions));
}

/**
 * @param {string} title
 * @param {Child} tools
 * @param {Child[]} children
 */
export const section = (title, tools, ...children) => element("section.section",
  { "aria-label": title }, tag("div.section-head", tag("h2", title), tools), children);

/** @param {[name: string, value: Child, note?: Child][]} figures */
export const tiles = (figures) => tag("dl.tiles", figures.map(([name, value, note]) =>
  tag("div.card", tag("dt", name), tag("dd", tag("strong", value), note && tag("span", note)))));

/**
 * @param {string} iconName
 * @param {Child} title
 * @param {Child} [advice]
 * @param {string} [command]
 */
export const empty = (iconName, title, advice, command) => tag("div.empty",
  tag("span.empty-icon", icon(iconName)), tag("p.empty-title", title),
  advice && tag("p.muted", advice), command && copyable(command));

/** @param {string} text */
export function copyable(text) {
  const copy = async (/** @type {{currentTarget: HTMLElement}} */ { currentTarget: button }) => {
    getSelection()?.selectAllChildren(/** @type {Node} */ (button.previousSibling));
    await navigator.clipboard?.writeText(text);
    button.replaceChildren(icon("check"));
  };
  return tag("div.copyable", tag("code", text),
    element("button.quiet", { "aria-label": "Copy", onclick: copy }, icon("copy")));
}

/** @param {{target: Element, currentTarget: Element}} event */
function followRow({ target, currentTarget: row }) {
  if (!target.closest("a")) /** @type {HTMLElement | null} */ (row.querySelector(".row-link"))?.click();
}

/**
 * @template T
 * @param {T[]} rows
 * @param {[title: string, classes: string, cell: (row: T) => Child][]} columns
 */
export const table = (rows, columns) => tag("table",
  tag("thead", tag("tr", columns.map(([title, classes]) => tag(`th.${classes}`, title)))),
  tag("tbody", rows.map((row) =>
    element("tr", { onclick: followRow },
      columns.map(([, classes, cell]) => tag(`td.${classes}`, cell(row)))))));

/**
 * Links that set one parameter of the page.
 * @param {string} title
 * @param {string} name
 * @param {[value: string, text: Child][]} options
 * @param {{chosen?: string, style?: string, reset?: Query}} [settings]
 */
export function choices(title, name, options, settings = {}) {
  const { chosen = here().query[name] ?? "", style = "segments", reset } = settings;
  return element(`nav.${style}`, { "aria-label": title }, options.map(([value, text]) =>
    element("a", {
      href: hrefWith({ [name]: value, ...FIRST_PAGE, ...reset }),
      "aria-current": value === chosen,
    }, text)));
}

let typingTimer = 0;

/**
 * @param {string} name
 * @param {string} title
 */
export function searchBox(name, title) {
  const search = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => target.isConnected &&
      go(hrefWith({ [name]: target.value, ...FIRST_PAGE })), TYPING_PAUSE_MS);
  };
  return tag("label.search", icon("search"), element("input", {
    type: "search", placeholder: title, "aria-label": title, value: here().query[name],
    oninput: search,
  }));
}

/**
 * How many tests came to each status. No test is in two.
 * @param {Run} run
 */
export const countsOf = ({ passed, flaky, failed, errors, skipped, cancelled, carried }) => ({
  passed: passed - flaky - carried, flaky, failed: failed - errors, error: errors, skipped: skipped - cancelled,
  cancelled, carried,
});

/** @type {Set<string>} */
export const projects = new Set();

/** @param {string} project */
export const projectChip = (project) => (project !== "default" || projects.size > 1) && chip(project, "running");

/**
 * A bar of a run's verdicts.
 * @param {Run} run
 */
export function verdictBar(run) {
  const open = run.testCount - run.passed - run.failed - run.skipped;
  const shares = Object.entries({
    ...countsOf(run), open,
  }).filter(([, count]) => count > 0);
  const text = shares.map(([name, count]) => `${count} ${name}`).join(", ") || "no tests";
  return element("div.meter", { role: "img", "aria-label": text, title: text },
    shares.map(([name, count]) =>
      element(`span.${name === "open" ? "" : tone(name)}`, { style: `flex-grow: ${count}` })));
}

/** @param {Run} run */
export const runLabels = (run) => [
  projectChip(run.project),
  run.buildTag && chip(run.buildTag),
  run.attributes.map(({ name, value }) => chip(`${name}=${value}`)),
];

/** @param {() => Promise<unknown>} work */
export const reporting = (work) => () => work().catch((/** @type {Error} */ error) =>
  showDialog("That did not work", tag("p", withCode(error.message))));

/**
 * @param {string} title
 * @param {Child[]} children
 * @returns {HTMLElement} The row of its buttons.
 */
export function showDialog(title, ...children) {
  document.querySelector("dialog")?.remove();
  const buttons = tag("div.actions", element("button", { onclick: () => dialog.close(), autofocus: true }, "Close"));
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    tag("h2", title), children, buttons));
  document.body.append(dialog);
  dialog.showModal();
  return buttons;
}
