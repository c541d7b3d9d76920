// Tracks what the last action set going: short timers, frames, requests and animations.
// Work that repeats by itself is a poll, and does not count.

const LONGEST_TIMER_MS = 1000;
// A request that takes longer is taken for a long poll.
const LONGEST_REQUEST_MS = 8000;
const REPEATS_ALLOWED = 2;

/** @type {Set<{what: string}>} */
const pendingWork = new Set();
/** @type {Map<string, number>} How often each call site has run since the last action. */
const startCounts = new Map();
/** @type {Set<string>} */
const knownPolls = new Set();
/** @type {Set<string>} */
const longPolls = new Set();
/** @type {Set<() => void>} */
const workListeners = new Set();
let insidePoll = false;

function isHandlingInput() {
  return window.event instanceof UIEvent || /^(submit|change|input)$/.test(window.event?.type ?? "");
}

/**
 * @param {string} what
 * @param {boolean} isRequest
 * @returns {{counts: boolean, site: string, end: (cancelled?: boolean) => void}}
 */
function beginWork(what, isRequest) {
  const site = insidePoll ? "" : `${what.replace(/\d{6,}/g, "")} ${new Error().stack}`;
  const count = (startCounts.get(site) ?? 0) + 1;
  // A request that has polled before may be a refresh that this action caused.
  const allowed = knownPolls.has(site) ? Number(isRequest) : REPEATS_ALLOWED;
  const counts = !insidePoll && !longPolls.has(site) && (count <= allowed || isHandlingInput());
  const work = { what };
  if (counts) pendingWork.add(work);
  let ended = false;
  const end = (cancelled = false) => {
    if (ended) return;
    ended = true;
    // Only finished work counts as a round, so a burst or a debounce is not taken for a poll.
    if (!cancelled && site) startCounts.set(site, Math.max(startCounts.get(site) ?? 0, count));
    if (!cancelled && count > REPEATS_ALLOWED && site) knownPolls.add(site);
    if (pendingWork.delete(work)) for (const listener of workListeners) listener();
  };
  return { counts, site, end };
}

/**
 * @param {Function} callback
 * @param {boolean} asPoll
 * @param {() => void} [after]
 */
function wrapCallback(callback, asPoll, after) {
  return /** @this {unknown} */ function (/** @type {unknown[]} */ ...values) {
    const before = insidePoll;
    insidePoll = asPoll;
    try {
      return callback.apply(this, values);
    } finally {
      insidePoll = before;
      after?.();
    }
  };
}

/**
 * @param {"setTimeout" | "requestAnimationFrame"} start
 * @param {("clearTimeout" | "clearInterval" | "cancelAnimationFrame")[]} stops
 */
function trackScheduler(start, stops) {
  const global = /** @type {any} */ (window);
  const schedule = global[start].bind(window);
  /** @type {Map<number, (cancelled: boolean) => void>} */
  const ends = new Map();
  global[start] = (/** @type {unknown} */ callback, /** @type {unknown[]} */ ...rest) => {
    if (typeof callback !== "function") return schedule(callback, ...rest);
    const delay = start === "setTimeout" ? Number(rest[0]) || 0 : 0;
    if (delay > LONGEST_TIMER_MS) return schedule(callback, ...rest);
    const work = beginWork(start === "setTimeout" ? `a ${delay} ms timer` : "a frame", false);
    const id = schedule(wrapCallback(callback, !work.counts, () => {
      ends.delete(id);
      work.end();
    }), ...rest);
    ends.set(id, work.end);
    return id;
  };
  for (const name of stops) {
    const stop = global[name].bind(window);
    global[name] = (/** @type {number} */ id) => {
      ends.get(id)?.(true);
      ends.delete(id);
      stop(id);
    };
  }
}

/**
 * @param {string} method
 * @param {unknown} url
 * @returns {() => void}
 */
