// Expects the answer of a frame that was sent a message. The driver reads only the frames that can
// be seen, so each tells the top page when it is at work.

const ERRAND = "agent-qa errand:";
const ERRAND_CHECK_MS = 20;
const ERRAND_START_MS = 250;

/** @type {WeakMap<object, {action: number, fulfil: () => boolean}>} By the frame's window. */
const errands = new WeakMap();
let isOnErrand = false;
// The last action in which the page reached for a frame's window.
let touchedAt = 0;

async function runErrand() {
  isOnErrand = true;
  window.top?.postMessage(`${ERRAND}begun`, "*");
  const deadline = native.now() + LONGEST_REQUEST_MS;
  do await pause(ERRAND_CHECK_MS);
  while ((pendingWork.size > 0 || findExpected()) && native.now() < deadline);
  window.top?.postMessage(`${ERRAND}ended`, "*");
  isOnErrand = false;
}

/** @param {MessageEvent} event */
function hearOfErrand(event) {
  const { data, source } = event;
  if (typeof data !== "string" || !data.startsWith(ERRAND) || !source) return;
  event.stopImmediatePropagation();
  const known = errands.get(source);
  // A frame that is sent messages all the time is awaited once for each action.
  if (data.endsWith("ended")) known?.fulfil();
  else if (known?.action !== actionCount) {
    errands.set(source, { action: actionCount, fulfil: expectJob("a frame's work") });
  }
}

/** A message takes a moment to arrive, and word of that another. Its sending cannot be seen. */
function expectErrands() {
  const { get } = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "contentWindow") ?? {};
  Object.defineProperty(HTMLIFrameElement.prototype, "contentWindow", {
    get() {
      if (hasActed && touchedAt !== actionCount && !isInsidePoll()) {
        touchedAt = actionCount;
        expectDelay(ERRAND_START_MS);
      }
      return get?.call(this);
    },
  });
}

function trackErrands() {
  expectErrands();
  if (window === window.top) {
    addEventListener("message", hearOfErrand, true);
    return;
  }
  addEventListener("message", ({ source }) => {
    if (source === window.parent && !isOnErrand) runErrand();
  }, true);
}
