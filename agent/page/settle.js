// Waits until what the last action set going has finished and rendered.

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
  if (isParsing()) return "the page is loading";
  // Short animations that follow one another without end are decoration.
  const animating = native.now() - lastWorkEnded < 2 * LONGEST_TIMER_MS && (isScriptAnimating() ||
    observedRoots().some((root) => root.getAnimations().some(changesWhatIsShown)));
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
 * @returns {Promise<{pending: string, waited: boolean}>} What is still pending, if anything.
 */
async function awaitSettled(timeoutMs) {
  if (!callbacksRun) return { pending: "", waited: false };
  const deadline = native.now() + timeoutMs;
  for (let waited = false; ; waited = true) {
    // Again while the page changes, since a render often schedules another.
    for (let turns = 0, seen = -1; seen !== changeCount && turns < 10; turns++) {
      seen = changeCount;
      await yieldToPage();
      await yieldToPage();
    }
    const pending = describePending();
    if (!pending || native.now() >= deadline) return { pending, waited };
    await nextSignal(workListeners, 16);
  }
}
