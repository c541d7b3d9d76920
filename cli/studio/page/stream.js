// The browser's session: input goes out, and pictures and recorded steps come back.

import { addDone, texts } from "./editing.js";
import { call, change, state, tell } from "./state.js";

const SHORTEST_PAUSE_MS = 40;
const LONGEST_PAUSE_MS = 1000;
// A press waits this long for its release, so that the page sees no long press.
const CLICK_MS = 180;

/** Also tells of each Chooser, as a "chooser" event. */
export const canvas = document.createElement("canvas");

/** @type {Input[]} */
let queue = [];
let digest = "";
let pause = SHORTEST_PAUSE_MS;
let timer = 0;
let isDue = false;
let starts = 0;
let isFresh = false;
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/** Whether nothing has been done in the browser yet. */
export const isUntouched = () => isFresh && !state.broken;
export const touch = () => (isFresh = false);

/**
 * Calls the browser, after the calls before it. Never answers if the session ends meanwhile.
 * @param {string} name
 * @param {() => object} body
 * @returns {Promise<any>}
 */
export function inTurn(name, body) {
  const own = starts;
  const never = new Promise(() => {});
  const turn = lastTurn.then(() =>
    own === starts ? call(name, { ...body(), session: state.session }) : undefined);
  lastTurn = turn.catch(() => {});
  return turn.then((answer) => own === starts ? answer : never,
    (error) => own === starts ? Promise.reject(error) : never);
}

/** @param {Recording} recording */
function takeRecording({ steps, draft, problem, chooser, changes }) {
  if (steps.length > 0) {
    state.changes = [];
    addDone(steps.map(({ step }) => ({ text: step, outcome: {} })), steps[0].replaces);
  }
  const secret = steps.find((step) => step.secretName)?.secretName;
  if (secret) tell(`The password is kept as the secret ${secret}, and not in the test`);
  if (problem) tell(problem, "flaky");
  if (chooser) canvas.dispatchEvent(new CustomEvent("chooser", { detail: chooser }));
  if (changes.length > 0 || draft) state.changes = changes;
  state.draft = draft;
}

/** @param {string} png In base64. */
async function paint(png) {
  const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  picture.close();
}

/**
 * Sends what has been done, and shows what came of it.
 * @param {boolean} finish What is being typed becomes a step.
 */
export async function exchange(finish = false) {
  if (!state.session || state.broken) return;
  const record = state.usualMode === "record";
  try {
    const { picture, recording } = await inTurn("use", () => {
      isDue = false;
      return { inputs: queue.splice(0), record, finish, digest };
    });
    digest = picture.digest;
    takeRecording(recording);
    if (picture.png) await paint(picture.png);
    pause = picture.png ? SHORTEST_PAUSE_MS : Math.min(pause * 2, LONGEST_PAUSE_MS);
    change({ page: picture.page });
    if (queue.length === 0 && !document.hidden) exchangeIn(pause);
  } catch (error) {
    change({ broken: /** @type {Error} */ (error).message });
  }
}

/** @param {number} delayMs */
function exchangeIn(delayMs) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (isDue || state.running) return;
    isDue = true;
    exchange();
  }, delayMs);
}

/** @param {Input} input */
export function send(input) {
  if (state.running || !state.page || state.broken) return;
  const last = queue.at(-1);
  if (last?.kind !== input.kind || !["move", "wheel", "text"].includes(input.kind)) queue.push(input);
  else if (input.kind === "text") last.text += input.text ?? "";
  else {
    Object.assign(last, input, { across: (last.across ?? 0) + (input.across ?? 0),
      down: (last.down ?? 0) + (input.down ?? 0) });
  }
  if (input.kind !== "move" && input.kind !== "wheel") {
    touch();
    state.drifted ||= state.mode === "browse";
  }
  pause = SHORTEST_PAUSE_MS;
  exchangeIn(input.kind === "down" ? CLICK_MS : 0);
}

/** Leaves the session, and whatever still waits for it. */
export function abandon() {
  starts++;
  queue = [];
  digest = "";
  isDue = false;
  lastTurn = Promise.resolve();
  clearTimeout(timer);
  change({ session: 0, at: 0, drifted: false, broken: "", page: undefined, draft: undefined,
    changes: [], outline: undefined, popover: undefined });
}

/** Opens the test's target in a fresh browser, with its setup and sign-in. */
export async function start() {
  abandon();
  try {
    const { session } = await inTurn("start", () => ({ ...state.test, lines: [], steps: texts() }));
    isFresh = true;
    state.session = session;
    await exchange();
  } catch (error) {
    change({ broken: /** @type {Error} */ (error).message });
  }
}

document.addEventListener("visibilitychange", () => exchangeIn(0));
