// Trends over finished runs.

import { askOfProject } from "./api.js";
import { chart } from "./charts.js";
import { tag } from "./dom.js";
import { compact, duration, label, number, percent, plural, sum } from "./format.js";
import { describeHistory } from "./history_pages.js";
import { meanings, passRate } from "./meanings.js";
import { choices, empty, heading, section, table, tiles } from "./parts.js";

const HOUR_MS = 3600000;
const RANGES = /** @type {[string, string][]} */ (
  [["1", "24 hours"], ["7", "7 days"], ["30", "30 days"], ["90", "90 days"]]);

/**
 * The server counts by whole hours of UTC, which some time zones' midnight is not.
 * @param {number} days
 */
function rangeOf(days) {
  const midnight = Math.floor(new Date().setHours(0, 0, 0, 0) / HOUR_MS);
  return days === 1 ? { since: (Math.floor(Date.now() / HOUR_MS) - 23) * HOUR_MS, period: HOUR_MS }
    : { since: (midnight - (days - 1) * 24) * HOUR_MS, period: 24 * HOUR_MS };
}

/** @param {Period} period */
const judged = ({ passed, failed }) => passed + failed;

/** @param {Period} period */
const stepCount = ({ steps }) => sum(Object.values(steps), (count) => count);

/** @param {Insights} insights */
function figures({ periods, flakyTests }) {
  const total = (/** @type {(period: Period) => number} */ amount) => sum(periods, amount);
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => whole ? percent(part / whole) : "–";
  const timed = total((period) => period.timedRuns);
  const [passed, failed] = [total((period) => period.passed), total((period) => period.failed)];
  const unjudged = total((period) => period.errors);
  return tiles([
    ["Pass rate", passRate({ passed, failed }),
      `${number(passed)} of ${number(passed + failed)} judged${unjudged ? `; ${number(unjudged)} could not be` : ""}`],
    ["Flaky tests", number(flakyTests),
      `now; ${plural(total((period) => period.flaky), "flaky result")} in this period`],
    ["Average run", timed ? duration(total((period) => period.durationMs) / timed) : "–",
      `${plural(timed, "whole run")}, without the queue`],
    ["With no model", share(total((period) => stepCount(period) - period.steps.model), total(stepCount)),
      `of ${plural(total(stepCount), "step")}`],
    ["Tokens", compact(total((period) => period.inputTokens + period.outputTokens)),
      "in and out"],
  ]);
}

/**
 * @param {Period[]} periods
 * @param {boolean} hourly
 */
function charts(periods, hourly) {
  const name = (/** @type {number} */ ms) => hourly
    ? new Date(ms).toLocaleTimeString(undefined, { timeStyle: "short" })
    // Noon, so that a change to or from summer time does not move the date.
    : new Date(ms + 12 * HOUR_MS).toLocaleDateString(undefined, { month: "short", day: "numeric" });
  /**
   * @param {(period: Period) => number} count Zero where there is nothing to show.
   * @param {(period: Period) => [string, number][]} parts
   * @param {(period: Period) => string} [note]
   */
  const columns = (count, parts, note) => periods.map((period) =>
    ({ label: name(period.startMs), parts: count(period) ? parts(period) : [], note: note?.(period) }));
  const tiers = Object.keys(periods[0].steps);
  return [
    chart({ title: "Pass rate", format: percent, top: 1, asLine: true,
      columns: columns(judged, (period) => [["tone-passed", period.passed / judged(period)]]) }),
    chart({ title: "Average run duration", format: duration,
      columns: columns(({ timedRuns }) => timedRuns, ({ durationMs, timedRuns }) => [["series-0", durationMs / timedRuns]]) }),
    chart({ title: "Flaky results", format: number, none: "No result was flaky.",
      columns: columns(({ runs }) => runs, ({ flaky }) => [["tone-flaky", flaky]]) }),
    chart({ title: "Tokens", format: compact, none: "No step needed a model.",
      legend: [["series-0", "Input"], ["series-1", "Output"]],
      columns: columns(({ runs }) => runs,
        ({ inputTokens, outputTokens }) => [["series-0", inputTokens], ["series-1", outputTokens]]) }),
    chart({ title: "Steps by tier", format: percent, top: 1,
      legend: tiers.map((tier, index) => [`series-${index}`, label(tier)]),
      columns: columns(stepCount,
        (period) => tiers.map((tier, index) => [`series-${index}`, period.steps[tier] / stepCount(period)]),
        ({ steps }) => tiers.map((tier) => `${number(steps[tier])} ${label(tier).toLowerCase()}`).join(", ")) }),
  ];
}

/**
 * @template {{history: TestHistory}} Row
 * @param {string} title
 * @param {Row[]} ranked
 * @param {string} none
 * @param {[title: string, classes: string, cell: (row: Row) => Child][]} columns
 */
const ranking = (title, ranked, none, columns) => section(title, false, tag("div.card", ranked.length === 0
  ? empty("passed", none)
  : table(ranked, [["Test", "main", ({ history }) => describeHistory(history)], ...columns])));

/** @param {Insights} insights */
const rankings = ({ failing, flaky, slowest }) => [
  ranking("Most failing", failing, "No test failed in this period", [
    ["Failures", "number", ({ passed, failed }) => `${number(failed)} of ${number(passed + failed)}`],
    ["Pass rate", "number.wide", passRate]]),
  tag("div.halves",
    ranking("Flaky now", flaky.map((history) => ({ history })), "No test is flaky now", [
      ["Flaky results", "number", ({ history }) => number(history.recoveries)]]),
    ranking("Slowest tests", slowest, "No test was judged in this period", [
      ["Average", "number", ({ averageMs }) => duration(averageMs)]])),
];

/** @type {Page} */
export async function insightsPage(_, query) {
  const days = RANGES.find(([value]) => value === query.days)?.[0] ?? "30";
  /** @type {Insights} */
  const insights = await askOfProject("insights", rangeOf(Number(days)));
  const { periods, scoped, truncated } = insights;
  return {
    title: "Insights",
    body: [
      heading({
        title: "Insights",
        facts: [scoped && "The pass rate and its chart count only the runs in analytics.passRateScope.",
          truncated && "Only the newest 20,000 runs are counted in it."],
        actions: choices("Period", "days", RANGES, { chosen: days }),
      }),
      !periods.some(({ runs }) => runs)
        ? tag("div.card", empty("insights", "No finished run in this period",
          "Trends appear here once runs have finished.", "agent-qa run"))
        : [figures(insights), tag("div.charts", charts(periods, days === "1")), rankings(insights),
          meanings("in the runs that ended in this period")],
    ],
  };
}
