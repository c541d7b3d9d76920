// Skips the time in which the page would only draw a CSS transition, frame after frame.

// The frames that follow a skip take about this long.
const SHORTEST_SKIP_MS = 50;

/** @param {Animation} animation */
function isPlayingTransition(animation) {
  return "transitionProperty" in animation && animation.playState === "running" &&
    animation.playbackRate === 1;
}

/** @param {Animation} animation */
function timeLeftIn(animation) {
  return Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
}

/**
 * Moves every transition on until the first awaited one ends, so that they end in their order.
 * Other animations play out, since they may show something that their last frame does not.
 * @param {Animation[]} awaited All that the page is still doing.
 * @returns {Promise<number>} The time skipped.
 */
async function skipTransitions(awaited) {
  if (awaited.length === 0 || !awaited.every(isPlayingTransition)) return 0;
  const skip = awaited.map(timeLeftIn).reduce((least, left) => Math.min(least, left));
  if (skip < SHORTEST_SKIP_MS) return 0;
  for (const transition of allAnimations().filter(isPlayingTransition)) {
    transition.currentTime = Number(transition.currentTime) + skip;
  }
  // What has slid in may be removed as soon as its transition is heard to end.
  for (const target of new Set(awaited.flatMap(targetOf))) noteMessagesIn(target);
  await nextPaint();
  return skip;
}
