// The dashboard's run and test pages, fed from the report's own file.

import { tag } from "./dom.js";
import { openSite } from "./frame.js";
import { runPage } from "./run_page.js";
import { testPage } from "./test_page.js";

const MAX_ATTEMPTS = 2000;
const STATUSES = ["failed", "error", "running", "flaky", "queued", "passed", "skipped", "cancelled", "carried"];
/** @type {Record<string, string>} */
const STATUS_OF = {
  "passed": "passed", "healed": "passed", "flaky": "flaky", "skipped": "skipped",
  "cancelled": "cancelled", "error": "error", "": "queued",
};

/** @param {string} id */
const textOf = (id) => document.getElementById(id)?.textContent;

/** @param {string} id */
const dataOf = (id) => JSON.parse(textOf(id) ?? "null") ?? undefined;

/** @type {{run: Run, tests: TestReport[]}} */
const { run, tests } = dataOf("report");
run.status = run.outcome || "cancelled";
const rows = tests.map(({ result }, index) => {
  const status = STATUS_OF[result.outcome] ?? "failed";
  return { index, result, status: result.carriedFrom && ["passed", "flaky"].includes(status) ? "carried" : status };
});

function causes() {
  const groups = Map.groupBy(rows, ({ result }) => result.analysis?.fingerprint ?? "");
  groups.delete("");
  return [...groups].map(([fingerprint, group]) =>
    ({ fingerprint, count: group.length, tests: group.slice(0, 5) }))
    .sort((a, b) => b.count - a.count).slice(0, 20);
}

/**
 * Without case or accents, as the server compares.
 * @param {string | number} text
 */
const folded = (text) => String(text).toUpperCase().toLowerCase().normalize("NFKD")
  .replace(/[\u0300-\u036f]/g, "").replaceAll("ς", "σ");

/** @param {Query} query */
function findTests({ status, search = "", cause, offset = 0, limit }) {
  const found = rows.filter((row) => (!status || row.status === status) &&
    (!cause || row.result.analysis?.fingerprint === cause) &&
    folded(search).split(/\s+/).every((word) => folded(row.result.info.name).includes(word)))
    .sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  return { tests: found.slice(Number(offset), Number(offset) + Number(limit)), total: found.length };
}

function timeline() {
  const attempts = tests.flatMap(({ result, tries }, index) => result.carriedFrom ? [] : tries.map((tried) => ({
    index, name: result.info.name, node: tried.node, startedMs: tried.startedMs,
    finishedMs: tried.updatedMs,
    outcome: STATUS_OF[tried.result?.outcome ?? ""] === "passed" && result.outcome === "flaky" ? "flaky"
      : tried.result?.outcome ?? "error",
  }))).sort((a, b) => a.startedMs - b.startedMs);
  return { attempts: attempts.slice(0, MAX_ATTEMPTS), truncated: attempts.length > MAX_ATTEMPTS };
}

/** @type {Map<string, string>} */
const urls = new Map();

/**
 * @param {string} id
 * @param {(text: string) => Blob} decode
 */
function urlOf(id, decode) {
  const text = !urls.has(id) && textOf(id);
  if (text) urls.set(id, URL.createObjectURL(decode(text)));
  return urls.get(id) ?? "";
}

/** @param {string} text */
function decodeMedia(text) {
  const bytes = atob(JSON.parse(text));
  return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))],
    { type: bytes.startsWith("\x89PNG") ? "image/png" : "video/webm" });
}

/** @type {Source} */
const source = {
  run: async () => ({ run, causes: causes(), notices: [] }),
  tests: async (_, query) => findTests(query),
  test: async (_, index) => tests[index] ?? Promise.reject(new Error("the run has no such test")),
  timeline: async () => timeline(),
  screen: async (_, digest) => dataOf(digest),
  sketches: async (_, digest) => dataOf(digest),
  lastPass: async (_, index) => dataOf(`last-pass-${index}`) ?? {},
  blob: async (_, digest) => decodeMedia(textOf(digest) ?? ""),
  blobUrl: (_, digest) => urlOf(digest, decodeMedia),
  harUrl: (_, index, tryIndex) =>
    urlOf(`har-${index}-${tryIndex}`, (text) => new Blob([text], { type: "application/json" })),
};

openSite({
  inHash: true,
  routes: {
    "": (_, query) => runPage(source, run.id, query),
    "runs/*": (_, query) => runPage(source, run.id, query),
    "runs/*/tests/*": ([, index], query) => testPage(source, run.id, Number(index), query),
  },
  menu: () => tag("span.muted", "Report"),
  tools: () => false,
});
