// A try's console, network, variables, Screen, hooks and accessibility findings.

import { element, tag } from "./dom.js";
import { duration, label, number, plural, sum } from "./format.js";
import { chip, choices, mark, outsideLink, table } from "./parts.js";
import { screenAfter } from "./trace/evidence.js";
import { networkPanel } from "./trace/network_panel.js";
import { stepHref } from "./trace/scrubber.js";

const MAX_ROWS = 1000;
const MAX_DEPTH = 30;

/** @param {string} text */
const nothing = (text) => tag("p.nothing", text);

/** The step on show, whose entries stand out. */
let chosenStep = -1;

/** @param {number} index */
const stepLink = (index) => index < 0 ? "Start"
  : element("a", { href: stepHref(index), "aria-current": index === chosenStep }, `Step ${index + 1}`);

/**
 * The last entries are kept, since a failure comes last.
 * @template {{stepIndex: number}} T
 * @param {T[]} rows
 * @param {string} none
 * @param {[string, string, (row: T) => Child][]} columns
 */
function entries(rows, none, columns) {
  return rows.length === 0 ? nothing(none) : [
    rows.length > MAX_ROWS && nothing(`The last ${number(MAX_ROWS)} are shown. ` +
      "“agent-qa runs evidence” prints them all."),
    table(rows.slice(-MAX_ROWS), [["When", "when", (row) => stepLink(row.stepIndex)], ...columns]),
  ];
}

/** @param {Try} tried */
function consolePanel(tried) {
  const rows = tried.logs.flatMap(({ stepIndex, console }) => console.map((entry) => ({ stepIndex, ...entry })));
  return { count: rows.length, alarming: rows.some(({ level }) => level === "error"),
    draw: () => entries(rows, "The page logged nothing.", [
      ["Level", "", ({ level }) => chip(level, { error: "failed", warning: "flaky" }[level])],
      ["Message", "main", ({ text, location }) => [tag("pre", text), tag("div.detail.clipped", location)]],
    ]) };
}

/** @param {Try} tried */
function variablesPanel(tried) {
  const setup = tried.hooks.filter(({ phase }) => phase === "setup")
    .map(({ variables }) => ({ index: -1, variables }));
  const rows = [...setup, ...tried.steps].flatMap(({ index, variables }) =>
    variables.map((variable) => ({ stepIndex: index, ...variable })));
  return { count: rows.length, draw: () => entries(rows, "No hook or step set a variable.", [
    ["Name", "", ({ name }) => tag("code", name)],
    ["Value", "main", ({ value }) => tag("pre", value)],
    ["Source", "wide.muted", ({ source }) => source],
  ]) };
}

/** @param {PageScreen | undefined} screen */
function screenTree(screen) {
  if (!screen) return nothing("No Screen was kept of this step.");
  /** @type {number[]} */
  const depths = [];
  const lines = screen.nodes.flatMap((node, index) => {
    const name = (node.name ?? "").trim();
    const isPlain = !name && ["generic", "text"].includes(node.role);
    const depth = depths[node.parent ?? 0] ?? 0;
    depths[index] = depth + (isPlain ? 0 : 1);
    const repeats = node.role === "text" && screen.nodes[node.parent ?? 0]?.name === name;
    return isPlain || repeats ? [] : [{ node, depth }];
  });
  const states = (/** @type {ScreenNode} */ node) => [
    node.disabled && "disabled", node.focused && "focused", node.invalid && "invalid",
    node.checked === "on" && "checked", node.selected === "on" && "selected",
  ].map((state) => state && chip(state));
  return [
    screen.incomplete && nothing(`Part of the page is missing: ${screen.incomplete}.`),
    tag("ul.tree", lines.slice(0, MAX_ROWS).map(({ node, depth }) =>
      element("li", { style: `--depth: ${Math.min(depth, MAX_DEPTH)}` },
        tag("span.role", node.role), " ", node.name?.trim(), node.value && ` = ${node.value}`, " ", states(node)))),
    lines.length > MAX_ROWS && nothing(`${plural(lines.length - MAX_ROWS, "more node")}.`),
  ];
}

/** @param {Try} tried */
function hooksPanel({ hooks }) {
  const describe = (/** @type {Hook} */ hook) => tag("li",
    tag("div.item-head", mark(hook.outcome), tag("strong", hook.name), chip(hook.phase),
      tag("span.detail", duration(hook.durationMs))),
    hook.error && tag("p", hook.error),
    [hook.standardOutput, hook.standardError].map((output) => output && tag("pre.output", output)));
  return { count: hooks.length, alarming: hooks.some(({ error }) => error),
    draw: () => hooks.length > 0 ? tag("ul.items", hooks.map(describe)) : nothing("No hook ran.") };
}

/** @param {Try} tried */
function accessibilityPanel({ steps }) {
  const found = steps.flatMap(({ index, violations }) => violations.map((one) => ({ index, ...one })));
  const isSerious = (/** @type {Violation} */ { impact }) => ["serious", "critical"].includes(impact);
  const describe = (/** @type {Violation & {index: number}} */ violation) => tag("li",
    tag("div.item-head", chip(label(violation.impact), isSerious(violation) ? "failed" : "flaky"),
      tag("strong", violation.help), outsideLink(violation.helpUrl, violation.rule),
      tag("span.detail", stepLink(violation.index), plural(violation.elementCount, "element"))),
    violation.elements.map(({ name, value }) => tag("pre.output", tag("strong", name), "\n", value)));
  return { count: found.length, alarming: found.some(isSerious),
    draw: () => found.length > 0 ? tag("ul.items", found.map(describe))
      : nothing("No findings. The checks run only when services.accessibility is enabled.") };
}

/** @param {Showing} showing */
export async function evidenceTabs(showing) {
  const { source, id, tried, step, query: { tab: asked } } = showing;
  chosenStep = step?.index ?? -1;
  /** @type {[string, {count: number, alarming?: boolean, draw(): Child | Promise<Child>}][]} */
  const panels = Object.entries({
    console: consolePanel(tried),
    network: networkPanel(showing, entries),
    variables: variablesPanel(tried),
    screen: { count: 0, draw: async () => screenTree(await screenAfter(source, id, tried, step)) },
    hooks: hooksPanel(tried),
    accessibility: accessibilityPanel(tried),
  });
  const [chosen, panel] = panels.find(([name]) => name === asked) ??
    panels.find(([, { alarming }]) => alarming) ?? panels.find(([, { count }]) => count) ?? panels[0];
  const dropped = sum(tried.logs, (logs) => logs.dropped);
  return element("section.card.evidence", { "aria-label": "Evidence" },
    choices("Kind of evidence", "tab", panels.map(([name, { count, alarming }]) =>
      [name, [label(name), count > 0 && tag(`span.count.${alarming ? "tone-failed" : ""}`, number(count))]]),
    { chosen, style: "tabs" }),
    tag("div", await panel.draw()),
    dropped > 0 && nothing(`${number(dropped)} more log entries were past the limit.`));
}
