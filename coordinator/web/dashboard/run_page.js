// One run: what went wrong, what is running, its tests, and its timeline.

import { earlierTroubles } from "./diagnosis.js";
import { element, tag } from "./dom.js";
import { compact, dateTime, duration, label, number, percent, plural, sum, timeRunning } from "./format.js";
import { loadPage, offsetPager } from "./paging.js";
import {
  blameChip, blameTone, chip, choices, countsOf, empty, heading, link, mark, nextStep, runLabels,
  runLink, searchBox, section, table, testChips, tiles, verdictBar,
} from "./parts.js";
import { href, hrefWith } from "./router.js";
import { remoteProgress } from "./steps.js";
import { timelineChart } from "./timeline.js";

const LIVE_CARDS = 6;
const LIVE_STEPS = 3;
/** @type {Record<string, string>} */
const STATUS_NAMES = { error: "Not judged", carried: "Carried over" };

/** @param {Run} run */
function titleOf(run) {
  const all = plural(run.testCount, "test");
  const done = run.passed + run.failed + run.skipped;
  if (run.testCount === 0) return "Interactive session";
  if (!run.finishedMs) return `${number(done)} of ${all} done`;
  const { failed, error, cancelled } = countsOf(run);
  if (failed > run.quarantined) return `${number(failed)} of ${all} failed`;
  if (error > 0) return `${number(error)} of ${all} could not be judged`;
  if (cancelled > 0) return `${number(cancelled)} of ${all} cancelled`;
  if (run.carried > 0) return `${plural(run.passed - run.carried, "test")} passed, ${number(run.carried)} carried over`;
  return run.passed === run.testCount && run.passed > 1 ? `All ${all} passed`
    : `${number(run.passed)} of ${all} passed`;
}

/**
 * @param {Source} source
 * @param {Run} run
 */
const rerunBanner = (source, { rerunOf, carried }) => rerunOf && tag("p.banner.tone-running",
  "This is a rerun of ", runLink(source, rerunOf), ". ",
  carried > 0 && `${plural(carried, "test")} did not run again, so ${carried === 1 ? "its pass says" : "their passes say"} ` +
    "nothing of the app as it is now.");

/** @param {Run} run */
function figures(run) {
  const steps = sum(run.tiers, ({ steps }) => steps);
  const modelled = run.tiers.find(({ tier }) => tier === "model")?.steps ?? 0;
  const tokens = run.inputTokens + run.outputTokens;
  const { failed, error, skipped, cancelled, carried } = countsOf(run);
  const queuedMs = (run.startedMs || run.finishedMs || Date.now()) - run.createdMs;
  return tiles([
    ["Passed", number(run.passed - run.carried),
      run.flaky ? `of which ${number(run.flaky)} flaky` : "none flaky"],
    ["Failed", number(failed), `${number(run.quarantined)} quarantined`],
    ["Not run or judged", number(error + skipped + cancelled + carried),
      Object.entries({ "not judged": error, skipped, cancelled, "carried over": carried })
        .flatMap(([name, count]) => count ? [`${number(count)} ${name}`] : []).join(", ") || `of ${plural(run.testCount, "test")}`],
    ["Duration", timeRunning(run), queuedMs >= 1000 ? `after ${duration(queuedMs)} in the queue`
      : run.finishedMs ? "start to end" : "so far"],
    ["Steps run", number(steps), steps > 0 && `${percent(1 - modelled / steps)} with no model`],
    ["Tokens", compact(tokens),
      tokens > 0 ? `${compact(run.inputTokens)} in, ${compact(run.outputTokens)} out` : "none spent"],
  ]);
}

/**
 * @param {Source} source
 * @param {string} id
 * @param {Cause} cause
 */
function causeCard(source, id, { fingerprint, count, tests }) {
  const first = tests.find(({ result }) => result.failedStep) ?? tests[0];
  const analysis = /** @type {Analysis} */ (first.result.analysis);
  const picture = source.blobUrl(id, first.result.failedStep?.screenshot ?? "");
  return tag(`article.card.cause.tone-${blameTone(analysis)}`,
    tag("div.cause-text",
      tag("div.cause-head", blameChip(analysis), tag("span.muted", plural(count, "test"))),
      tag("h3", analysis.cause),
      tag("ul.cause-tests",
        tests.map(({ index, result: { info, outcome, failedStep } }) => tag("li", mark(outcome),
          tag("div", link(href(`runs/${id}/tests/${index}`), info.name), testChips(info),
            failedStep && tag("span.muted", `Step ${failedStep.index + 1}: ${failedStep.text}`)))),
        count > tests.length && tag("li", link(hrefWith({ cause: fingerprint, status: "", offset: "" }),
          `List all ${number(count)} below`))),
      earlierTroubles(analysis, first.result.failedStep, (step) => href(`runs/${id}/tests/${first.index}`, { step })),
      nextStep(analysis)),
    picture && element("a.thumbnail", { href: href(`runs/${id}/tests/${first.index}`) },
      element("img", { src: picture, alt: `The page when “${first.result.info.name}” failed`,
        loading: "lazy" })));
}

