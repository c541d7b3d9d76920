// Tracks timers, animation frames and idle callbacks.

// Frameworks use timers shorter than this to schedule, so those repeat often before they poll.
const SCHEDULING_MS = 100;
// A clock that keeps to the second waits a little less each time. From here up, delays are alike.
const CLOCK_TICK_MS = 800;
// A timer of up to this long does not keep the page from settling, but may still answer.
const LONGEST_EXPECTED_TIMER_MS = 2000;
// A callback that takes this long, and asks to run again at once, is a slice of a larger job.
const SHORTEST_SLICE_MS = 3;

/** @typedef {"timer" | "frame" | "idle"} TimerKind */

/** @type {{callback: Function, site: string, began: number} | undefined} */
let runningTimer;

/**
 * @param {Function} callback
 * @param {TimerKind} kind
 * @param {number} delay
 */
function judgeTimer(callback, kind, delay) {
  if (isInsidePoll()) return { isPoll: true, site: "", finish() {} };
  const site = callback === runningTimer?.callback ? runningTimer.site
    : `timer ${Math.min(delay, CLOCK_TICK_MS)} ${new Error().stack}`;
  const { round, age, finish } = nextRound(site);
  const allowed = delay < SCHEDULING_MS ? 10 : site === runningTimer?.site ? 1 : 2;
  const isSlice = kind !== "frame" && delay <= 4 && runningTimer !== undefined &&
    native.now() - runningTimer.began >= SHORTEST_SLICE_MS;
  // A loop may be a short one, such as a progress bar, unless it has drawn since the page loaded.
  const outlasts = age + delay > (isSlice ? LONGEST_REQUEST_MS : LONGEST_TIMER_MS) ||
    (kind === "frame" && !hasActed);
  return { isPoll: round > allowed && outlasts && !isHandlingInput(), site, finish };
}

/**
 * @param {TimerKind} kind
 * @param {number} delay
 */
function beginTimer(kind, delay) {
  if (kind === "frame") return beginWork("a frame", LONGEST_TIMER_MS, 0);
  if (kind === "idle") return beginWork("an idle callback", LONGEST_EXPECTED_TIMER_MS);
  const what = `a ${delay} ms timer`;
  return delay > LONGEST_TIMER_MS ? expect(`${what} has not fired`, { outlivesAction: true })
    : beginWork(what, Infinity, delay);
}

/** @type {Map<string, () => void>} */
const timerEnds = new Map();
/** @type {Map<string, number>} The periods of the short intervals that the last action began. */
const quickIntervals = new Map();

/** @type {Map<string, () => boolean>} */
const countdowns = new Map();

/**
 * An interval that an action starts may be counting down, and stop by itself.
 * @param {string} key
 */
function expectCountdown(key) {
  const fulfil = expect("an interval is running");
  countdowns.set(key, fulfil);
  native.setTimeout(() => countdowns.delete(key) && fulfil(), LONGEST_EXPECTED_TIMER_MS);
}

/**
 * @param {"setTimeout" | "setInterval" | "requestAnimationFrame" | "requestIdleCallback"} name
 * @param {TimerKind} kind
 */
function trackScheduler(name, kind) {
  const global = /** @type {any} */ (window);
  const schedule = global[name].bind(window);
  global[name] = (/** @type {unknown} */ callback, /** @type {unknown[]} */ ...rest) => {
    if (typeof callback !== "function") {
      mayBeWoken = true;
      if (name === "setTimeout") expectDelay(Number(rest[0]) || 0);
      return schedule(callback, ...rest);
    }
    const delay = kind === "timer" ? Number(rest[0]) || 0 : 0;
    const repeating = name === "setInterval";
    if (delay > LONGEST_EXPECTED_TIMER_MS && !repeating && !isInsidePoll()) {
      return schedule(callback, ...rest);
    }
    const timer = judgeTimer(callback, kind, delay);
    // Some libraries make their one-shot timers from intervals, so a first tick counts.
    timer.isPoll ||= repeating &&
      (isHandlingInput() ? delay > LONGEST_EXPECTED_TIMER_MS : delay >= LONGEST_TIMER_MS);
    const end = timer.isPoll ? undefined : beginTimer(kind, delay);
    const id = schedule(/** @this {unknown} */ function (/** @type {unknown[]} */ ...values) {
      noteStir();
      timerEnds.delete(kind + id);
      end?.();
      timer.finish();
      if (timer.isPoll) continueAsPoll();
      timer.isPoll = true;
      runningTimer = { callback, site: timer.site, began: native.now() };
      try {
        callback.apply(this, values);
      } finally {
        runningTimer = undefined;
      }
    }, ...rest);
    if (end) timerEnds.set(kind + id, end);
    if (end && repeating && isHandlingInput()) expectCountdown(kind + id);
    if (end && repeating && delay <= SCHEDULING_MS) quickIntervals.set(kind + id, delay);
    return id;
  };
}

/**
 * @param {"clearTimeout" | "clearInterval" | "cancelAnimationFrame" | "cancelIdleCallback"} name
 * @param {TimerKind} kind
 */
function trackCanceller(name, kind) {
  const cancel = window[name].bind(window);
  /** @type {any} */ (window)[name] = (/** @type {number} */ id) => {
    timerEnds.get(kind + id)?.();
    timerEnds.delete(kind + id);
    quickIntervals.delete(kind + id);
    countdowns.get(kind + id)?.();
    cancel(id);
  };
}

/** @param {number} delay Of a timer that the browser keeps itself. */
function expectDelay(delay) {
  noteStir(delay);
  if (!(delay <= LONGEST_EXPECTED_TIMER_MS) || isInsidePoll()) return;
  const fulfil = expect(`a ${delay} ms timer has not fired`);
  native.setTimeout(fulfil, delay + SCHEDULING_MS / 4);
}

function trackTimers() {
  overhear(AbortSignal, "timeout", (_, [delay]) => expectDelay(Number(delay)));
  overhear(/** @type {any} */ (window).Scheduler?.prototype, "postTask",
    (_, [, options]) => options?.delay > 0 && expectDelay(options.delay));
  trackScheduler("setTimeout", "timer");
  trackScheduler("setInterval", "timer");
  trackScheduler("requestAnimationFrame", "frame");
  trackCanceller("clearTimeout", "timer");
  trackCanceller("clearInterval", "timer");
  trackCanceller("cancelAnimationFrame", "frame");
  if (!Object.hasOwn(window, "requestIdleCallback")) return;
  trackScheduler("requestIdleCallback", "idle");
  trackCanceller("cancelIdleCallback", "idle");
}
