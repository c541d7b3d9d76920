// The work that the last action set going, which keeps the page from settling.
// Work that keeps repeating by itself is a poll. Neither it nor its usual requests count.

const LONGEST_TIMER_MS = 1000;
// Work that takes longer no longer keeps the page from settling.
const LONGEST_REQUEST_MS = 8000;
// How many promise callbacks deep a poll's own continuation is followed.
const CONTINUATION_DEPTH = 30;

/** @typedef {{rounds: number, since: number, lastEnd: number}} Repeats */

/** @type {Set<{what: string, delay: number, action: number}>} */
const pendingWork = new Set();
/** @type {Set<() => void>} */
const workListeners = new Set();
/** @type {Map<string, Repeats>} By call site. */
const repeatsBySite = new Map();
/** @type {WeakSet<object>} Requests and responses that belong to a poll. */
const polled = new WeakSet();
let pollDepth = 0;
let hasActed = false;
let actionCount = 0;
// The shortest delay of any work that the last action started.
let soonestDelay = Infinity;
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
  actionCount++;
  soonestDelay = Infinity;
  quickIntervals.clear();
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
 * @param {number} [delay] How soon it is due, if that is known.
 * @returns {() => boolean} Ends the work, and tells whether it still counted.
 */
function beginWork(what, limitMs, delay = Infinity) {
  const work = { what, delay, action: actionCount };
  soonestDelay = Math.min(soonestDelay, delay);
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
    reactsToScrolling = true;
    if (awaited || isInsidePoll()) return;
    awaited = true;
    const end = beginWork("a frame", LONGEST_TIMER_MS);
    nextPaint().then(end).then(() => (awaited = false));
  };
}

function trackWork() {
  trackTimers();
  trackFetch();
  trackXhr();
  trackStreams();
  trackSlices();
  trackChannels();
  trackJobs();
  trackErrands();
  trackBrowserReplies();
}
