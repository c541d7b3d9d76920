// What differs between a step of a failure and the same step of a pass. It touches no element.

import { duration } from "../format.js";

const CALLS = ["document", "fetch", "xhr"];

/**
 * @typedef {{kind: string, subject?: string, then?: string, now?: string, thenNode?: ScreenNode,
 *   nowNode?: ScreenNode, step?: number}} Difference
 * @typedef {{tried: Try, step: Step, screen?: PageScreen}} Side
 */

/**
 * A step keeps its words when others are added around it, unless it has variables.
 * @param {Try} passed
 * @param {Try} failed
 * @param {Step} step
 */
export function sameStepIn(passed, failed, step) {
  const place = failed.steps.filter(({ text, index }) => text === step.text && index < step.index).length;
  const isAligned = passed.steps.length === failed.steps.length + failed.notRun.length;
  return passed.steps.filter(({ text }) => text === step.text)[place] ??
    (isAligned ? passed.steps.find(({ index }) => index === step.index) : undefined);
}

/**
 * Addresses that differ only by an ID, a port or a query are one.
 * @param {string} url
 */
const routeOf = (url) => url.replace(/^\w+:\/\/[^/]*/, "").split(/[?#]/)[0];

/** @param {string} url */
const patternOf = (url) => routeOf(url).replace(/(?<=\/)(\d+|[\da-f-]{12,})(?=\/|$)/g, "*");

/**
 * The worst answer to each page or API request, up to a step.
 * @param {Side} side
 */
function answers({ tried, step }) {
  /** @type {Map<string, {subject: string, answer: string, isBad: boolean, step: number}>} */
  const found = new Map();
  for (const { stepIndex, network } of tried.logs.filter((logs) => logs.stepIndex <= step.index)) {
    for (const { method, url, kind, status, error, unanswered } of network) {
      const key = `${method} ${patternOf(url)}`;
      if (!CALLS.includes(kind) || found.get(key)?.isBad || (!status && /abort|cancel/i.test(error))) continue;
      found.set(key, { subject: `${method} ${routeOf(url)}`, step: stepIndex, isBad: !status || status >= 400,
        answer: unanswered ? "no answer" : String(status === 304 ? 200 : status || error) });
    }
  }
  return found;
}

/**
 * @param {Side} then
 * @param {Side} now
 * @returns {Difference[]}
 */
function ofRequests(then, now) {
  const [before, after] = [answers(then), answers(now)];
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((key) => {
    const [was, is] = [before.get(key), after.get(key)];
    return was?.answer === is?.answer ? [] : [{ kind: "Request", subject: (is ?? was)?.subject, step: is?.step,
      then: was?.answer ?? "not sent", now: is?.answer ?? "not sent", weight: is?.isBad ? 0 : was ? 1 : 2 }];
  }).sort((a, b) => a.weight - b.weight);
}

/**
 * @param {Side} then
 * @param {Side} now
 * @returns {Difference[]}
 */
const ofExceptions = (then, now) => now.tried.troubles.filter(({ kind, stepIndex, text }) =>
  kind === "exception" && stepIndex <= now.step.index && !then.tried.troubles.some((old) => old.text === text))
  .map(({ text, stepIndex }) => ({ kind: "Exception", step: stepIndex, now: text.replace("the page threw ", "") }));

/**
 * What a person reads on a page: its texts, and what its controls hold.
 * @param {PageScreen} screen
 */
function readings(screen) {
  return screen.nodes.filter((node) => !node.offered && !node.transparent).flatMap((node) => {
    const name = (node.name ?? "").trim();
    const held = [node.value, { on: "checked", off: "not checked" }[node.checked], node.invalid && "invalid"];
    if (node.role === "text") return name ? [{ node, subject: "", text: name }] : [];
    const isControl = node.editable || ["button", "checkbox", "radio", "switch", "combobox"].includes(node.role);
    return isControl ? [{ node, subject: `${node.role} “${name}”`,
      text: [...held, node.disabled && "disabled"].filter(Boolean).join(", ") }] : [];
  });
}

/** @typedef {ReturnType<typeof readings>[number]} Reading */

/**
 * @param {Reading[]} some
 * @param {Reading[]} others
 */
function without(some, others) {
  const keyOf = (/** @type {Reading} */ { subject, text }) => `${subject}\n${text}`;
  const left = Map.groupBy(others, keyOf);
  return some.filter((reading) => !left.get(keyOf(reading))?.pop());
}

/**
 * @param {PageScreen} then
 * @param {PageScreen} now
 * @returns {Difference[]}
 */
function ofContent(then, now) {
  const [before, after] = [readings(then), readings(now)];
  // What one side lacks of a page that it has only in part may well have been there.
  const gone = now.incomplete ? [] : without(before, after);
  const come = without(after, before).slice(0, 200);
  const place = (/** @type {PageScreen} */ screen, /** @type {ScreenNode} */ { box }) =>
    ({ x: box?.x ?? 0, y: (box?.y ?? 0) - (screen.nodes[0].box?.y ?? 0), width: box?.width ?? 0 });
  /** @type {Difference[]} */
  const changed = come.flatMap(({ node, subject, text }) => {
    const here = place(now, node);
    const at = gone.findIndex((old) => {
      const there = place(then, old.node);
      return old.subject === subject && (subject || (Math.abs(there.y - here.y) < 6 &&
        there.x <= here.x + here.width && here.x <= there.x + there.width));
    });
    const [old] = at >= 0 ? gone.splice(at, 1) : [];
    if (old) {
      return [{ kind: "Changed", subject, then: old.text || "plain", now: text || "plain", thenNode: old.node, nowNode: node }];
    }
    return then.incomplete || node.role === "button" ? [] : [{ kind: "New", now: subject || text, nowNode: node }];
  });
  return [...changed, ...gone.filter(({ node }) => node.role !== "button")
    .map(({ node, subject, text }) => ({ kind: "Missing", then: subject || text, thenNode: node }))];
}

/**
 * What the step speaks of comes first, then error messages, and then the rest by turns of its kind.
 * @param {Difference[]} found
 * @param {Side} now
 */
function byInterest(found, { step, tried }) {
  const said = step.text.toLowerCase();
  const turns = Map.groupBy(found, ({ kind }) => kind);
  const rankOf = (/** @type {Difference} */ difference) => {
    const texts = [difference.then, difference.now].flatMap((text) => text && text.length > 2 ? [text] : []);
    if (texts.some((text) => said.includes(text.toLowerCase().replace(/\W+$/, "") || "\n"))) return -2;
    if (texts.some((text) => tried.troubles.some((trouble) => trouble.text.includes(`"${text}`)))) return -1;
    return turns.get(difference.kind)?.indexOf(difference) ?? 0;
  };
  return found.map((difference) => ({ difference, rank: rankOf(difference) }))
    .sort((a, b) => a.rank - b.rank).map(({ difference }) => difference);
}

/**
 * The likeliest causes come first.
 * @param {Side} then
 * @param {Side} now
 * @returns {Difference[]}
 */
export function differences(then, now) {
  const { screen: before } = then, { screen: after } = now;
  const isSlower = !now.step.failure && now.step.durationMs > 3 * then.step.durationMs + 1000;
  return [
    ...ofRequests(then, now), ...ofExceptions(then, now),
    ...before && after && patternOf(before.url) !== patternOf(after.url)
      ? [{ kind: "Address", then: routeOf(before.url), now: routeOf(after.url) }] : [],
    ...before && after ? byInterest(ofContent(before, after), now) : [],
    ...isSlower ? [{ kind: "Slower", then: duration(then.step.durationMs), now: duration(now.step.durationMs) }] : [],
  ];
}