/**
 * @param {Source} source
 * @param {string} id
 * @param {TestRow} row
 */
async function liveCard(source, id, { index, result: { info } }) {
  source.server?.watch(id, index);
  const tried = (await source.test(id, index)).tries.at(-1);
  if (!tried) return false;
  const steps = [...tried.steps, ...tried.currentStep ? [{ ...tried.currentStep, outcome: "running" }] : []];
  return tag("article.card.live",
    tag("div.live-screen", tried.glimpse
      ? element("img", { src: source.blobUrl(id, tried.glimpse.screenshot), alt: "Its screen now" })
      : tag("span.muted", "Waiting for its screen…")),
    tag("div.live-text",
      tag("h3", link(href(`runs/${id}/tests/${index}`), info.name)),
      tag("p.detail", `Step ${steps.length} of ${info.stepCount} on ${tried.node}`),
      steps.length === 0 && remoteProgress(tried.remoteUpdates.slice(-LIVE_STEPS)),
      tag("ul", steps.slice(-LIVE_STEPS).map((step) => tag("li", mark(step.outcome), step.text)))));
}

/**
 * @param {string} id
 * @param {TestRow} row
 */
function describeTest(id, { index, status, result: { info, outcome, failure, carriedFrom } }) {
  return tag("div.lead", mark(status === "carried" ? status : outcome || status), tag("div",
    element("a.row-link", { href: href(`runs/${id}/tests/${index}`) }, info.name),
    outcome === "healed" && chip("Healed", "flaky"), carriedFrom && chip("Carried over"), testChips(info),
    tag("div.detail.clipped", failure?.message || [info.suiteName, info.file].filter(Boolean).join(" › "))));
}

/**
 * @param {Source} source
 * @param {Run} run
 * @param {{tests: TestRow[], total: number}} found
 * @param {Record<string, string>} query
 */
function testList(source, run, { tests, total }, query) {
  const { failed, error, flaky, passed, skipped, cancelled, carried } = countsOf(run);
  /** @type {[string, Child][]} */
  const options = Object.entries({ failed, error, flaky, passed, skipped, cancelled, carried })
    .filter(([, count]) => count > 0)
    .map(([status, count]) => [status, [STATUS_NAMES[status] ?? label(status), tag("span.count", number(count))]]);
  return section("Tests",
    tag("div.filters",
      choices("Status", "status", [["", "All"], ...options],
        { chosen: query.cause ? "none" : query.status ?? "", reset: { cause: "" } }),
      searchBox("search", "Find a test")),
    tag("div.card", tests.length === 0 ? empty("search", "No test matches") : table(tests, [
      ["Test", "main", (row) => describeTest(run.id, row)],
      ["Class", "wide", ({ result }) => result.carriedFrom ? tag("span.detail", "From ", runLink(source, result.carriedFrom))
        : result.analysis && blameChip(result.analysis)],
      ["Target", "wide.muted", ({ result }) => result.info.target],
      ["Duration", "number", ({ result }) => result.durationMs > 0 && duration(result.durationMs)],
    ])),
    offsetPager(total));
}

/**
 * @param {Source} source
 * @param {string} id
 * @param {Record<string, string>} query
 * @returns {Promise<View>}
 */
export async function runPage(source, id, query) {
  const [{ run, causes, notices, waiting }, found, timeline] = await Promise.all([
    source.run(id), loadPage((/** @type {Query} */ page) => source.tests(id, { ...query, ...page })), source.timeline(id)]);
  const { server } = source;
  const isLive = server && !run.finishedMs;
  const running = isLive ? await source.tests(id, { status: "running", limit: LIVE_CARDS }) : undefined;
  const cards = await Promise.all(running?.tests.map((row) => liveCard(source, id, row)) ?? []);
  return {
    title: titleOf(run),
    refreshMs: isLive ? 1000 : 0,
    body: [
      heading({
        title: titleOf(run),
        status: run.status,
        trail: [server && link(href("runs"), "Runs"), tag("code", run.id)],
        facts: [dateTime(run.createdMs), tag("span.chips", runLabels(run))],
        actions: server?.runActions(run),
      }),
      tag("div", rerunBanner(source, run),
        [...new Set([...notices.slice(-3).map(({ text }) => text), waiting])].map((text) => text && tag("p.banner.tone-flaky", text))),
      verdictBar(run),
      figures(run),
      tag("div", cards.length > 0 && section("Running now",
        tag("span.muted", plural(running?.total ?? 0, "test")), tag("div.live-cards", cards))),
      tag("div", causes.length > 0 && section("What went wrong",
        tag("span.muted", "Grouped by cause"),
        tag("div.causes", causes.map((cause) => causeCard(source, id, cause))))),
      testList(source, run, found, query),
      timeline.attempts.length > 0 && section("Timeline", false, timelineChart(run, timeline)),
    ],
  };
}
