// The step that failed, beside the same step of the last run in which the test passed.

import { element, icon, tag } from "../dom.js";
import { number } from "../format.js";
import { chip, link, mark, section, timeAgo } from "../parts.js";
import { href } from "../router.js";
import { differences, sameStepIn } from "./differences.js";
import { boxOf, windowOf } from "./drawing.js";
import { remembered, screenAfter } from "./evidence.js";
import { drawing, photograph } from "./picture.js";
import { stepHref } from "./scrubber.js";

const MAX_LISTED = 8;

/** @typedef {import("./differences.js").Difference} Difference */

/** @param {Difference} difference */
const describe = ({ kind, subject, then, now, step }) => tag("li",
  chip(kind, { Request: "failed", Exception: "failed", Missing: "passed", New: "failed" }[kind] ?? "flaky"),
  tag("span.difference", subject && tag("code", subject), then && tag("del.tone-passed", then),
    then && now && icon("next"), now && tag("ins.tone-failed", now)),
  step !== undefined && step >= 0 && link(stepHref(step), `Step ${step + 1}`));

/**
 * Both sides show the same part of the page: where the failure was looking.
 * @param {PageScreen} screen
 * @param {PageScreen | undefined} failed
 */
const areaOf = (screen, failed) =>
  ({ ...windowOf(screen), y: failed ? boxOf(screen.nodes[0]).y - boxOf(failed.nodes[0]).y : 0 });

/**
 * @param {{title: Child, alt: string, url: string, screen?: PageScreen, failed?: PageScreen,
 *   nodes: (ScreenNode | undefined)[], style: string}} side
 */
async function figure({ title, alt, url, screen, failed, nodes, style }) {
  const markings = nodes.flatMap((node) => node ? [{ ...boxOf(node), style, label: "Differs" }] : []).slice(0, 100);
  return tag("figure.card", tag("figcaption", title),
    tag("div.viewer-stage", url ? await photograph(url, alt, screen, markings)
      : screen ? drawing(screen, alt, areaOf(screen, failed), markings)
        : tag("p.nothing", "Nothing was kept of this step's page.")));
}

/**
 * @param {Showing} showing
 * @returns {Promise<{view: Child, count: number} | undefined>}
 */
export async function besideLastPass({ source, id, index, tried }) {
  const step = tried.steps.find((each) => each.index === tried.result?.failedStep?.index);
  const last = step &&
    await remembered(`pass ${id} ${index} ${tried.startedMs}`, () => source.lastPass(id, index));
  if (!step || !last || !last.passed) return undefined;
  const { run, testIndex, passed } = last;
  const same = sameStepIn(passed, tried, step);
  const title = `Step ${step.index + 1} beside the last pass`;
  if (!same) return { count: 0, view: section(title, false, tag("p.card.nothing", "The last pass had no such step.")) };
  const [then, now] = await Promise.all([screenAfter(source, run.id, passed, same), screenAfter(source, id, tried, step)]);
  const found = differences({ tried: passed, step: same, screen: then }, { tried, step, screen: now });
  // A drawing is easier to compare with a drawing.
  const urls = [source.blobUrl(run.id, same.screenshot), source.blobUrl(id, step.screenshot)];
  const [thenUrl, nowUrl] = urls.every(Boolean) || !then ? urls : ["", ""];
  const name = run.id === id ? "its retry" : tag("code", run.id);
  const origin = [mark("passed"), "Passed in ", source.server || run.id === id
    ? link(href(`runs/${run.id}/tests/${testIndex}`, { step: same.index, try: run.id === id ? "last" : "" }), name) : name,
  run.buildTag && chip(run.buildTag), tag("span.detail", timeAgo(passed.startedMs))];
  return { count: found.length, view: section(title, false,
    element("ul.card.differences", { "aria-label": "What differs" },
      found.slice(0, MAX_LISTED).map(describe),
      found.length > MAX_LISTED && tag("li.muted", `${number(found.length - MAX_LISTED)} more differences`),
      found.length === 0 && tag("li.muted", then && now ? "The page reads the same, and its requests had the same answers."
        : "Its requests had the same answers.")),
    tag("div.halves", await Promise.all([
      figure({ title: origin, alt: "The page in the last pass", url: thenUrl, screen: then, failed: now,
        nodes: found.map(({ thenNode }) => thenNode), style: "differs.tone-passed" }),
      figure({ title: [mark(tried.result?.outcome ?? "failed"), "This attempt"], alt: "The page in this attempt", url: nowUrl,
        screen: now, nodes: found.map(({ nowNode }) => nowNode), style: "differs.tone-failed" })]))) };
}
