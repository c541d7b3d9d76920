// Tests across runs: the list, and one test's history.

import { ask, askOfProject } from "./api.js";
import { chart } from "./charts.js";
import { element, tag } from "./dom.js";
import { dateTime, duration, label, percent, plural } from "./format.js";
import {
  PAGE_SIZE, blameChip, chip, choices, copyable, empty, heading, link, mark, offsetPager, pager,
  runLabels, searchBox, section, table, testChips, tiles, timeAgo, tone,
} from "./parts.js";
import { href } from "./router.js";

const RECENT_VERDICTS = 20;
const PASSES = ["passed", "healed", "flaky"];

/** @param {TestHistory} history */
export const recentStrip = ({ recent }) => element("span.strip",
  { role: "img", "aria-label": `Latest results, oldest first: ${recent.join(", ")}` },
  Array.from({ length: RECENT_VERDICTS - recent.length }, () => tag("span.vacant")),
  recent.map((outcome) => element(`span.${tone(outcome)}`, { title: label(outcome) })));

/** @param {TestHistory} history */
function passRate({ recent }) {
  const judged = recent.filter((outcome) => outcome !== "error");
  return judged.length === 0 ? "–"
    : percent(judged.filter((outcome) => PASSES.includes(outcome)).length / judged.length);
}

/** @param {TestHistory} history */
export const describeHistory = ({ key, info, recent, flaky }) =>
  tag("div.lead", mark(recent.at(-1) ?? ""), tag("div",
    element("a.row-link", { href: href(`tests/${key}`) }, info.name),
    flaky && chip("Flaky", "flaky"), testChips(info),
    tag("div.detail.clipped", [info.suiteName, info.file].filter(Boolean).join(" › "), ` · ${info.target}`)));

/** @param {Record<string, string>} query */
function noTests({ state, search }) {
  if (search) return empty("search", "No test matches");
  return state ? empty("passed", `No test is ${state}`)
    : empty("tests", "No tests yet", "A test appears here after its first verdict.", "agent-qa run");
}

/** @type {Page} */
export async function historiesPage(_, query) {
  /** @type {{histories: TestHistory[], total: number}} */
  const { histories, total } = await askOfProject("tests", { ...query, limit: PAGE_SIZE });
  return {
    title: "Tests",
    body: [
      heading({ title: "Tests" }),
      tag("div.filters",
        choices("State", "state",
          [["", "All"], ["failing", "Failing"], ["flaky", "Flaky"], ["quarantined", "Quarantined"]]),
        tag("div.searches", choices("Order", "order", [["", "Least reliable"], ["slowest", "Slowest"]]),
          searchBox("search", "Find a test"))),
      tag("div.card", histories.length === 0 ? noTests(query) : table(histories, [
        ["Test", "main", describeHistory],
        ["Latest results", "", recentStrip],
        ["Pass rate", "number.wide", passRate],
        ["Duration", "number.wide", ({ durationMs }) => duration(durationMs)],
        ["Last run", "number.wide", ({ lastMs }) => timeAgo(lastMs)],
      ])),
      offsetPager(total),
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

/** @param {TestHistory} history */
const flakyAdvice = ({ info, recoveries }) => tag("div.card.cause.tone-flaky", tag("div.cause-text",
  tag("h2", `This test is flaky: it has failed and recovered ${recoveries} times with the same steps.`),
  tag("p.muted", "Until it is mended, quarantine keeps it from failing runs."),
  copyable(`agent-qa quarantine add '${(info.id || info.file).replaceAll("'", "'\\''")}'`)));

/** @type {Page} */
export async function historyPage([key], query) {
  /** @type {{history: TestHistory, verdicts: Verdict[], more: boolean}} */
  const { history, verdicts, more } = await ask(`tests/${key}`, { ...query, limit: PAGE_SIZE });
  const { info } = history;
  const offset = Number(query.offset ?? 0);
  return {
    title: info.name,
    body: [
      heading({
        title: info.name,
        trail: [link(href("tests"), "Tests"), tag("span", "History")],
        facts: [tag("code", `${info.file}:${info.line}`), `Target ${info.target}`,
          tag("span.chips", history.flaky && chip("Flaky", "flaky"), testChips(info))],
      }),
      history.flaky && !info.quarantined && flakyAdvice(history),
      tiles([
        ["Pass rate", passRate(history), `of the last ${plural(history.recent.length, "verdict")}`],
        ["Recoveries", history.recoveries, "since its last edit"],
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
      ])), pager("", [["Newer", offset > 0 && { offset: Math.max(offset - PAGE_SIZE, 0) }],
        ["Older", more && { offset: offset + PAGE_SIZE }]])),
    ],
  };
}
