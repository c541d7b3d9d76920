// Runs steps in the browser.

import { addDone, lines, splice } from "./editing.js";
import { change, state, tell } from "./state.js";
import { exchange, inTurn, isUntouched, start, touch } from "./stream.js";

let isStopping = false;

/** @param {number} end How many steps are to be done. */
async function runSteps(end) {
  while (state.at < end && !isStopping && !state.broken) {
    const line = lines()[state.at];
    const answer = await inTurn("run", () => ({ text: line.text }));
    touch();
    // The step needs a file or a hook that the browser was not started with.
    if (answer.needsRestart) return restartAndRun(end);
    line.outcome = answer.step;
    change({ at: state.at + (answer.step.failure ? 0 : 1), changes: [] });
    await exchange();
    if (answer.step.failure) return;
  }
}

/**
 * @param {number} end
 * @returns {Promise<void>}
 */
async function restartAndRun(end) {
  for (const line of lines()) line.outcome = undefined;
  if (!isUntouched()) await start();
  await runSteps(end);
}

/** @param {() => Promise<unknown>} work */
async function whileRunning(work) {
  if (state.running) return;
  isStopping = false;
  change({ running: true, mode: state.usualMode, popover: undefined, outline: undefined, editing: -1 });
  try {
    await exchange(true);
    await work();
  } finally {
    change({ running: false });
    exchange();
  }
}

/** A second time, it does not wait for the step to end. */
export function stop() {
  if (isStopping) return restart();
  isStopping = true;
  tell("It will stop after this step. Press Stop again to close the browser now", "flaky");
}

export function restart() {
  for (const line of lines()) line.outcome = undefined;
  state.running = false;
  return start();
}

export const runAll = () => whileRunning(async () => {
  await restartAndRun(lines().length);
  if (state.at === lines().length && state.at > 0) tell("Every step passed");
});

/** @param {number} end How many steps are to be done. */
export const runTo = (end) => whileRunning(() =>
  end > state.at && !state.drifted && !state.broken ? runSteps(end) : restartAndRun(end));

/** @param {number} index With the page as it is. */
export const goOnFrom = (index) => whileRunning(() => {
  state.drifted ||= index !== state.at;
  state.at = index;
  return runSteps(lines().length);
});

/** @param {string} text Goes where the browser is, and is run. */
export const addAndRun = (text) => whileRunning(() => {
  splice(state.at, 0, text);
  return runSteps(state.at + 1);
});

/** @param {string} text What a control around the page does, which is a step while recording. */
export function perform(text) {
  if (state.usualMode === "record") return addAndRun(text);
  return whileRunning(async () => {
    const { step, needsRestart } = await inTurn("run", () => ({ text }));
    touch();
    state.drifted = true;
    if (needsRestart) tell("A file is uploaded only by a step. Switch to Record", "flaky");
    else if (step.failure) tell(step.failure.message, "failed");
  });
}

/** @param {string} text A check that has just been seen to hold. */
export function addCheck(text) {
  state.changes = state.changes.filter(({ step }) => step !== text);
  addDone([{ text, outcome: {} }]);
}

/**
 * Tries the refused step again, and goes on. What it has done already is not done twice.
 * @param {string} text
 */
export function mend(text) {
  const { text: old, outcome } = lines()[state.at];
  state.drifted ||= outcome?.clauses?.some((clause) => clause.actions.length > 0) ?? false;
  if (text !== old) splice(state.at, 1, text);
  return runTo(lines().length);
}
