// Waits until what the last action set going has finished and rendered.

// Short animations that follow one another for longer than this are decoration.
const LONGEST_ANIMATING_MS = 2000;
const LONGEST_SLIDE_MS = 400;
/** @type {WeakSet<Element>} */
const decorations = new WeakSet();
/** @type {WeakMap<Element, number>} The action after which its first long animation was expected. */
const expectedTargets = new WeakMap();

/**
 * @param {Animation} animation
 * @param {number} limitMs
 */
function reshapesWithin(animation, limitMs) {
  const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
  const shape = /opacity|transform|translate|scale|height|width|top|left|right|bottom|visibility/i;
  return animation.playState === "running" && effect !== null &&
    Number(effect.getComputedTiming().endTime) <= limitMs &&
    effect.getKeyframes().some((frame) =>
      Object.keys(frame).some((property) => shape.test(property) && !/color/i.test(property)));
}

/** @param {Animation} animation */
function changesWhatIsShown(animation) {
  return reshapesWithin(animation, LONGEST_TIMER_MS);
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
 * @returns {{pending: string, only?: Animation[], timed?: Animation[]}} With the animations, if
 *   nothing else is pending, or nothing but timers.
 */
function findPending(waitingSince, skippedMs) {
  const [work] = pendingWork;
  if (work) {
    const isTimed = !isSlicing() && !isParsing() && !isScriptAnimating() &&
      [...pendingWork].every(({ delay }) => delay >= SHORTEST_SKIP_MS && delay < Infinity);
    return { pending: `${work.what} has not finished`,
      timed: isTimed ? allAnimations().filter(changesWhatIsShown) : undefined };
  }
  if (isSlicing()) return { pending: "the page is rendering" };
  if (isParsing()) return { pending: "the page is loading" };
  if (isRedirectingWithin(LONGEST_TIMER_MS)) return { pending: REDIRECTING };
  const animations = allAnimations();
  animations.forEach(expectEnd);
  const awaited = animations.filter(changesWhatIsShown)
    .filter((animation) => targetOf(animation).some((target) => !decorations.has(target)));
  if (native.now() + skippedMs - Math.max(lastWorkEnded, waitingSince) >= LONGEST_ANIMATING_MS) {
    for (const target of awaited.flatMap(targetOf)) decorations.add(target);
    return { pending: "" };
  }
  if (isScriptAnimating()) return { pending: "an animation is running" };
  return { pending: awaited.length > 0 ? "an animation is running" : "", only: awaited };
}

/**
 * Like a timer, an animation that is too long to wait for may reveal something as it ends.
 * @param {Animation} animation
 */
function expectEnd(animation) {
  const [target] = targetOf(animation);
  if (!target || expectedTargets.get(target) === actionCount || changesWhatIsShown(animation) ||
      !reshapesWithin(animation, LONGEST_EXPECTED_TIMER_MS)) {
    return;
  }
  expectedTargets.set(target, actionCount);
  // Its state is "finished" a frame before the page hears so.
  const fulfil = expectJob("an animation", () => /idle|paused/.test(animation.playState));
  animation.addEventListener("finish", fulfil, { once: true });
}

/** Lets queued tasks run, such as a framework's render. */
function yieldToPage() {
  return new native.Promise((resolve) => {
    const channel = new native.MessageChannel();
    channel.port1.onmessage = resolve;
    native.postToPort.call(channel.port2, 0);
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
 * @returns {Promise<{pending: string, awaited: string}>} What is still pending, and what was
 *   waited for longest, if anything.
 */
async function awaitSettled(timeoutMs) {
  if (!callbacksRun) return { pending: "", awaited: "" };
  const started = native.now();
  let longest = { what: "", ms: -1 };
  for (let current = { what: "", since: started }, skippedMs = 0; ; ) {
    // Again while the page changes, since a render often schedules another.
    for (let turns = 0, seen = -1; seen !== changeCount && turns < 10; turns++) {
      seen = changeCount;
      await yieldToPage();
      await yieldToPage();
    }
    const { pending, only, timed } = findPending(started, skippedMs);
    const ms = native.now() - current.since;
    if (current.what && ms > longest.ms) longest = { what: current.what, ms };
    if (pending !== current.what) current = { what: pending, since: native.now() };
    if (!pending || native.now() >= started + timeoutMs) return { pending, awaited: longest.what };
    const skip = await skipTransitions(only ?? timed ?? []);
    // Like time waited, it counts from the end of the last work.
    skippedMs = only ? skippedMs + skip : 0;
    if (skip === 0) await nextSignal(workListeners, 16);
  }
}

/**
 * Lets the page react to one part of a gesture before it gets the next.
 * @param {number} longestDelay Only this action's timers of up to this long are awaited.
 * @returns {Promise<{reacted: boolean}>} Whether there were any, and they ended in time.
 */
async function awaitReaction(longestDelay) {
  const isDue = () =>
    [...pendingWork].some(({ delay, action }) => delay <= longestDelay && action === actionCount);
  const reacted = callbacksRun && soonestDelay <= longestDelay;
  const deadline = native.now() + longestDelay + SCHEDULING_MS;
  while (reacted && isDue() && native.now() < deadline) await nextSignal(workListeners, 16);
  if (callbacksRun) await yieldToPage();
  return { reacted: reacted && !isDue() };
}

/**
 * Lets a drag follow the pointer. Some libraries look where it is only from an interval, and items
 * that are sliding aside are not yet where they belong.
 * @param {number} longestDelay As for awaitReaction().
 */
async function awaitCarry(longestDelay) {
  if (quickIntervals.size > 0) await pause(Math.max(...quickIntervals.values()) + 1);
  await awaitReaction(longestDelay);
  const slides = allAnimations().filter(changesWhatIsShown).map(({ finished }) => finished);
  await native.Promise.race([native.Promise.allSettled(slides), pause(LONGEST_SLIDE_MS)]);
  return {};
}
