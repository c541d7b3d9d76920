// The list of runs.

import { askOfProject } from "./api.js";
import { element, tag } from "./dom.js";
import { duration, number } from "./format.js";
import {
  choices, empty, heading, link, mark, pager, runLabels, searchBox, table, timeAgo, verdictBar,
} from "./parts.js";
import { href } from "./router.js";

/** @param {Run} run */
function describe(run) {
  const others = (run.failed || run.testCount) - 1;
  return tag("div.lead", mark(run.status), tag("div",
    element("a.row-link", { href: href(`runs/${run.id}`) }, run.headline || "Interactive session",
      others > 0 && tag("span.muted", ` and ${number(others)} more${run.failed ? " failed" : ""}`)),
    tag("div.detail", tag("code", run.id), runLabels(run))));
}

/** @param {Run} run */
function results(run) {
  return tag("div.results", verdictBar(run),
    tag("div.detail", `${number(run.passed)} of ${number(run.testCount)} passed`,
      run.flaky > 0 && `, ${number(run.flaky)} flaky`));
}

/** @param {boolean} filtered */
const noRuns = (filtered) => filtered
  ? empty("search", "No run matches", link(href("runs"), "Clear the filters"))
  : empty("runs", "No runs yet", "Run your tests, and they appear here as they go.", "agent-qa run");

/** @type {Page} */
export async function runsPage(_, query) {
  /** @type {{runs: Run[], next: string}} */
  const { runs, next } = await askOfProject("runs", query);
  return {
    title: "Runs",
    refreshMs: runs.some((run) => !run.finishedMs) ? 1000 : 3000,
    body: [
      heading({ title: "Runs" }),
      tag("div.filters",
        choices("Status", "status", [["", "All"], ["unfinished", "Running"], ["failed", "Failed"],
          ["error", "Error"], ["passed", "Passed"], ["cancelled", "Cancelled"]]),
        tag("div.searches", searchBox("test", "Test name"), searchBox("label", "Build or label"),
          searchBox("target", "Target"))),
      tag("div.card", runs.length === 0 ? noRuns(Object.keys(query).length > 0) : table(runs, [
        ["Run", "main", describe],
        ["Results", "", results],
        ["Duration", "number.wide", (run) => duration((run.finishedMs || Date.now()) - run.createdMs)],
        ["Started", "number.wide", (run) => timeAgo(run.createdMs)],
      ])),
      pager("", [["Newest", "before" in query && { before: "" }],
        ["Older", next !== "" && { before: next }]]),
    ],
  };
}
