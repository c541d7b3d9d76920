// The list of runs.

import { askOfProject } from "./api.js";
import { element, tag } from "./dom.js";
import { dateTime, number, timeRunning } from "./format.js";
import { pager } from "./paging.js";
import {
  choices, countsOf, empty, heading, link, mark, runLabels, searchBox, table, timeAgo, verdictBar,
} from "./parts.js";
import { correctAddress, href } from "./router.js";

/** @param {Run} run */
function describe(run) {
  const { failed } = countsOf(run);
  const others = (failed || run.testCount) - 1;
  return tag("div.lead", mark(run.status), tag("div",
    element("a.row-link", { href: href(`runs/${run.id}`) }, run.headline || "Interactive session",
      others > 0 && tag("span.muted", ` and ${number(others)} more${failed ? " failed" : ""}`)),
    tag("div.detail", tag("code", run.id), runLabels(run))));
}

/** @param {Run} run */
function results(run) {
  return tag("div.results", verdictBar(run),
    tag("div.detail", `${number(run.passed - run.carried)} of ${number(run.testCount)} passed`,
      run.flaky > 0 && `, ${number(run.flaky)} flaky`,
      run.carried > 0 && `, ${number(run.carried)} carried over`));
}

/**
 * @param {boolean} filtered
 * @param {number} searchedToMs
 */
const noRuns = (filtered, searchedToMs) => filtered
  ? empty("search", searchedToMs ? "No match among these runs" : "No run matches", link(href("runs"), "Clear the filters"))
  : empty("runs", "No runs yet", "Run your tests, and they appear here as they go.", "agent-qa run");

/**
 * A page whose runs have been removed gives way to the newest, as does one that has none before it.
 * @param {Record<string, string>} query
 * @returns {Promise<{runs: Run[], further: Run[], next: string, previous: string, searchedToMs: number}>}
 */
async function loadRuns(query) {
  const isPaged = query.before || query.after;
  const found = await askOfProject("runs", query).catch((/** @type {Error} */ error) => {
    if (!isPaged || error.name !== "Error") throw error;
  });
  if (found && (!isPaged || found.searchedToMs || (found.runs.length > 0 && found.previous))) return found;
  correctAddress({ before: "", after: "" });
  return askOfProject("runs", { ...query, before: "", after: "" });
}

/** @type {Page} */
export async function runsPage(_, query) {
  const { runs: near, further, next, previous, searchedToMs } = await loadRuns(query);
  const runs = [...near, ...further];
  const isFiltered = Boolean(query.status || query.test || query.label || query.target);
  return {
    title: "Runs",
    refreshMs: runs.some((run) => !run.finishedMs) ? 1000 : 3000,
    body: [
      heading({ title: "Runs" }),
      tag("div.filters",
        choices("Status", "status", [["", "All"], ["unfinished", "Running"], ["failed", "Failed"],
          ["error", "Error"], ["passed", "Passed"], ["cancelled", "Cancelled"]]),
        tag("div.searches", searchBox("test", "Test name"), searchBox("label", "ID, build or label"),
          searchBox("target", "Target"))),
      tag("div.card", runs.length === 0 ? noRuns(isFiltered, searchedToMs) : table(runs, [
        ["Run", "main", describe],
        ["Results", "", results],
        ["Duration", "number.wide", timeRunning],
        ["Started", "number.wide", (run) => timeAgo(run.createdMs)],
      ])),
      pager(searchedToMs > 0 && `Searched as far as ${dateTime(searchedToMs)}. Go on to search more runs.`,
        [["Newest", previous !== "" && {}], ["Newer", previous !== "" && { after: previous }],
          ["Older", next !== "" && { before: next }]]),
    ],
  };
}
