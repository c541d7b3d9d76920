// Tests across runs: the list, and one test's history.

import { ask, askOfProject } from "./api.js";
import { chart } from "./charts.js";
import { element, tag } from "./dom.js";
import { dateTime, duration, label, number, plural } from "./format.js";
import { meanings, passRate } from "./meanings.js";
import { PAGE_SIZE, currentOffset, loadPage, offsetPager, pager } from "./paging.js";
import {
  blameChip, chip, choices, copyable, empty, heading, link, mark, projectChip, runLabels, searchBox,
  section, table, testChips, tiles, timeAgo, tone,
} from "./parts.js";
import { correctAddress, href } from "./router.js";

const RECENT_VERDICTS = 20;
const SPAN = `among a test's last ${RECENT_VERDICTS} results`;
const PASSES = ["passed", "healed", "flaky"];

/** @param {TestHistory} history */
export const recentStrip = ({ recent }) => element("span.strip",
  { role: "img", "aria-label": `Latest results, oldest first: ${recent.join(", ")}` },
  Array.from({ length: RECENT_VERDICTS - recent.length }, () => tag("span.vacant")),
  recent.map((outcome) => element(`span.${tone(outcome)}`, { title: label(outcome) })));

/** @param {TestHistory} history */
function countsIn({ recent }) {
  const passed = recent.filter((outcome) => PASSES.includes(outcome)).length;
  const unjudged = recent.filter((outcome) => outcome === "error").length;
  return { passed, unjudged, failed: recent.length - passed - unjudged };
}

/** @param {TestHistory} history */
const historyChips = ({ info, flaky, replaced, project }) =>
  [projectChip(project), flaky && chip("Flaky", "flaky"), testChips(info), replaced && chip("Renamed")];

/** @param {TestHistory} history */
export function describeHistory(history) {
  const { key, info, recent } = history;
  return tag("div.lead", mark(recent.at(-1) ?? ""), tag("div",
    element("a.row-link", { href: href(`tests/${key}`) }, info.name), historyChips(history),
    tag("div.detail.clipped", [info.suiteName, info.file].filter(Boolean).join(" › "), ` · ${info.target}`)));
}

/** @param {Record<string, string>} query */
function noTests({ state, search }) {
  if (search) return empty("search", "No test matches");
  return state ? empty("passed", `No test is ${state}`)
    : empty("tests", "No tests yet", "A test appears here after its first verdict.", "agent-qa run");
}

/** @type {Page} */
export async function historiesPage(_, query) {
  /** @type {{histories: TestHistory[], total: number}} */
  const { histories, total } = await loadPage((page) => askOfProject("tests", { ...query, ...page }));
  return {
    title: "Tests",
    body: [
      heading({ title: "Tests" }),
      tag("div.filters",
        choices("State", "state",
          [["", "All"], ["failing", "Failing"], ["flaky", "Flaky"], ["quarantined", "Quarantined"]]),
        tag("div.searches", choices("Order", "order", [["", "Least reliable"], ["failing", "Most failing"], ["slowest", "Slowest"]]),
          searchBox("search", "Find a test"))),
      tag("div.card", histories.length === 0 ? noTests(query) : table(histories, [
        ["Test", "main", describeHistory],
        ["Latest results", "", recentStrip],
        ["Failures", "number.wide", (history) => countsIn(history).failed],
        ["Pass rate", "number.wide", (history) => passRate(countsIn(history))],
        ["Duration", "number.wide", ({ durationMs }) => duration(durationMs)],
        ["Last run", "number.wide", ({ lastMs }) => timeAgo(lastMs)],
      ])),
      offsetPager(total),
      histories.length > 0 && meanings(SPAN),
    ],
  };
}

/** @typedef {{run: Run, index: number, result: TestResult}} Verdict */

/** @param {Verdict} verdict */
const describeVerdict = ({ run, index, result }) => tag("div.lead", mark(result.outcome), tag("div",
  element("a.row-link", { href: href(`runs/${run.id}/tests/${index}`) },
    label(result.outcome), result.failedStep && ` at step ${result.failedStep.index + 1}`),
  runLabels(run),
  tag("div.detail.clipped", result.analysis?.cause ?? tag("code", run.id))));

/**
 * A file may hold other tests, whose failures must still count.
 * @param {TestHistory} history
 */
const flakyAdvice = ({ info, recoveries }) => tag("div.card.cause.tone-flaky", tag("div.cause-text",
  tag("h2", `This test is flaky: it has had ${plural(recoveries, "flaky result")} with its present steps.`),
  tag("p.muted", "Until it is mended, quarantine keeps it from failing runs."),
  copyable(`agent-qa quarantine add '${(info.id || `${info.file}::${info.name}`).replaceAll("'", "'\\''")}'`)));

/**
 * @param {string} key
 * @returns {Promise<{history: TestHistory, verdicts: Verdict[], more: boolean}>}
 */
async function loadVerdicts(key) {
  const found = await ask(`tests/${key}`, { offset: currentOffset(), limit: PAGE_SIZE });
  if (found.verdicts.length > 0 || currentOffset() === 0) return found;
  correctAddress({ offset: "" });
  return loadVerdicts(key);
}

/** @type {Page} */
export async function historyPage([key]) {
  const { history, verdicts, more } = await loadVerdicts(key);
  const { info } = history;
  const offset = currentOffset();
  const counts = countsIn(history);
  return {
    title: info.name,
    body: [
      heading({
        title: info.name,
        trail: [link(href("tests"), "Tests"), tag("span", "History")],
        facts: [tag("code", `${info.file}:${info.line}`), `Target ${info.target}`,
          tag("span.chips", historyChips(history))],
      }),
      history.flaky && !info.quarantined && !history.replaced && flakyAdvice(history),
      tiles([
        ["Pass rate", passRate(counts), `${number(counts.passed)} of the last ${number(counts.passed + counts.failed)} judged` +
          (counts.unjudged ? `; ${number(counts.unjudged)} could not be` : "")],
        ["Flaky results", history.recoveries, "since its last edit"],
        ["Latest duration", duration(history.durationMs)],
        ["Last run", timeAgo(history.lastMs)],
      ]),
      chart({
        title: "Duration",
        format: duration,
        legend: ["passed", "flaky", "failed", "error"].map((outcome) => [tone(outcome), label(outcome)]),
        columns: verdicts.toReversed().map(({ run, result }) =>
          ({ label: dateTime(run.createdMs), parts: [[tone(result.outcome), result.durationMs]] })),
      }),
      section("Verdicts", false, tag("div.card", table(verdicts, [
        ["Result", "main", describeVerdict],
        ["Class", "wide", ({ result }) => result.analysis && blameChip(result.analysis)],
        ["Duration", "number", ({ result }) => duration(result.durationMs)],
        ["When", "number.wide", ({ run }) => timeAgo(run.createdMs)],
      ])), pager("", [["Newer", offset > 0 && { offset: Math.max(offset - PAGE_SIZE, 0) || "" }],
        ["Older", more && { offset: offset + PAGE_SIZE }]])),
      meanings(SPAN),
    ],
  };
}
