// Waits until what the last action set going has finished and rendered.

// Short animations that follow one another for longer than this are decoration.
const LONGEST_ANIMATING_MS = 2000;
/** @type {WeakSet<Element>} */
const decorations = new WeakSet();

/** @param {Animation} animation */
function changesWhatIsShown(animation) {
  const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
  const shape = /opacity|transform|translate|scale|height|width|top|left|right|bottom|visibility/i;
  return animation.playState === "running" && effect !== null &&
    Number(effect.getComputedTiming().endTime) <= LONGEST_TIMER_MS &&
    effect.getKeyframes().some((frame) =>
      Object.keys(frame).some((property) => shape.test(property) && !/color/i.test(property)));
}

/** @param {number} waitingSince */
function describePending(waitingSince) {
  const [work] = pendingWork;
  if (work) return `${work.what} has not finished`;
  if (isParsing()) return "the page is loading";
  const animated = observedRoots().flatMap((root) => root.getAnimations())
    .filter(changesWhatIsShown)
    .flatMap(({ effect }) => /** @type {KeyframeEffect} */ (effect).target ?? [])
    .filter((target) => !decorations.has(target));
  if (native.now() - Math.max(lastWorkEnded, waitingSince) < LONGEST_ANIMATING_MS) {
    return animated.length > 0 || isScriptAnimating() ? "an animation is running" : "";
  }
  for (const target of animated) decorations.add(target);
  return "";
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
  const started = native.now();
  for (let waited = false; ; waited = true) {
    // Again while the page changes, since a render often schedules another.
    for (let turns = 0, seen = -1; seen !== changeCount && turns < 10; turns++) {
      seen = changeCount;
      await yieldToPage();
      await yieldToPage();
    }
    const pending = describePending(started);
    if (!pending || native.now() >= started + timeoutMs) return { pending, waited };
    await nextSignal(workListeners, 16);
  }
}
