// Tracks what the last action set going: short timers, animation frames and requests.
// Work that keeps repeating by itself is a poll. Neither it nor its usual requests count.

const LONGEST_TIMER_MS = 1000;
// A request that takes longer is taken for a long poll.
const LONGEST_REQUEST_MS = 8000;
// Frameworks use timers shorter than this to schedule, so those repeat often before they poll.
const SCHEDULING_MS = 100;
// A clock that keeps to the second waits a little less each time. From here up, delays are alike.
const CLOCK_TICK_MS = 800;
// How many promise callbacks deep a poll's own continuation is followed.
const CONTINUATION_DEPTH = 30;

/** @typedef {{rounds: number, since: number, lastEnd: number}} Repeats */

/** @type {Set<{what: string}>} */
const pendingWork = new Set();
/** @type {Set<() => void>} */
const workListeners = new Set();
/** @type {Map<string, Repeats>} By call site. */
const repeatsBySite = new Map();
/** @type {Set<string>} */
const requestKinds = new Set();
/** @type {WeakSet<object>} Requests and responses that belong to a poll. */
const polled = new WeakSet();
/** @type {{callback: Function, site: string} | undefined} */
let runningTimer;
let pollDepth = 0;
let hasActed = false;
let lastWorkEnded = 0;

function isHandlingInput() {
  const { event } = window;
  return event instanceof UIEvent || /^(submit|change|input)$/.test(event?.type ?? "");
}

function isInsidePoll() {
  return pollDepth > 0 || polled.has(window.event?.target ?? window);
}

/** What runs now, and in the promise callbacks that follow it, belongs to a poll. */
function continueAsPoll() {
  const descend = () => {
    if (--pollDepth > 0) native.queueMicrotask(descend);
  };
  if (pollDepth === 0) native.queueMicrotask(descend);
  pollDepth = CONTINUATION_DEPTH;
}

/** A timer that has long been repeating goes on being a poll; all else gets a fresh start. */
function forgetShortRepeats() {
  hasActed = true;
  for (const [site, { rounds, since, lastEnd }] of repeatsBySite) {
    const lasting = rounds > 2 && lastEnd - since > LONGEST_TIMER_MS &&
      native.now() - lastEnd < LONGEST_TIMER_MS * 1.5;
    if (!lasting || !site.startsWith("timer")) repeatsBySite.delete(site);
  }
}

/**
 * Only work that starts after the last of its kind has ended is a new round, so neither a burst
 * nor a debounce is taken for a poll.
 * @param {string} site
 */
function nextRound(site) {
  const repeats = repeatsBySite.get(site) ?? { rounds: 0, since: native.now(), lastEnd: 0 };
  const round = repeats.rounds + 1;
  const finish = () => repeatsBySite.set(site,
    Object.assign(repeats, { rounds: Math.max(repeats.rounds, round), lastEnd: native.now() }));
  return { round, age: native.now() - repeats.since, finish };
}

/**
 * @param {string} what
 * @param {number} limitMs After this long it no longer counts.
 * @returns {() => boolean} Ends the work, and tells whether it still counted.
 */
function beginWork(what, limitMs) {
  const work = { what };
  pendingWork.add(work);
  const timer = limitMs < Infinity ? native.setTimeout(end, limitMs) : undefined;
  function end() {
    native.clearTimeout(timer);
    if (!pendingWork.delete(work)) return false;
    lastWorkEnded = native.now();
    for (const listener of workListeners) listener();
    return true;
  }
  return end;
}

/**
 * @param {Function} callback
 * @param {"timer" | "frame"} kind
 * @param {number} delay
 */
function judgeTimer(callback, kind, delay) {
  if (isInsidePoll()) return { isPoll: true, site: "", finish() {} };
  const site = callback === runningTimer?.callback ? runningTimer.site
    : `timer ${Math.min(delay, CLOCK_TICK_MS)} ${new Error().stack}`;
  const { round, age, finish } = nextRound(site);
  const allowed = delay < SCHEDULING_MS ? 10 : site === runningTimer?.site ? 1 : 2;
  // A loop may be a short one, such as a progress bar, unless it has drawn since the page loaded.
  const outlasts = age + delay > LONGEST_TIMER_MS || (kind === "frame" && !hasActed);
  return { isPoll: round > allowed && outlasts && !isHandlingInput(), site, finish };
}

/** @type {Map<string, () => void>} */
const timerEnds = new Map();

/**
 * @param {"setTimeout" | "setInterval" | "requestAnimationFrame"} name
 * @param {"timer" | "frame"} kind
 */
function trackScheduler(name, kind) {
  const global = /** @type {any} */ (window);
  const schedule = global[name].bind(window);
  global[name] = (/** @type {unknown} */ callback, /** @type {unknown[]} */ ...rest) => {
    if (typeof callback !== "function") return schedule(callback, ...rest);
    const delay = kind === "timer" ? Number(rest[0]) || 0 : 0;
    const repeating = name === "setInterval";
    if (delay > LONGEST_TIMER_MS && !repeating && !isInsidePoll()) {
      return schedule(callback, ...rest);
    }
    const timer = judgeTimer(callback, kind, delay);
    // Some libraries make their one-shot timers from intervals, so a first tick counts.
    timer.isPoll ||= repeating && delay >= LONGEST_TIMER_MS + Number(isHandlingInput());
    const end = timer.isPoll ? undefined : kind === "timer"
      ? beginWork(`a ${delay} ms timer`, Infinity) : beginWork("a frame", LONGEST_TIMER_MS);
    const id = schedule(/** @this {unknown} */ function (/** @type {unknown[]} */ ...values) {
      timerEnds.delete(kind + id);
      end?.();
      timer.finish();
      if (timer.isPoll) continueAsPoll();
      timer.isPoll = true;
      runningTimer = { callback, site: timer.site };
      try {
        callback.apply(this, values);
      } finally {
        runningTimer = undefined;
      }
    }, ...rest);
    if (end) timerEnds.set(kind + id, end);
    return id;
  };
}

