// Nodes, their slots, the queue, and the latest run across them.

import { ask, askOfProject } from "./api.js";
import { element, tag } from "./dom.js";
import { number, sum } from "./format.js";
import { chip, empty, heading, link, mark, projectChip, reporting, section, table, tiles, timeAgo } from "./parts.js";
import { draw, href } from "./router.js";
import { timelineChart } from "./timeline.js";

const MAX_ROWS = 200;

/**
 * @typedef {{id: string, name: string, state: string, slots: number, busy: number, capabilities: string[],
 *   labels: Pair[], project: string}} FleetNode
 * @typedef {{runId: string, project: string, priority: number, createdMs: number, queued: number,
 *   running: number, ended: number, reason: string}} QueuedRun
 */

/** @type {Record<string, [string, string]>} */
const STATES = {
  ready: ["Ready", "passed"],
  draining: ["Draining", "flaky"],
  set_aside: ["Set aside", "failed"],
  disconnected: ["Disconnected", "error"],
};

/** @param {FleetNode} node */
const slotMeter = ({ slots, busy }) => tag("div.results",
  element("div.meter", { "aria-hidden": true },
    busy > 0 && element("span.tone-running", { style: `flex-grow: ${busy}` }),
    busy < slots && element("span", { style: `flex-grow: ${slots - busy}` })),
  tag("div.detail", `${busy} of ${slots} busy`));

/**
 * A project's admin may drain only that project's nodes.
 * @param {FleetNode} node
 * @param {Info} info
 */
function drainButton({ id, name, state, project }, info) {
  const undo = ["draining", "set_aside"].includes(state);
  const verb = undo ? "Resume" : "Drain";
  return info.mayDrain && (!info.project || info.project === project) && element("button", {
    "aria-label": `${verb} ${name}`, title: undo ? "Give it jobs again" : "Let its jobs end, and give it no more",
    onclick: reporting(() => ask(`nodes/${id}/${verb.toLowerCase()}`, {}, "POST").then(draw)),
  }, verb);
}

/**
 * @param {FleetNode[]} nodes
 * @param {Info} info
 */
const nodeList = (nodes, info) => nodes.length === 0
  ? empty("fleet", "No agent is connected", "Start one on each machine that should run tests.",
    "agent-qa agent --coordinator HOST:PORT")
  : table(nodes.slice(0, MAX_ROWS), [
    ["Node", "main", ({ name, project, labels, capabilities }) => [
      tag("strong", name), project && chip(project, "running"),
      labels.map((pair) => chip(`${pair.name}=${pair.value}`)),
      tag("div.detail.clipped", capabilities.filter((offer) => !offer.startsWith("plugin:"))
        .map((offer) => offer.replace(/^\w+:/, "")).join(" · "))]],
    ["State", "", ({ state }) => chip(...STATES[state] ?? [state, "idle"])],
    ["Slots", "", (node) => tag("div.actions.unbroken", slotMeter(node), drainButton(node, info))],
  ]);

/** @param {QueuedRun[]} queue */
const queueList = (queue) => queue.length === 0 ? tag("p.nothing", "Nothing is queued or running.")
  : table(queue.slice(0, MAX_ROWS), [
    ["Run", "main", ({ runId, project, running, reason, queued }) => tag("div.lead", mark(running ? "running" : "queued"),
      tag("div", element("a.row-link", { href: href(`runs/${runId}`) }, tag("code", runId)), projectChip(project),
        tag("div.detail", queued > 0 && reason)))],
    ["Priority", "number.wide", ({ priority }) => priority],
    ["Queued", "number", ({ queued }) => number(queued)],
    ["Running", "number", ({ running }) => number(running)],
    ["Ended", "number.wide", ({ ended }) => number(ended)],
    ["Submitted", "number.wide", ({ createdMs }) => timeAgo(createdMs)],
  ]);

/**
 * @param {Info} info
 * @returns {Promise<View>}
 */
export async function fleetPage(info) {
  /** @type {[{nodes: FleetNode[], queue: QueuedRun[]}, {runs: Run[]}]} */
  const [{ nodes, queue }, { runs }] =
    await Promise.all([askOfProject("fleet"), askOfProject("runs", { limit: 20 })]);
  const run = runs.find(({ status }) => status !== "queued");
  /** @type {Timeline | undefined} */
  const timeline = run && await ask(`runs/${run.id}/timeline`);
  const ready = nodes.filter(({ state }) => state === "ready");
  const first = (/** @type {unknown[]} */ rows) =>
    rows.length > MAX_ROWS && tag("span.muted", `The first ${MAX_ROWS} of ${number(rows.length)}`);
  return {
    title: "Fleet",
    refreshMs: 2000,
    body: [
      heading({ title: "Fleet", facts: [!info.fleet &&
        "This machine only. Its node takes the reruns that you start here; each “agent-qa run” brings its own."] }),
      tiles([
        ["Nodes ready", number(ready.length), `of ${number(nodes.length)}`],
        ["Slots busy", number(sum(nodes, ({ busy }) => busy)), `of ${number(sum(nodes, ({ slots }) => slots))}`],
        ["Jobs queued", number(sum(queue, ({ queued }) => queued)), "not yet started"],
        ["Runs under way", number(queue.length), "queued or running"],
      ]),
      section("Nodes", first(nodes), tag("div.card", nodeList(nodes, info))),
      section("Queue", first(queue), tag("div.card", queueList(queue))),
      run && timeline && timeline.attempts.length > 0 && section("Latest run",
        link(href(`runs/${run.id}`), tag("code", run.id)), timelineChart(run, timeline)),
    ],
  };
}
