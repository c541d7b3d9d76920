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

function allAnimations() {
  return observedRoots().flatMap((root) => root.getAnimations());
}

/** @param {Animation} animation */
function targetOf({ effect }) {
  const { target } = /** @type {KeyframeEffect} */ (effect);
  return target ? [target] : [];
}

/**
 * @param {number} waitingSince
 * @param {number} skippedMs
 * @returns {{pending: string, only?: Animation[]}} With the animations, if nothing else is pending.
 */
function findPending(waitingSince, skippedMs) {
  const [work] = pendingWork;
  if (work) return { pending: `${work.what} has not finished` };
  if (isParsing()) return { pending: "the page is loading" };
  const awaited = allAnimations().filter(changesWhatIsShown)
    .filter((animation) => targetOf(animation).some((target) => !decorations.has(target)));
  if (native.now() + skippedMs - Math.max(lastWorkEnded, waitingSince) >= LONGEST_ANIMATING_MS) {
    for (const target of awaited.flatMap(targetOf)) decorations.add(target);
    return { pending: "" };
  }
  if (isScriptAnimating()) return { pending: "an animation is running" };
  return { pending: awaited.length > 0 ? "an animation is running" : "", only: awaited };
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
  for (let waited = false, skippedMs = 0; ; waited = true) {
    // Again while the page changes, since a render often schedules another.
    for (let turns = 0, seen = -1; seen !== changeCount && turns < 10; turns++) {
      seen = changeCount;
      await yieldToPage();
      await yieldToPage();
    }
    const { pending, only } = findPending(started, skippedMs);
    if (!pending || native.now() >= started + timeoutMs) return { pending, waited };
    const skip = await skipTransitions(only ?? []);
    // Like time waited, it counts from the end of the last work.
    skippedMs = only ? skippedMs + skip : 0;
    if (skip === 0) await nextSignal(workListeners, 16);
  }
}