/**
 * @param {"clearTimeout" | "clearInterval" | "cancelAnimationFrame"} name
 * @param {"timer" | "frame"} kind
 */
function trackCanceller(name, kind) {
  const cancel = window[name].bind(window);
  /** @type {any} */ (window)[name] = (/** @type {number} */ id) => {
    timerEnds.get(kind + id)?.();
    timerEnds.delete(kind + id);
    cancel(id);
  };
}

/**
 * @param {string} method
 * @param {unknown} url
 * @param {unknown} body
 * @returns {() => boolean} Ends the request, and tells whether it was a poll.
 */
function beginRequest(method, url, body) {
  // A loop may only have been waiting for something, so a request of a new kind always counts.
  const kind = `${method} ${String(url).replace(/\?.*|\d+/g, "")}`;
  if (requestKinds.has(kind) && isInsidePoll()) return () => true;
  requestKinds.add(kind);
  const { stack } = new Error();
  const sent = typeof body === "string" ? body.slice(0, 500) : "";
  const same = nextRound(`${method} ${url} ${sent} ${stack}`.replace(/\d{10,}/g, ""));
  // A poll may carry a cursor, but so does a finite walk through pages: that gets more time.
  const alike = nextRound(`${kind} ${stack}`);
  const isPoll = !isHandlingInput() && ((same.round > 2 && same.age > LONGEST_TIMER_MS) ||
    (alike.round > 3 && alike.age > LONGEST_REQUEST_MS * 0.75));
  const end = isPoll ? undefined : beginWork(`the request ${method} ${url}`, LONGEST_REQUEST_MS);
  return () => {
    same.finish();
    alike.finish();
    return !end?.();
  };
}

function trackFetch() {
  const { fetch } = window;
  window.fetch = (input, init) => {
    const request = input instanceof Request ? input : { method: "GET", url: input };
    const end = beginRequest(init?.method ?? request.method, request.url, init?.body);
    return fetch(input, init).then((response) => {
      if (end()) {
        polled.add(response);
        continueAsPoll();
      }
      return response;
    }, (error) => {
      if (end()) continueAsPoll();
      throw error;
    });
  };
  // Reading a whole body is part of the request; reading it as a stream is not.
  for (const name of /** @type {const} */ (["json", "text", "blob", "arrayBuffer", "formData"])) {
    const read = /** @type {() => Promise<any>} */ (Response.prototype[name]);
    Response.prototype[name] = function () {
      const end = polled.has(this) ? undefined
        : beginWork(`the answer from ${this.url}`, LONGEST_REQUEST_MS);
      return read.call(this).finally(() => end?.() || continueAsPoll());
    };
  }
}

function trackXhr() {
  /** @type {WeakMap<XMLHttpRequest, {method: string, url: unknown, end?: () => boolean}>} */
  const opened = new WeakMap();
  const { open, send } = XMLHttpRequest.prototype;
  /** @this {XMLHttpRequest} */
  function noteEnd() {
    const request = opened.get(this);
    if (this.readyState !== XMLHttpRequest.DONE || !request?.end) return;
    if (request.end()) polled.add(this);
    else polled.delete(this);
    request.end = undefined;
  }
  XMLHttpRequest.prototype.open = function (/** @type {any[]} */ ...values) {
    // Opening it again drops the earlier request without an event.
    opened.get(this)?.end?.();
    opened.set(this, { method: values[0], url: values[1] });
    this.addEventListener("readystatechange", noteEnd, true);
    open.apply(this, /** @type {any} */ (values));
  };
  /** @type {typeof send} */
  XMLHttpRequest.prototype.send = function (body) {
    const request = opened.get(this);
    if (request) request.end ??= beginRequest(request.method, request.url, body);
    try {
      send.call(this, body);
    } catch (error) {
      request?.end?.();
      throw error;
    }
  };
}

/** The browser answers these a little later, with no timer or request to show for it. */
function trackBrowserReplies() {
  for (const name of /** @type {const} */ (["back", "forward", "go"])) {
    const traverse = History.prototype[name];
    History.prototype[name] = function (/** @type {any[]} */ ...values) {
      addEventListener("popstate", beginWork("a move through history", 500), { once: true });
      traverse.apply(this, /** @type {[]} */ (values));
    };
  }
  const { observe } = IntersectionObserver.prototype;
  let awaited = false;
  /** @type {typeof observe} */
  IntersectionObserver.prototype.observe = function (element) {
    observe.call(this, element);
    if (awaited || isInsidePoll()) return;
    awaited = true;
    const end = beginWork("a frame", LONGEST_TIMER_MS);
    nextPaint().then(end).then(() => (awaited = false));
  };
}

function trackWork() {
  trackScheduler("setTimeout", "timer");
  trackScheduler("setInterval", "timer");
  trackScheduler("requestAnimationFrame", "frame");
  trackCanceller("clearTimeout", "timer");
  trackCanceller("clearInterval", "timer");
  trackCanceller("cancelAnimationFrame", "frame");
  trackFetch();
  trackXhr();
  trackBrowserReplies();
}
