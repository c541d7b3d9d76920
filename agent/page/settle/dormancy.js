// Tells when nothing is left that could change the page, so that a step need not wait for it to.

// Whoever makes one of these, or calls one of the next, may be called back at any time.
const WAKING_TYPES = ["AudioContext", "BroadcastChannel", "EventSource", "MediaRecorder",
  "Notification", "OfflineAudioContext", "PaymentRequest", "RTCPeerConnection", "SharedWorker",
  "SpeechSynthesisUtterance", "WebSocket", "WebSocketStream", "WebTransport", "Worker"];
const WAKING_METHODS = {
  CredentialsContainer: ["create", "get"],
  Geolocation: ["getCurrentPosition", "watchPosition"],
  HTMLMediaElement: ["play"],
  LockManager: ["request"],
  MediaDevices: ["getDisplayMedia", "getUserMedia"],
  ServiceWorkerContainer: ["register"],
};

let mayBeWoken = false;
let lastStirred = 0;

/** @param {number} [inMs] How soon the page will run, if not now. */
function noteStir(inMs = 0) {
  lastStirred = Math.max(lastStirred, native.now() + inMs);
}

function watchWakers() {
  const global = /** @type {any} */ (window);
  const noteWaker = () => (mayBeWoken = true);
  for (const name of WAKING_TYPES.filter((each) => each in global)) {
    global[name] = new Proxy(global[name], {
      construct: (target, values, made) => noteWaker() && Reflect.construct(target, values, made),
    });
  }
  for (const [type, names] of Object.entries(WAKING_METHODS)) {
    for (const name of names) overhear(global[type]?.prototype, name, noteWaker);
  }
  overhear(Atomics, "waitAsync", noteWaker);
  // An animation may keep time for a script, outside the document.
  overhear(Animation.prototype, "play", noteWaker);
  overhear(Element.prototype, "animate", (element) => element.isConnected || noteWaker());
}

/** @param {Document | ShadowRoot} root */
function holdsMovingThing(root) {
  return root.querySelector(`${SELF_MOVING}, object, embed, [autoplay], [http-equiv=refresh i]`) ||
    [...root.querySelectorAll("audio, video")].some((media) => !Reflect.get(media, "paused")) ||
    root.getAnimations().some(({ playState }) => playState === "running");
}

/**
 * @param {number} quietMs For how long it must have done nothing.
 * @param {number} aheadMs For how long it must have nothing to do.
 */
function isDormant(quietMs, aheadMs) {
  const now = native.now();
  const dormant = callbacksRun && !mayBeWoken &&
    now - Math.max(lastStirred, lastWorkEnded) > quietMs &&
    document.readyState === "complete" && !refreshHeader && pendingWork.size === 0 &&
    postedSlices.size === 0 && !findExpected() && !findDoubt() &&
    [...waitingTimers.values()].every(({ due }) => due - clockLeadMs > now + aheadMs) &&
    !observedRoots().some(holdsMovingThing) && !hasServiceWorker();
  return { dormant };
}

function hasServiceWorker() {
  return window.origin !== "null" && Boolean(navigator.serviceWorker?.controller);
}
