// Skips the time in which the page would only draw a CSS transition, frame after frame.

// The frames that follow a skip take about this long.
const SHORTEST_SKIP_MS = 50;
// A library that times a transition itself may allow it this much more.
const TIMER_ALLOWANCE_MS = 50;

/**
 * An animation of words plays out, since it may show some that its last frame does not.
 * @param {Animation} animation
 */
function isSkippable(animation) {
  const isWordless = (/** @type {Element} */ target) => !target.textContent?.trim() &&
    !target.matches("slot, iframe, :has(slot, iframe)") && !shadowRootOf(target);
  return animation.playState === "running" && animation.playbackRate === 1 &&
    ("transitionProperty" in animation ||
      ("animationName" in animation && lengthOf(animation) <= LONGEST_TIMER_MS &&
        targetOf(animation).every(isWordless)));
}

/** @param {Animation} animation */
function lengthOf(animation) {
  return Number(animation.effect?.getComputedTiming().endTime);
}

/**
 * Many libraries do not listen for a transition's end, but set a timer of the same length.
 * @param {Animation[]} animations
 * @returns {number[] | undefined} The IDs of those timers; nothing if other work is pending too.
 */
function timersOfAnimations(animations) {
  const lengths = animations.map(lengthOf);
  const ids = [...waitingTimers].filter(([id, { delay, period }]) => period === 0 &&
    timerEnds.has(`timer${id}`) && delay <= LONGEST_TIMER_MS &&
    lengths.some((length) => delay > length - 1 && delay <= length + TIMER_ALLOWANCE_MS));
  return ids.length === pendingWork.size ? ids.map(([id]) => id) : undefined;
}

/**
 * Moves every transition on, with its timer, until the first awaited one ends. So they end in their
 * order.
 * @param {Animation[]} awaited With their timers, all that the page is still doing.
 * @returns {Promise<number>} The time skipped.
 */
async function skipTransitions(awaited) {
  if (awaited.length === 0 || !awaited.every(isSkippable)) return 0;
  const skippable = allAnimations().filter(isSkippable);
  const ids = timersOfAnimations(skippable);
  if (!ids) return 0;
  const timers = ids.flatMap((id) => waitingTimers.get(id) ?? []);
  const skip = [...awaited.map((each) => lengthOf(each) - Number(each.currentTime)),
    ...timers.map(({ due }) => due - clockLeadMs - native.now())]
    .reduce((least, left) => Math.min(least, left));
  if (skip < SHORTEST_SKIP_MS) return 0;
  for (const animation of skippable) animation.currentTime = Number(animation.currentTime) + skip;
  // What has slid in may be removed as soon as its transition is heard to end.
  for (const target of new Set(awaited.flatMap(targetOf))) noteMessagesIn(target);
  for (const timer of timers) timer.due -= skip;
  ids.forEach(rearmTimer);
  await nextPaint();
  return skip;
}
