// One test of a run: its steps beside the page, and its evidence.

import { element, icon, tag } from "./dom.js";
import { evidenceTabs } from "./evidence_tabs.js";
import { duration, number } from "./format.js";
import {
  blameChip, blameTone, chip, choices, empty, heading, link, mark, outsideLink, testChips,
} from "./parts.js";
import { href } from "./router.js";
import { comparison, stepDetails, stepList, tokensOf } from "./steps.js";
import { seekVideo, viewer } from "./viewer.js";

/** @param {TestResult} result */
function diagnosis({ analysis, failure, failedStep }) {
  if (!analysis) return failure && tag("p.banner.tone-idle", failure.message);
  return element(`section.card.cause.tone-${blameTone(analysis)}`, { "aria-label": "Analysis" },
    tag("div.cause-text",
      tag("div.cause-head", blameChip(analysis), failure?.refusal && chip(`Remote: ${failure.refusal}`),
        failedStep && tag("span.muted", `Failed at step ${failedStep.index + 1}`)),
      tag("h2", analysis.cause),
      tag("p.next-step", icon("next"), analysis.nextStep)));
}

/**
 * @param {Try[]} tries
 * @param {number} chosen
 * @param {boolean} isLive
 */
function tryChoice(tries, chosen, isLive) {
  const statusOf = (/** @type {Try} */ tried) =>
    tried.result?.outcome ?? (isLive && tried === tries.at(-1) && !tried.interrupted ? "running" : "error");
  return tries.length > 1 && choices("Attempts", "try",
    tries.map((tried, index) => [String(index), [mark(statusOf(tried)), `Attempt ${index + 1}`]]),
    { chosen: String(chosen), reset: { step: "" } });
}

/**
 * @param {Source} source
 * @param {{id: string, index: number, tryIndex: number, isLive: boolean}} place
 * @param {TestReport} test
 * @param {Record<string, string>} query
 */
async function tryView(source, { id, index, tryIndex, isLive }, { result, tries }, query) {
  const tried = tries[tryIndex];
  const step = tried.steps[Number(query.step)] ?? (tried.currentStep ? undefined : tried.steps.at(-1));
  const failure = step ? step.failure : tried.result?.failure;
  const isExplained = !failure?.expected && failure?.message === result.analysis?.cause;
  return [
    tag("div", [tried.interrupted && `This attempt was cut off: ${tried.interrupted}.`,
      ...tried.notices.map(({ text }) => text)].map((text) => text && tag("p.banner.tone-flaky", text))),
    tag("div.split",
      tag("div.stack",
        stepList(tried, result.info, step?.index ?? -1, isLive && !tried.result && !tried.interrupted),
        tag("div.stack", failure && !isExplained && comparison(failure), step && stepDetails(step))),
      await viewer(source, id, tried, step, query.view)),
    await evidenceTabs(tried, {
      harUrl: source.harUrl(id, index, tryIndex),
      screen: async () => step?.screen ? source.screen(id, step.screen) : undefined,
    }, query.tab),
  ];
}

/**
 * @param {Source} source
 * @param {string} id
 * @param {number} index
 * @param {Record<string, string>} query
 * @returns {Promise<View>}
 */
export async function testPage(source, id, index, query) {
  const test = await source.test(id, index);
  const { result, tries, history } = test;
  const { info } = result;
  const isLive = !result.outcome && source.server !== undefined;
  if (isLive) source.server?.watch(id, index);
  // What is worth seeing of a flaky test is the try that failed.
  const usual = result.outcome === "flaky"
    ? Math.max(tries.findLastIndex((tried) => tried.result?.failure), 0) : tries.length - 1;
  const tryIndex = tries[Number(query.try)] ? Number(query.try) : usual;
  const tried = tries.at(tryIndex);
  const tokens = tokensOf(tried?.steps.flatMap(({ clauses }) => clauses) ?? []);
  return {
    title: info.name || "Test",
    refreshMs: isLive ? 1000 : 0,
    shown: seekVideo,
    body: [
      heading({
        title: info.name || "Unfinished test",
        status: result.outcome || (isLive && tried ? "running" : "queued"),
        trail: [source.server && link(href("runs"), "Runs"), link(href(`runs/${id}`), tag("code", id))],
        facts: [tag("code", `${info.file}:${info.line}`), info.suiteName && `Suite ${info.suiteName}`,
          `Target ${info.target}`, tried && `Node ${tried.node}`,
          tried?.result && duration(tried.result.durationMs), tokens > 0 && `${number(tokens)} tokens`,
          tag("span.chips", testChips(info), info.tags.map((name) => chip(name))),
          tried && outsideLink(tried.sessionLink, "Remote session")],
        actions: [tryChoice(tries, tryIndex, isLive),
          history && element("a.button", { href: href(`tests/${history}`) }, icon("timeout"), "History")],
      }),
      tag("div", diagnosis(result)),
      tried ? await tryView(source, { id, index, tryIndex, isLive }, test, query)
        : tag("div.card", empty("queued", isLive ? "Waiting for a free slot" : "This test did not run")),
    ],
  };
}
