// Changes to the open test, each of which can be undone.

import { change, draw, state } from "./state.js";

/** @typedef {{name: string, texts: string[], at: number}} Version */

/** @type {Version[]} */
let past = [];
/** @type {Version[]} */
let future = [];

export const lines = () => state.test?.lines ?? [];
export const texts = () => lines().map((line) => line.text);
export const contents = () => JSON.stringify([state.test?.name, texts()]);
export const isDirty = () => state.test !== undefined && contents() !== state.test.saved;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** @returns {Version} */
const version = () => ({ name: state.test?.name ?? "", texts: texts(), at: state.at });

export function forgetVersions() {
  past = [];
  future = [];
}

function keepVersion() {
  past.push(version());
  future = [];
}

/** @param {number} index What was found from this step on no longer stands. */
function doubtFrom(index) {
  for (const line of lines().slice(index)) line.outcome = undefined;
  state.drifted ||= index < state.at;
}

/**
 * Adds steps that the browser has just been through.
 * @param {Line[]} done
 * @param {boolean} replacesLast
 */
export function addDone(done, replacesLast = false) {
  keepVersion();
  const removed = replacesLast && state.at > 0 ? 1 : 0;
  lines().splice(state.at - removed, removed, ...done);
  state.at += done.length - removed;
  doubtFrom(state.at);
  change({ selected: [], editing: -1 });
}

/**
 * @param {number} index
 * @param {number} count How many go.
 * @param {string[]} added
 */
export function splice(index, count, ...added) {
  keepVersion();
  doubtFrom(index);
  lines().splice(index, count, ...added.map((text) => ({ text })));
  if (index < state.at) state.at = Math.max(state.at - count, index) + added.length;
  change({ selected: [], editing: -1 });
}

/**
 * @param {number} from
 * @param {number} to
 */
export function move(from, to) {
  if (to < 0 || to >= lines().length || to === from) return;
  keepVersion();
  doubtFrom(Math.min(from, to));
  lines().splice(to, 0, ...lines().splice(from, 1));
  change({ selected: [to, to] });
}

/** @param {string} name */
export function rename(name) {
  if (state.test && name && name !== state.test.name) {
    keepVersion();
    state.test.name = name;
  }
  draw();
}

/**
 * @param {Version[]} from
 * @param {Version[]} to
 */
function travel(from, to) {
  const wanted = state.running ? undefined : from.pop();
  if (!wanted || !state.test) return;
  to.push(version());
  const old = lines();
  const differs = wanted.texts.findIndex((text, index) => text !== old[index]?.text);
  const same = differs < 0 ? wanted.texts.length : differs;
  state.drifted ||= same < state.at || wanted.at !== state.at;
  state.test.name = wanted.name;
  state.test.lines = [...old.slice(0, same), ...wanted.texts.slice(same).map((text) => ({ text }))];
  change({ at: wanted.at, selected: [], editing: -1, changes: [] });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** The index of the first selected step, and how many there are. */
export function selection() {
  const [one, other] = state.selected;
  return one === undefined ? [0, 0] : [Math.min(one, other), Math.abs(one - other) + 1];
}
