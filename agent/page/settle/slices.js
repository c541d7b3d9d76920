// Tracks work that a page cuts into slices, each of which posts a task to run the next.

/** @type {WeakMap<MessagePort, MessagePort>} */
const peerPorts = new WeakMap();
/** @type {WeakSet<MessagePort>} */
const startedPorts = new WeakSet();
/** @type {Map<EventTarget, number>} Where a slice has been posted, and when. */
const postedSlices = new Map();
let slicingSince = 0;
// Whether the page has been found between two jobs, since slicingSince.
let hasRested = true;

function isSlicing() {
  for (const [target, posted] of postedSlices) {
    if (native.now() - posted > LONGEST_TIMER_MS) postedSlices.delete(target);
  }
  hasRested ||= postedSlices.size === 0;
  // Slices that follow one another for longer are a loop.
  return postedSlices.size > 0 && native.now() - slicingSince < LONGEST_REQUEST_MS;
}

/** @param {EventTarget} target */
function beginSlice(target) {
  if (hasRested) slicingSince = native.now();
  hasRested = false;
  postedSlices.set(target, native.now());
}

/** @param {EventTarget} target */
function endSlice(target) {
  noteStir();
  postedSlices.delete(target);
  for (const listener of workListeners) listener();
}

/**
 * @param {MessagePort} port
 * @returns {boolean} Whether what is posted to it comes back to this document.
 */
function notePostToPort(port) {
  const peer = peerPorts.get(port);
  if (!peer || !(peer.onmessage || startedPorts.has(peer))) return false;
  beginSlice(peer);
  return true;
}

function trackSlices() {
  window.MessageChannel = new Proxy(MessageChannel, {
    construct(target, values, newTarget) {
      const channel = Reflect.construct(target, values, newTarget);
      for (const [port, peer] of [[channel.port1, channel.port2], [channel.port2, channel.port1]]) {
        peerPorts.set(port, peer);
        port.addEventListener("message", () => endSlice(port));
      }
      return channel;
    },
  });
  const { start } = MessagePort.prototype;
  MessagePort.prototype.start = function () {
    startedPorts.add(this);
    start.call(this);
  };
  // Wrapping postMessage would change whom its messages are from, so only their arrival is heard.
  addEventListener("message", ({ source }) => {
    if (source !== window) return;
    beginSlice(window);
    const posted = postedSlices.get(window);
    yieldToPage().then(yieldToPage).then(() => postedSlices.get(window) === posted &&
      endSlice(window));
  });
  const { scheduler } = /** @type {any} */ (window);
  for (const name of ["postTask", "yield"].filter((each) => scheduler?.[each])) {
    const post = scheduler[name].bind(scheduler);
    scheduler[name] = (/** @type {any[]} */ ...values) => {
      const task = post(...values);
      const delay = Number(values[1]?.delay ?? 0);
      noteStir(delay);
      if (delay > LONGEST_EXPECTED_TIMER_MS || (delay > 0 && isInsidePoll())) return task;
      if (delay > 0) return task.finally(expectJob(`a task in ${delay} ms`));
      beginSlice(task);
      return task.finally(() => endSlice(task));
    };
  }
}
