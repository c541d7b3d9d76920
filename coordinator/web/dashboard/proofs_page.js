// What `agent-qa prove` last found of each test.

import { ask } from "./api.js";
import { tag } from "./dom.js";
import { label } from "./format.js";
import { badge, chip, empty, heading, section, table, tiles, timeAgo } from "./parts.js";

/**
 * @typedef {{kind: string, outcome: string, text: string, step: number, counts: boolean,
 *   suggestion: string[], suggestedAfter: number}} Finding
 * @typedef {{info: TestInfo, outcome: string, reason: string, findings: Finding[],
 *   finishedMs: number}} TestProof
 */

const WORST_FIRST = ["weak", "failing", "unjudged", "proved", "skipped"];

/** @param {Finding} finding */
const toneOf = ({ counts, outcome }) =>
  counts ? "failed" : outcome === "unnoticed" ? "flaky" : outcome === "noticed" ? "passed" : undefined;

/** @param {Finding} finding */
const weightOf = ({ counts, outcome }) => 2 * Number(counts) + Number(outcome === "unnoticed");

/** @param {Finding} finding */
const describe = ({ text, suggestion, suggestedAfter }) => [
  tag("p", text),
  suggestion.length > 0 && [
    tag("p.muted", `To catch it, add after step ${suggestedAfter}:`), tag("pre", suggestion.join("\n"))],
];

/** @param {TestProof} test */
const testSection = ({ info, outcome, reason, findings, finishedMs }) => section(info.name,
  tag("div.facts", tag("code", info.file), timeAgo(finishedMs), badge(outcome)),
  tag("div.card.listing", reason && tag("p.nothing", reason),
    findings.length > 0 && table([...findings].sort((a, b) => weightOf(b) - weightOf(a)), [
      ["Fault", "name", (finding) => chip(label(finding.outcome), toneOf(finding))],
      ["Step", "number", ({ step }) => step],
      ["The test", "main", describe],
    ])));

/** @returns {Promise<View>} */
export async function proofsPage() {
  /** @type {{tests: TestProof[]}} */
  const { tests } = await ask("proofs");
  tests.sort((a, b) => WORST_FIRST.indexOf(a.outcome) - WORST_FIRST.indexOf(b.outcome));
  const count = (/** @type {string[]} */ ...outcomes) =>
    tests.filter(({ outcome }) => outcomes.includes(outcome)).length;
  return {
    title: "Proofs",
    body: [
      heading({ title: "Proofs", facts: ["Whether each test fails when a fault is put in on purpose."] }),
      tests.length === 0
        ? tag("div.card", empty("proofs", "No test has been proved yet",
          "This runs each test many times, and acts on your application.", "agent-qa prove"))
        : [tiles([
          ["Proved", count("proved"), "notice the loss of each write"],
          ["Weak", count("weak"), "can pass while the application fails"],
          ["Not judged", count("failing", "unjudged"), "fail, or could not be tried"],
        ]), tests.map(testSection)],
    ],
  };
}
