// For WebKit, whose protocol has no events. The console goes to the browser's journal at once; what
// belongs to a frame is kept until the driver asks.

const MOST_RELAYED = 20000;
const SAME_MOMENT_MS = 100;

/** @type {object[]} */
const relayed = [];
/** @type {Document | undefined} The one that the driver knows of. */
let relayedDocument;
/** @type {{postMessage(text: string): void} | undefined} */
let journal;
let journalled = 0;
// When the focus last came here, by a clock that all frames share.
let focusedAt = 0;

/** @param {object} message */
function relay(message) {
  if (relayed.length < MOST_RELAYED) relayed.push(message);
}

/** @param {object} event */
function writeJournal(event) {
  if (journalled++ < MOST_RELAYED) journal?.postMessage(native.stringify(event));
}

/** @param {unknown} value */
function describeLogged(value) {
  try {
    const isData = typeof value === "object" && !(value instanceof Error);
    return isData ? native.stringify(value) : String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

function relayConsole() {
  /** @type {(level: string, values: unknown[]) => void} */
  const log = (level, values) => writeJournal({ level, text: values.map(describeLogged).join(" ") });
  for (const name of /** @type {const} */ (["log", "info", "warn", "error", "debug"])) {
    console[name] = (...values) => log(name === "warn" ? "warning" : name, values);
  }
  console.assert = (holds, ...values) => holds || log("error", ["Assertion failed:", ...values]);
  addEventListener("error", ({ message, filename, lineno }) =>
    writeJournal({ level: "error", text: `Uncaught ${message}`, url: filename, line: lineno - 1 }));
  addEventListener("unhandledrejection", ({ reason }) =>
    log("error", ["Uncaught (in promise)", reason]));
}

/** A file field need not be in the document, where its click could be heard. */
function relayChoosers() {
  /** @param {Event} event */
  const noteClick = (event) => {
    const [field] = event.composedPath();
    if (!(field instanceof HTMLInputElement) || field.type !== "file") return;
    if (!event.defaultPrevented) relay({ chooser: field, many: field.multiple });
    event.preventDefault();
  };
  addEventListener("click", noteClick);
  const { click } = HTMLElement.prototype;
  HTMLInputElement.prototype.click = function () {
    if (this.type === "file" && !this.isConnected) {
      this.hidden = true;
      document.documentElement.append(this);
    }
    this.addEventListener("click", noteClick);
    click.call(this);
  };
}

/** A driven WebKit leaves a page without showing its question. */
function relayLeaveQuestions() {
  /** @type {BeforeUnloadEvent | undefined} */
  let leaving;
  addEventListener("beforeunload", (event) => (leaving = event, undefined));
  addEventListener("pagehide", () => {
    const asked = leaving?.defaultPrevented || leaving?.returnValue;
    if (asked && navigator.userActivation.hasBeenActive) writeJournal({ asked: true });
  });
}

/**
 * When the driver enters another frame, the field here loses the focus just before the window does.
 * @returns {() => void} Gives it back to both.
 */
function watchFocus() {
  const focusWindow = /** @type {any} */ (window).focus.bind(window);
  /** @type {{element?: HTMLElement, at?: number, withWindow?: boolean}} */
  let lost = {};
  for (const type of ["focusin", "mousedown"]) {
    addEventListener(type, ({ isTrusted, timeStamp }) => {
      if (isTrusted) [focusedAt, lost] = [performance.timeOrigin + timeStamp, {}];
    }, true);
  }
  addEventListener("blur", (event) => {
    const element = /** @type {HTMLElement} */ (event.composedPath()[0]);
    if (event.target !== window) lost = { element, at: event.timeStamp };
    else lost.withWindow ??= event.timeStamp - Number(lost.at) < SAME_MOMENT_MS;
  }, true);
  return () => {
    const { element, withWindow } = lost;
    focusWindow();
    if (withWindow) element?.focus({ preventScroll: true });
  };
}

function startRelay() {
  const global = /** @type {any} */ (window);
  if (global.__agentQaNews) return {};
  global.__agentQaTell = (/** @type {string} */ told) => relay({ told });
  global.__agentQaNews = takeNews;
  // A page that found this would think that it was inside an app.
  journal = global.webkit?.messageHandlers.agentQa;
  delete global.webkit;
  global.__agentQaRegainFocus = watchFocus();
  relayConsole();
  relayChoosers();
  relayLeaveQuestions();
  imitateDrags();
  watchDepartures();
  return {};
}

/**
 * Gives nothing in a document that is new to the driver.
 * @param {boolean} [adopting]
 */
function takeNews(adopting) {
  if (adopting) relayedDocument = document;
  if (relayedDocument !== document) return undefined;
  const { URL: url, title, readyState: state } = document;
  return { url, title, state, focusedAt, messages: adopting ? [] : relayed.splice(0) };
}
