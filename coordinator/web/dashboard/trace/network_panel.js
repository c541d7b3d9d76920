// A try's requests on a common time line, and the headers and bodies of the chosen one.

import { element, icon, tag } from "../dom.js";
import { duration, number } from "../format.js";
import { chip, choices } from "../parts.js";
import { hrefWith } from "../router.js";

/** @typedef {Logs["network"][number] & {stepIndex: number}} Request */

/** @param {Request} request */
const isBad = ({ status, error }) => status >= 400 || (status === 0 && !/abort|cancel/i.test(error));

/** @param {Request} request */
const isCall = (request) => ["document", "fetch", "xhr"].includes(request.kind) || isBad(request);

/** @param {string} text */
function indented(text) {
  // Parsing would round long numbers, so only the spaces between tokens change.
  let depth = 0;
  const line = () => `\n${"  ".repeat(Math.max(depth, 0))}`;
  return !/^\s*[[{]/.test(text) ? text : text.replace(/("(?:[^"\\]|\\.)*"|\[\]|\{\})|\s*([[{])\s*|\s*([\]}])|(,)\s*|:\s*/g,
    (_, kept, opens, closes, comma) => {
      depth += opens ? 1 : closes ? -1 : 0;
      return kept ?? (opens ? ` ${opens}${line()}` : closes ? line() + closes : comma ? `,${line()}` : ": ");
    }).replace(/: {2}(?=[[{]\n)/g, ": ").replace(/^((?: {2})*) (?=[[{]$)/gm, "$1");
}

/**
 * @param {string} title
 * @param {Record<string, string>} headers
 * @param {TracedBody | undefined} body
 */
const half = (title, headers, body) => element("section", { "aria-label": title }, tag("h3", title),
  body?.text && element("pre.output", { tabindex: 0 }, indented(body.text)),
  body?.cut && tag("p.detail", `The ${body.text ? "rest of the " : ""}body, of ${number(body.size)} bytes, was not kept.`),
  tag("dl.pairs.headers", Object.entries(headers).sort().map(([name, value]) =>
    [tag("dt", name), tag("dd", tag("pre", value))])));

/**
 * @param {Request} request
 * @param {Trace | undefined} trace
 * @param {string | undefined} chosen
 */
function describe({ method, url, error, tracedAs }, trace, chosen) {
  const traced = trace?.requests[tracedAs];
  const isOpen = chosen === String(tracedAs);
  const line = tag("pre", `${method} ${url}`);
  return [
    traced ? element("a.request", { href: hrefWith({ request: isOpen ? "" : tracedAs, tab: "network" }), "aria-expanded": String(isOpen) }, line) : line,
    tag("div.detail", error),
    traced && isOpen && tag("div.exchange", half("Request", traced.requestHeaders, traced.requestBody),
      half("Response", traced.responseHeaders, traced.responseBody))];
}

/**
 * @param {Showing} showing
 * @param {(rows: Request[], none: string, columns: [string, string, (row: Request) => Child][]) => Child} entries
 */
export function networkPanel({ source, id, index, tryIndex, tried, trace, step, query }, entries) {
  const rows = tried.logs.flatMap(({ stepIndex, network }) => network.map((entry) => ({ stepIndex, ...entry })))
    .sort((a, b) => a.timeMs - b.timeMs);
  const start = rows[0]?.timeMs;
  const span = rows.reduce((most, { timeMs, durationMs }) => Math.max(most, timeMs + durationMs - start), 1);
  const bar = (/** @type {Request} */ row) => tag("div.waterfall", element(`span.tone-${isBad(row) ? "failed" : "running"}`,
    { style: `left: ${98 * (row.timeMs - start) / span}%; width: ${98 * row.durationMs / span}%` }));
  const harUrl = source.harUrl(id, index, tryIndex);
  /** @type {[string, string, Request[]][]} */
  const filters = [["", "Pages, API and failures", rows.filter(isCall)],
    ["step", "This step", rows.filter(({ stepIndex }) => stepIndex === step?.index)], ["all", "All", rows]];
  const [chosen, , shown] = filters.find(([name]) => name === query.requests) ?? filters[0];
  return { count: rows.length, alarming: rows.some(isBad), draw: () => [
    rows.length > 0 && tag("div.panel-head", choices("Requests", "requests",
      filters.map(([name, title, { length }]) => [name, [title, tag("span.count", number(length))]]), { chosen })),
    entries(shown, rows.length > 0 ? "There is no such request." : "No request was recorded.", [
      ["Status", "", (row) => chip(row.status || (row.unanswered ? "No answer" : isBad(row) ? "Failed" : "Cancelled"),
        isBad(row) ? "failed" : undefined)],
      ["Request", "main", (row) => describe(row, trace, query.request)],
      ["Type", "wide.muted", ({ kind }) => kind],
      ["Timeline", "wide", bar],
      ["Time", "number.wide", ({ durationMs }) => duration(durationMs)],
    ]),
    rows.length > 0 && tag("div.panel-foot",
      harUrl && element("a.button", { href: harUrl, download: "requests.har" }, icon("download"), "Download HAR"),
      tag("span.detail", trace ? "Choose a request to see its headers and bodies." : "A trace also keeps headers and bodies.")),
  ] };
}
