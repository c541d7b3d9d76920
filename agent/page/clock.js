// The page's clock, which a test may set, stop and move on.

// A shorter timer is about to fire anyway.
const SHORTEST_SKIPPED_MS = 50;
const MOST_SKIPPED_TICKS = 100000;

const RealDate = Date;
/** @type {{ms: number, frozen: boolean} | undefined} The time if frozen, else how far it is ahead. */
let pageClock;
// How much time has been skipped in this document, and how much of the present skip is left.
let clockLeadMs = 0;
let skipLeftMs = 0;
/**
 * @type {Map<number, {due: number, delay: number, period: number, fire: () => void,
 *     realId: number}>}
 */
const waitingTimers = new Map();

function pageNow() {
  if (!pageClock) return RealDate.now();
  return Math.round(pageClock.ms + (pageClock.frozen ? 0 : RealDate.now()) - skipLeftMs);
}

function replaceClock() {
  window.Date = new Proxy(RealDate, {
    construct: (target, values, made) =>
      Reflect.construct(target, values.length > 0 ? values : [pageNow()], made),
    apply: () => new RealDate(pageNow()).toString(),
    get: (target, name) => name === "now" ? pageNow : Reflect.get(target, name),
  });
  RealDate.prototype.constructor = window.Date;
  performance.now = () => native.now() + clockLeadMs;
  const { prototype } = Intl.DateTimeFormat;
  const { formatToParts } = prototype;
  const getFormat = Object.getOwnPropertyDescriptor(prototype, "format")?.get;
  prototype.formatToParts = function (/** @type {Date | number} */ date = pageNow()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(prototype, "format", {
    get() {
      return (/** @type {Date | number} */ date = pageNow()) => getFormat?.call(this)(date);
    },
  });
  const instant = /** @type {any} */ (window).Temporal?.Instant;
  if (!instant) return;
  const { Now } = /** @type {any} */ (window).Temporal;
  Now.instant = () => instant.fromEpochMilliseconds(pageNow());
  Now.zonedDateTimeISO = (zone = Now.timeZoneId()) => Now.instant().toZonedDateTimeISO(zone);
  for (const part of ["Date", "Time", "DateTime"]) {
    Now[`plain${part}ISO`] = (/** @type {unknown} */ zone) =>
      Now.zonedDateTimeISO(zone)[`toPlain${part}`]();
  }
}

/** Lets a skip find the timers that the page set before it. */
function watchTimers() {
  const global = /** @type {any} */ (window);
  for (const name of ["setTimeout", "setInterval"]) {
    const schedule = global[name].bind(window);
    global[name] = (/** @type {unknown} */ callback, /** @type {unknown[]} */ ...rest) => {
      const delay = Number(rest[0]) || 0;
      if (typeof callback !== "function" || delay < SHORTEST_SKIPPED_MS || delay >= 2 ** 31) {
        return schedule(callback, ...rest);
      }
      const period = name === "setInterval" ? delay : 0;
      const timer = { due: native.now() + clockLeadMs + delay, delay, period, realId: 0, fire() {
        noteStir();
        timer.due = native.now() + clockLeadMs + period;
        if (period === 0) waitingTimers.delete(id);
        callback.apply(window, rest.slice(1));
      } };
      const id = timer.realId = schedule(timer.fire, delay);
      waitingTimers.set(id, timer);
      return id;
    };
    const clearName = name.replace("set", "clear");
    global[clearName] = (/** @type {number} */ id) => {
      native.clearTimeout(waitingTimers.get(id)?.realId ?? id);
      waitingTimers.delete(id);
    };
  }
}

/** @param {number} id */
function rearmTimer(id) {
  const timer = waitingTimers.get(id);
  if (!timer) return;
  native.clearTimeout(timer.realId);
  timer.realId = native.setTimeout(() => {
    try {
      timer.fire();
    } finally {
      rearmTimer(id);
    }
  }, timer.due - native.now() - clockLeadMs);
}

/** @param {number} lengthMs Each timer that is due within it fires, at its own time. */
async function skipTime(lengthMs) {
  skipLeftMs = lengthMs;
  for (let ticks = 0; ticks < MOST_SKIPPED_TICKS && waitingTimers.size > 0; ticks++) {
    const next = [...waitingTimers.values()].reduce((a, b) => b.due < a.due ? b : a);
    const aheadMs = Math.max(next.due - native.now() - clockLeadMs, 0);
    if (aheadMs > skipLeftMs) break;
    clockLeadMs += aheadMs;
    skipLeftMs -= aheadMs;
    native.clearTimeout(next.realId);
    try {
      next.fire();
    } catch (error) {
      reportError(error);
    }
    await undefined;
  }
  clockLeadMs += skipLeftMs;
  skipLeftMs = 0;
  for (const id of waitingTimers.keys()) rearmTimer(id);
}

/**
 * @param {{ms: number, frozen: boolean}} clock
 * @param {number} lengthMs How much of the change is time that passes.
 */
async function setClock(clock, lengthMs) {
  if (!pageClock) replaceClock();
  pageClock = clock;
  if (lengthMs > 0) await skipTime(lengthMs);
  return {};
}
