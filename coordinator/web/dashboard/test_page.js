// One test of a run: its steps beside the page, and its evidence.

import { attachments, likenesses } from "./attachments.js";
import { diagnosis } from "./diagnosis.js";
import { element, icon, tag } from "./dom.js";
import { evidenceTabs } from "./evidence_tabs.js";
import { duration, number } from "./format.js";
import { chip, choices, empty, heading, link, mark, outsideLink, runLink, testChips } from "./parts.js";
import { href } from "./router.js";
import { readWait, revealStep, stepDetails, stepList, tokensOf } from "./steps.js";
import { traceOf } from "./trace/evidence.js";
import { besideLastPass } from "./trace/last_pass.js";
import { scrubber } from "./trace/scrubber.js";
import { positionViewer, viewer } from "./viewer.js";

/** @type {{key: string, test: TestReport} | undefined} Scrubbing draws the page many times a second. */
let finished;

/**
 * @param {Source} source
 * @param {string} id
 * @param {number} index
 */
async function loadTest(source, id, index) {
  const key = `${id} ${index}`;
  const test = finished?.key === key ? finished.test : await source.test(id, index);
  finished = test.result.outcome ? { key, test } : undefined;
  return test;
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
    { chosen: String(chosen), reset: { step: "", action: "", request: "" } });
}

/**
 * @param {Showing} showing
 * @param {TestInfo} info
 * @param {boolean} isLive
 * @param {Child} lastPass
 */
async function tryView(showing, info, isLive, lastPass) {
  const { tried, step } = showing;
  const [strip, page, evidence] = await Promise.all([scrubber(showing), viewer(showing), evidenceTabs(showing)]);
  return [
    tag("div", [tried.interrupted && `This attempt was cut off: ${tried.interrupted}.`,
      ...tried.notices.filter((notice) => !readWait(notice)).map(({ text }) => text)].map((text) => text && tag("p.banner.tone-flaky", text))),
    tag("div", likenesses(showing)),
    tag("div", strip),
    tag("div.split", stepList(showing, info, isLive && !tried.result && !tried.interrupted),
      tag("div.stack", attachments(showing), page, step && stepDetails(step))),
    tag("div", lastPass),
    evidence,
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
  const { result, tries, history, waiting } = await loadTest(source, id, index);
  const { info } = result;
  const isLive = !result.outcome && source.server !== undefined;
  if (isLive) source.server?.watch(id, index);
  // What is worth seeing of a flaky test is the try that failed.
  const usual = result.outcome === "flaky"
    ? Math.max(tries.findLastIndex((tried) => tried.result?.failure), 0) : tries.length - 1;
  const tryIndex = tries[Number(query.try)] ? Number(query.try) : query.try === "last" ? tries.length - 1 : usual;
  const tried = tries.at(tryIndex);
  const step = tried?.steps.find((each) => String(each.index) === query.step) ??
    (tried?.currentStep ? undefined : tried?.steps.findLast(({ failure }) => failure) ?? tried?.steps.at(-1));
  const showing = tried && { source, id, index, tryIndex, tried, step, query, trace: await traceOf(source, id, tried) };
  const lastPass = showing && await besideLastPass(showing);
  const tokens = tokensOf(tried?.steps.flatMap(({ clauses }) => clauses) ?? []);
  return {
    title: info.name || "Test",
    refreshMs: isLive ? 1000 : 0,
    shown() {
      positionViewer();
      revealStep();
    },
    body: [
      heading({
        title: info.name || "Unfinished test",
        status: result.outcome || (isLive && tried ? "running" : "queued"),
        trail: [source.server && link(href("runs"), "Runs"), link(href(`runs/${id}`), tag("code", id))],
        facts: [tag("code", `${info.file}:${result.failedStep?.line || info.line}`), info.suiteName && `Suite ${info.suiteName}`,
          `Target ${info.target}`, tried && `Node ${tried.node}`,
          tried?.result && duration(tried.result.durationMs), tokens > 0 && `${number(tokens)} tokens`,
          tag("span.chips", testChips(info), info.tags.map((name) => chip(name))),
          tried && outsideLink(tried.sessionLink, "Remote session")],
        actions: [tryChoice(tries, tryIndex, isLive),
          history && element("a.button", { href: href(`tests/${history}`) }, icon("timeout"), "History")],
      }),
      tag("div", result.carriedFrom && tag("p.banner.tone-running", "This test did not run again. Its result is carried over from ",
        runLink(source, result.carriedFrom), ".")),
      tag("div", tryIndex === usual
        ? diagnosis(result.failure ? result : tried?.result ?? result, result.analysis, lastPass?.count ?? 0)
        : tried?.result && diagnosis(tried.result, undefined, lastPass?.count ?? 0)),
      showing ? await tryView(showing, info, isLive, lastPass?.view)
        : tag("div.card", empty("queued", isLive ? waiting || "Waiting to start." : "This test did not run")),
    ],
  };
}
