// Charts of a value over time.

import { element, tag } from "./dom.js";
import { sum } from "./format.js";

/**
 * @typedef {{label: string, parts: [colour: string, amount: number][], note?: string}} Column
 * A column with no parts has no data.
 * @typedef {{title: string, columns: Column[], format(value: number): string, top?: number,
 *   asLine?: boolean, legend?: [colour: string, name: string][], none?: string}} Chart
 */

/** @param {Column} column */
const totalOf = ({ parts }) => sum(parts, ([, amount]) => amount);

/** @param {number} value */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 2, 3, 4, 6, 8, 10].find((step) => step * unit >= value) ?? 10);
}

/**
 * @param {Column[]} columns
 * @param {number} top
 */
function line(columns, top) {
  const points = columns.flatMap((column, index) => column.parts.length === 0 ? []
    : [[index + 0.5, 100 - 100 * totalOf(column) / top]]);
  const path = `M${points.join("L")}`;
  return element("svg.line", { viewBox: `0 0 ${columns.length} 100`, preserveAspectRatio: "none" },
    element("path.area", { d: `${path}V100H${points[0][0]}z` }), element("path", { d: path }));
}

/** @param {Chart} chart */
function plot({ title, columns, format, top: given, asLine }) {
  const top = given ?? roundUp(Math.max(...columns.map(totalOf)));
  const describe = (/** @type {Column} */ column) =>
    `${column.label}: ${column.note ?? format(totalOf(column))}`;
  const labels = new Set([0, (columns.length - 1) >> 1, columns.length - 1]);
  const shapes = (/** @type {Column} */ { parts }) => parts.map(([colour, amount]) => amount + Number(asLine ?? 0) > 0 &&
    element(`span.${asLine ? "point" : "block"}.${colour}`, { style: `--size: ${100 * amount / top}%` }));
  return element("div.plot", {
    role: "img",
    "aria-label": `${title}. ${columns.filter(({ parts }) => parts.length).map(describe).join("; ")}`,
  },
  tag("div.scale", [top, top / 2, 0].map((value) => tag("span", value ? format(value) : "0"))),
  tag("div.columns", asLine && line(columns, top), columns.map((column) =>
    tag("div.column", shapes(column), column.parts.length > 0 && tag("span.tip", describe(column))))),
  tag("div.axis", [...labels].map((index) => tag("span", columns[index].label))));
}

/** @param {Chart} given */
export function chart(given) {
  const { title, columns, legend, none = "Nothing in this period.", asLine } = given;
  const hasData = columns.some((column) => asLine ? column.parts.length : totalOf(column));
  return element("section.card.chart", { "aria-label": title },
    tag("div.chart-head", tag("h2", title),
      hasData && legend && tag("ul.legend", legend.map(([colour, name]) => tag(`li.${colour}`, name)))),
    hasData ? plot(given) : tag("p.chart-none", none));
}
