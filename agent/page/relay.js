// Stands in for a browser's events, for a protocol that has none: it keeps what happens until the
// driver asks. Such a driver can inject this script only after the page's own have begun.

// What a page began before this script came cannot be seen, so it must be still for this long.
const STILLNESS_MS = 500;
const LONGEST_START_MS = 5000;
const MOST_MESSAGES = 20000;
const LEFT_BEHIND = "agent-qa messages";

/** @type {object[]} */
const relayed = [];
/** @type {Document | undefined} */
let relayedDocument;

/** @param {object} message */
function relay(message) {
  if (relayed.length < MOST_MESSAGES) relayed.push(message);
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
  for (const name of /** @type {const} */ (["log", "info", "warn", "error", "debug"])) {
    const write = console[name];
    console[name] = (...values) => {
      relay({ level: name === "warn" ? "warning" : name, text: values.map(describeLogged).join(" ") });
      write.apply(console, values);
    };
  }
  addEventListener("error", ({ message, filename, lineno }) =>
    relay({ level: "error", text: `Uncaught ${message}`, url: filename, line: lineno - 1 }));
  addEventListener("unhandledrejection", ({ reason }) =>
    relay({ level: "error", text: `Uncaught (in promise) ${describeLogged(reason)}` }));
}

/**
 * @param {string} kind
 * @param {string} method
 * @param {unknown} address
 * @returns {(status: number, problem?: string) => void} Ends it.
 */
function relayRequest(kind, method, address) {
  const request = String(Math.random());
  const url = URL.parse(String(address), document.baseURI)?.href ?? "";
  relay({ request, kind, method: method.toUpperCase(), url });
  return (status, problem = "") => relay({ request, status, problem });
}

function relayRequests() {
  const { fetch } = window;
  window.fetch = (input, init) => {
    const request = input instanceof Request ? input : { method: "GET", url: input };
    const end = relayRequest("fetch", init?.method ?? request.method, request.url);
    return fetch(input, init).then((response) => (end(response.status), response), (error) => {
      end(0, String(error));
      throw error;
    });
  };
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (/** @type {any[]} */ ...values) {
    this.addEventListener("loadstart", () => {
      const end = relayRequest("xhr", values[0], values[1]);
      this.addEventListener("loadend", () => end(this.status, this.status ? "" : "no answer"),
        { once: true });
    }, { once: true });
    open.apply(this, /** @type {any} */ (values));
  };
  // Of any other request, only the address is known.
  const since = native.now();
  new PerformanceObserver((list) => {
    for (const entry of /** @type {PerformanceResourceTiming[]} */ (list.getEntries())) {
      const wrapped = /^(fetch|xmlhttprequest)$/.test(entry.initiatorType);
      if (!wrapped || entry.startTime < since) relayRequest("other", "GET", entry.name)(0);
    }
  }).observe({ type: "resource", buffered: true });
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

/** What the driver has not taken waits for the origin's next document. */
function carryMessagesOver() {
  if (window !== top) return;
  try {
    const storage = sessionStorage;
    relayed.push(...JSON.parse(storage.getItem(LEFT_BEHIND) ?? "[]"));
    storage.removeItem(LEFT_BEHIND);
    addEventListener("pagehide", () => {
      const logged = relayed.filter((message) => "level" in message || "request" in message);
      if (logged.length > 0) storage.setItem(LEFT_BEHIND, native.stringify(logged));
    });
  } catch {
    // This origin has no storage.
  }
}

async function awaitStillness() {
  const end = beginWork("the page's start", LONGEST_START_MS);
  const progress = () => changeCount + performance.getEntriesByType("resource").length;
  const mayWork = () => isParsing() || document.querySelector("script, [onload]");
  const started = native.now();
  for (let seen = progress(), since = started; mayWork() && since < started + LONGEST_START_MS;) {
    await pause(25);
    if (seen !== progress() || isParsing()) [seen, since] = [progress(), native.now()];
    if (native.now() - since >= STILLNESS_MS) break;
  }
  end();
}

function startRelay() {
  if (!relayedDocument) {
    /** @type {any} */ (window).__agentQaTell = (/** @type {string} */ told) => relay({ told });
    /** @type {any} */ (window).__agentQaNews = takeNews;
    carryMessagesOver();
    relayConsole();
    relayRequests();
    relayChoosers();
    watchDepartures();
  }
  relayedDocument = document;
  if (callbacksRun) awaitStillness();
  return {};
}

/** Gives nothing in a document for which the relay has not been started. */
function takeNews() {
  if (relayedDocument !== document) return undefined;
  const { URL: url, title, readyState: state } = document;
  return { url, title, state, messages: relayed.splice(0) };
}
