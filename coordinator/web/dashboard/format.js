// Numbers and times, as people read them.

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1000) return `${Math.max(Math.round(ms), 0)}ms`;
  if (ms < 59950) return `${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s`
    : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** @param {number} ms */
export const dateTime = (ms) =>
  new Date(ms).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} ms */
export function ago(ms) {
  const minutes = Math.floor((Date.now() - ms) / 60000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return minutes < 7 * 24 * 60 ? `${plural(Math.floor(minutes / 24 / 60), "day")} ago`
    : new Date(ms).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @param {number} value */
export const compact = (value) =>
  value.toLocaleString("en", { notation: "compact", maximumFractionDigits: 1 });

/**
 * Never rounds a little up to all, or down to none.
 * @param {number} share From 0 to 1.
 */
export function percent(share) {
  const tenths = Math.round(share * 1000);
  return `${(share > 0 && share < 1 ? Math.min(Math.max(tenths, 1), 999) : tenths) / 10}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} word Such as "built_in". */
export const label = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", "-");

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} amount
 */
export const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);

/**
 * Without its wait in the queue.
 * @param {Run} run
 */
export const timeRunning = ({ startedMs, finishedMs }) =>
  startedMs ? duration((finishedMs || Date.now()) - startedMs) : "–";