function beginRequest(method, url) {
  const work = beginWork(`the request ${method} ${url}`, true);
  const timer = native.setTimeout(() => {
    longPolls.add(work.site);
    work.end();
  }, LONGEST_REQUEST_MS);
  return () => {
    native.clearTimeout(timer);
    work.end();
  };
}

function trackRequests() {
  const { fetch } = window;
  window.fetch = (input, init) => {
    const request = input instanceof Request ? input : { method: "GET", url: input };
    const end = beginRequest(init?.method ?? request.method, request.url);
    return fetch(input, init).finally(end);
  };
  // Reading a whole body is part of the request; reading it as a stream is not.
  for (const name of /** @type {const} */ (["json", "text", "blob", "arrayBuffer", "formData"])) {
    const read = /** @type {() => Promise<any>} */ (Response.prototype[name]);
    Response.prototype[name] = function () {
      return read.call(this).finally(beginRequest("for", this.url));
    };
  }

  /** @type {WeakMap<XMLHttpRequest, [string, unknown]>} */
  const opened = new WeakMap();
  const { open, send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (/** @type {any[]} */ ...values) {
    opened.set(this, [values[0], values[1]]);
    open.apply(this, /** @type {any} */ (values));
  };
  XMLHttpRequest.prototype.send = function (body) {
    const end = beginRequest(...(opened.get(this) ?? ["GET", ""]));
    this.addEventListener("loadend", end, { once: true });
    try {
      send.call(this, body);
    } catch (error) {
      end();
      throw error;
    }
  };
}

function trackWork() {
  trackScheduler("setTimeout", ["clearTimeout", "clearInterval"]);
  trackScheduler("requestAnimationFrame", ["cancelAnimationFrame"]);
  const repeat = window.setInterval.bind(window);
  window.setInterval = (callback, ...rest) =>
    repeat(typeof callback === "function" ? wrapCallback(callback, true) : callback, ...rest);
  trackRequests();
}

/** @param {Animation} animation */
function changesWhatIsShown(animation) {
  const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
  const shape = /opacity|transform|translate|scale|height|width|top|left|right|bottom|visibility/i;
  return animation.playState === "running" && effect !== null &&
    Number(effect.getComputedTiming().endTime) <= LONGEST_TIMER_MS &&
    effect.getKeyframes().some((frame) =>
      Object.keys(frame).some((property) => shape.test(property) && !/color/i.test(property)));
}

function describePending() {
  const [work] = pendingWork;
  if (work) return `${work.what} has not finished`;
  if (document.readyState === "loading") return "the page is loading";
  const animating = isScriptAnimating() ||
    observedRoots().some((root) => root.getAnimations().some(changesWhatIsShown));
  return animating ? "an animation is running" : "";
}

/** Lets queued tasks run, such as a framework's render. */
function yieldToPage() {
  return new native.Promise((resolve) => {
    const channel = new native.MessageChannel();
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });
}

/**
 * @param {Set<() => void>} listeners
 * @param {number} timeoutMs
 * @returns {Promise<void>}
 */
function nextSignal(listeners, timeoutMs) {
  return new native.Promise((resolve) => {
    const timer = native.setTimeout(wake, timeoutMs);
    function wake() {
      listeners.delete(wake);
      native.clearTimeout(timer);
      resolve();
    }
    listeners.add(wake);
  });
}

/**
 * @param {number} timeoutMs
 * @returns {Promise<string>} What is still pending, if anything.
 */
async function settle(timeoutMs) {
  const deadline = native.now() + timeoutMs;
  for (;;) {
    // Again while the page changes, since a render often schedules another.
    for (let turns = 0, seen = -1; seen !== changeCount && turns < 10; turns++) {
      seen = changeCount;
      await yieldToPage();
      await yieldToPage();
    }
    const pending = describePending();
    if (!pending || native.now() >= deadline) return pending;
    await nextSignal(workListeners, 16);
  }
}
