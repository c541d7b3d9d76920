// A run's attempts over time, with a lane for each slot of each node.

import { element, tag } from "./dom.js";
import { duration, label, number, plural } from "./format.js";
import { tone } from "./parts.js";
import { href } from "./router.js";

const MAX_NODES = 40;

/**
 * @param {Attempt[]} attempts Earliest first.
 * @param {number} end
 */
function intoLanes(attempts, end) {
  /** @type {Attempt[][]} */
  const lanes = [];
  for (const attempt of attempts) {
    const free = lanes.find((lane) => (lane.at(-1)?.finishedMs || end) <= attempt.startedMs);
    if (free) free.push(attempt);
    else lanes.push([attempt]);
  }
  return lanes;
}

/**
 * @param {Run} run
 * @param {Timeline} timeline
 */
export function timelineChart(run, { attempts: unsorted, truncated }) {
  const attempts = unsorted.toSorted((a, b) => a.startedMs - b.startedMs);
  const start = Math.min(run.createdMs, attempts[0].startedMs);
  const end = Math.max(truncated ? 0 : run.finishedMs || Date.now(), start + 1,
    ...attempts.map((attempt) => attempt.finishedMs));
  const share = (/** @type {number} */ ms) => `${100 * ms / (end - start)}%`;
  const bar = (/** @type {Attempt} */ { index, name, startedMs, finishedMs, outcome }) => {
    const status = outcome || (run.finishedMs ? "error" : "running");
    const took = (finishedMs || end) - startedMs;
    // The list of tests has the same links, for the keyboard.
    return element(`a.${tone(status)}`, {
      href: href(`runs/${run.id}/tests/${index}`), tabindex: -1,
      title: `${name}: ${label(status)}, ${duration(took)}`,
      style: `left: ${share(startedMs - start)}; width: ${share(took)}`,
    }, tag("span", name));
  };
  const nodes = [...Map.groupBy(attempts, ({ node }) => node)].sort(([a], [b]) => a.localeCompare(b));
  const summary = `${plural(attempts.length, "attempt")} on ${plural(nodes.length, "node")}`;
  return tag("div.card.timeline",
    tag("p.unseen", summary),
    nodes.slice(0, MAX_NODES).map(([node, own]) => tag("div.timeline-node",
      element("span.clipped", { title: node }, node),
      element("div.lanes", { "aria-hidden": true },
        intoLanes(own, end).map((lane) => tag("div.lane", lane.map(bar)))))),
    tag("div.timeline-node", tag("span"), tag("div.axis",
      [0, 1, 2, 3, 4].map((part) => tag("span", part ? duration(part * (end - start) / 4) : "0")))),
    (truncated || nodes.length > MAX_NODES) && tag("p.detail",
      `Shows ${Math.min(nodes.length, MAX_NODES)} nodes, from the first ${number(attempts.length)} attempts.`));
}
