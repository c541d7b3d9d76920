// What Studio knows, and the way to its server.

export const state = {
  /** @type {Project} */
  project: { name: "", tests: [], suites: [], terms: [], targets: [], phrases: [], start: {} },
  filter: "",
  /** @type {Draft | undefined} */
  test: undefined,
  /** How many steps the browser has been through. New ones go here. */
  at: 0,
  /** The page may not be as those steps would leave it. */
  drifted: false,
  /** The ends of the selected steps, of which the second has the focus. */
  selected: /** @type {number[]} */ ([]),
  editing: -1,
  running: false,
  /** @type {Mode} */
  mode: "browse",
  /** @type {Mode} What pointing returns to. */
  usualMode: "browse",

  session: 0,
  /** Why there is no browser. */
  broken: "",
  /** @type {PageFacts | undefined} */
  page: undefined,
  /** @type {Proposal | undefined} */
  draft: undefined,
  /** @type {Proposal[]} */
  changes: [],
  /** @type {{box: Rect, label?: string} | undefined} */
  outline: undefined,
  /** @type {Popover | undefined} */
  popover: undefined,
  /** @type {{text: string, tone: string} | undefined} */
  notice: undefined,
};

/** @type {(() => void)[]} */
const painters = [];

/** @param {() => void} paint */
export const onDraw = (paint) => painters.push(paint);
export const draw = () => painters.forEach((paint) => paint());

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes);
  draw();
}

const NOTICE_MS = 7000;

/**
 * @param {string} message
 * @param {"passed" | "flaky" | "failed"} tone
 */
export function tell(message, tone = "passed") {
  const notice = { text: asSentence(message), tone };
  change({ notice });
  setTimeout(() => state.notice === notice && change({ notice: undefined }), NOTICE_MS);
}

/** @param {string} message An error's, which may begin with a path. */
export const asSentence = (message) =>
  message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1))
    .replace(/[^.?!]$/, "$&.");

/**
 * Wraps a handler, so that its failure is shown.
 * @template {unknown[]} T
 * @param {(...values: T) => unknown} work
 */
export const reporting = (work) => async (/** @type {T} */ ...values) => {
  try {
    await work(...values);
  } catch (error) {
    tell(/** @type {Error} */ (error).message, "failed");
  }
};

export class Conflict extends Error {}

// The key leaves the address bar, and outlives a reload.
if (location.hash.length > 1) sessionStorage.setItem("key", location.hash.slice(1));
history.replaceState(null, "", "/");
addEventListener("hashchange", () => location.reload());

/**
 * @param {string} name
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function call(name, body = {}) {
  const headers = { "Studio-Key": sessionStorage.getItem("key") ?? "" };
  const response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(body) })
    .catch(() => Promise.reject(new Error("Studio has stopped. Start it again with agent-qa studio")));
  const answer = await response.json();
  if (!response.ok) throw new (response.status === 409 ? Conflict : Error)(answer.error);
  return answer;
}

export async function loadProject() {
  change({ project: await call("project") });
}
