// Trends over finished runs.

import { askOfProject } from "./api.js";
import { chart } from "./charts.js";
import { tag } from "./dom.js";
import { compact, duration, label, number, percent, plural, sum } from "./format.js";
import { describeHistory, recentStrip } from "./history_pages.js";
import { choices, empty, heading, section, table, tiles } from "./parts.js";

const HOUR_MS = 3600000;
const RANGES = /** @type {[string, string][]} */ (
  [["1", "24 hours"], ["7", "7 days"], ["30", "30 days"], ["90", "90 days"]]);

/** @param {number} days */
function rangeOf(days) {
  const now = new Date();
  return days === 1 ? { since: now.setMinutes(0, 0, 0) - 23 * HOUR_MS, period: HOUR_MS }
    : { since: now.setHours(0, 0, 0, 0) - (days - 1) * 24 * HOUR_MS, period: 24 * HOUR_MS };
}

/** @param {Period} period */
const judged = ({ passed, failed }) => passed + failed;

/** @param {Period} period */
const stepCount = ({ steps }) => sum(Object.values(steps), (count) => count);

/** @param {Period[]} periods */
function figures(periods) {
  const total = (/** @type {(period: Period) => number} */ amount) => sum(periods, amount);
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => whole ? percent(part / whole) : "–";
  const runs = total((period) => period.runs);
  return tiles([
    ["Pass rate", share(total((period) => period.passed), total(judged)), plural(total(judged), "verdict")],
    ["Flaky", share(total((period) => period.flaky), total(judged)), "passed on a retry"],
    ["Average run", duration(total((period) => period.durationMs) / runs), plural(runs, "run")],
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
      columns: columns(({ runs }) => runs, ({ durationMs, runs }) => [["series-0", durationMs / runs]]) }),
    chart({ title: "Flakiness", format: percent, none: "No test needed a retry to pass.",
      columns: columns(judged, (period) => [["tone-flaky", period.flaky / judged(period)]]) }),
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

/** @type {Page} */
export async function insightsPage(_, query) {
  const days = RANGES.find(([value]) => value === query.days)?.[0] ?? "30";
  /** @type {[{periods: Period[], scoped: boolean, truncated: boolean}, ...{histories: TestHistory[]}[]]} */
  const [{ periods, scoped, truncated }, flaky, slowest] = await Promise.all([
    askOfProject("insights", rangeOf(Number(days))),
    askOfProject("tests", { state: "flaky", limit: 5 }),
    askOfProject("tests", { order: "slowest", limit: 5 })]);
  return {
    title: "Insights",
    body: [
      heading({
        title: "Insights",
        facts: [scoped && "Rates count only the runs in analytics.passRateScope.",
          truncated && "Only the newest 20,000 runs are counted."],
        actions: choices("Period", "days", RANGES, { chosen: days }),
      }),
      !periods.some(({ runs }) => runs)
        ? tag("div.card", empty("insights", "No finished run in this period",
          "Trends appear here once runs have finished.", "agent-qa run"))
        : [figures(periods), tag("div.charts", charts(periods, days === "1")),
          tag("div.halves",
            section("Flakiest tests", false, tag("div.card", flaky.histories.length === 0
              ? empty("passed", "No test is flaky")
              : table(flaky.histories, [["Test", "main", describeHistory], ["Latest results", "", recentStrip]]))),
            section("Slowest tests", false, tag("div.card", table(slowest.histories, [
              ["Test", "main", describeHistory],
              ["Duration", "number", ({ durationMs }) => duration(durationMs)]]))))],
    ],
  };
}
