// What the project's config names. Nothing here can be edited, and no option or credential is sent.

import { ask, askOfProject } from "./api.js";
import { tag } from "./dom.js";
import { duration, label, plural } from "./format.js";
import { chip, heading, section, table, tiles } from "./parts.js";

/** @typedef {Record<string, string | undefined>} Entry */

/**
 * @param {string} title
 * @param {Entry[]} entries
 * @param {string} none
 * @param {[string, (entry: Entry) => string | undefined]} kind
 * @param {[string, (entry: Entry) => string | undefined]} detail
 */
const list = (title, entries, none, [kindTitle, kind], [detailTitle, detail]) =>
  section(title, false, tag("div.card.listing", entries.length === 0 ? tag("p.nothing", none) : table(entries, [
    ["Name", "name", ({ name }) => tag("strong", name)],
    [kindTitle, "name", (entry) => chip(kind(entry))],
    [detailTitle, "main", (entry) => tag("pre", detail(entry))],
  ])));

/** @param {Record<string, Entry>} map */
const named = (map) => Object.entries(map).map(([name, entry]) => ({ name, ...entry }));

/**
 * @param {{browser: {name: string, headless: boolean, viewport: Box}, timeout: Record<string, string | number>,
 *   parallel?: boolean, workers?: number}} use
 * @param {number} slots This machine's.
 */
function settings({ browser, timeout, parallel, workers }, slots) {
  const limit = (/** @type {string} */ name) =>
    typeof timeout[name] === "number" ? duration(timeout[name]) : timeout[name];
  return [
    section("Browser and workers", tag("span.muted", "A test or a flag may ask for others"), tiles([
      ["Browser", label(browser.name), browser.headless ? "headless" : "with a window"],
      ["Viewport", `${browser.viewport.width} × ${browser.viewport.height}`, "CSS pixels"],
      parallel === false ? ["Workers", 1, "use.parallel is false"]
        : ["Workers", workers ?? slots, workers ? "use.workers" : "by this machine's cores and memory"],
    ])),
    section("Time limits", false, tiles([
      ["Test", limit("test"), "for each try"], ["Step", limit("step"), "for each step"],
      ["Expect", limit("expect"), "for a target or condition"], ["Wait", limit("wait"), "for a “Wait…” clause"],
      ["Navigation", limit("navigation"), "for loading a page"],
    ])),
  ];
}

/** @returns {Promise<View>} */
async function fleetConfig() {
  /** @type {{nodes: {capabilities: string[]}[]}} */
  const { nodes } = await askOfProject("fleet");
  const offers = Map.groupBy(nodes.flatMap(({ capabilities }) => capabilities), (offer) => offer);
  const entries = [...offers].sort(([a], [b]) => a.localeCompare(b)).map(([offer, all]) =>
    ({ name: offer.replace(/^\w+:/, ""), kind: offer.split(":")[0], nodes: plural(all.length, "node") }));
  return {
    title: "Config",
    body: [
      heading({ title: "Config", facts: [
        "A fleet keeps no config: each run brings its own. Run “agent-qa dashboard” in a project to see that one."] }),
      list("Browsers, runtimes and plugins on offer", entries, "No agent is connected.",
        ["Kind", (entry) => entry.kind], ["Offered by", (entry) => entry.nodes]),
    ],
  };
}

/**
 * @param {boolean} isFleet
 * @returns {Promise<View>}
 */
export async function configPage(isFleet) {
  if (isFleet) return fleetConfig();
  const { name, file, slots, config: { registry, plugins, use } } = await ask("workspace");
  return {
    title: "Config",
    body: [
      heading({ title: "Config", facts: [name, tag("code", file),
        "Read-only. Options and credentials are never shown."] }),
      settings(use, slots),
      list("Targets", named(registry.targets), "No targets.", ["Platform", (entry) => entry.platform],
        ["Address", (entry) => entry.url ?? entry.appPackage ?? entry.bundleId]),
      list("Models", registry.llms, "None. Plain steps need no model.",
        ["Provider", (entry) => entry.provider], ["Model", (entry) => entry.model]),
      list("Remotes", registry.remotes, "None. Browsers run on the agent's own machine.",
        ["Through", (entry) => entry.plugin ? "plugin" : "URL"],
        ["Plugin or protocol", (entry) => entry.plugin ?? entry.protocol]),
      list("Plugins", plugins, "None. A plugin reaches a vendor's browsers or devices.",
        ["From", (entry) => entry.package ? "package" : "folder"],
        ["Source", (entry) => entry.package ?? entry.path]),
      Object.keys(registry.devices).length > 0 && list("Devices", named(registry.devices), "",
        ["Platform", (entry) => entry.platform],
        ["Device", (entry) => [entry.model, entry.os, entry.remote].filter(Boolean).join(" · ")]),
    ],
  };
}
