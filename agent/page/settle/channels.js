// Expects a reply to what the page sends to a socket or a worker.

// This much quiet means that none is coming.
const QUIET_MS = 1000;

/**
 * @typedef {object} Channel
 * @property {number} quietSince
 * @property {number} askedAt
 * @property {number} unaskedAt When it last spoke without being asked.
 * @property {number} changesAtReply Infinity until a reply comes.
 * @property {() => boolean} [fulfil]
 */

/** @type {WeakMap<EventTarget, Channel>} */
const channels = new WeakMap();

/**
 * A reply that changes nothing may only acknowledge, and one among the channel's own chatter may be
 * no reply at all.
 * @param {Channel} channel
 */
function isAnswered({ quietSince, askedAt, unaskedAt, changesAtReply }) {
  const now = native.now();
  if (askedAt - unaskedAt < QUIET_MS) return now - askedAt > QUIET_MS;
  return changeCount > changesAtReply || now - quietSince > QUIET_MS ||
    now - askedAt > LONGEST_REQUEST_MS;
}

/** @param {EventTarget} source */
function channelOf(source) {
  const known = channels.get(source);
  if (known) return known;
  /** @type {Channel} */
  const channel = { quietSince: -Infinity, askedAt: -Infinity, unaskedAt: -Infinity,
    changesAtReply: -1 };
  channels.set(source, channel);
  source.addEventListener("message", () => {
    if (isAnswered(channel)) {
      channel.unaskedAt = native.now();
    } else {
      channel.quietSince = native.now();
      channel.changesAtReply = changeCount;
    }
  }, true);
  return channel;
}

/**
 * @param {EventTarget} source Where the reply will come from.
 * @param {string} what
 */
function expectReply(source, what) {
  const channel = channelOf(source);
  // What is sent in answer to the other side is its conversation, not the action's.
  if (isInsidePoll() || (window.event?.target === source && isAnswered(channel))) return;
  awaitReplyOn(channel, what);
}

/**
 * @param {Channel} channel
 * @param {string} what
 */
function awaitReplyOn(channel, what) {
  channel.fulfil?.();
  Object.assign(channel,
    { quietSince: native.now(), askedAt: native.now(), changesAtReply: Infinity });
  channel.fulfil = expect(`${what} has not replied`, { isOver: () => isAnswered(channel) });
}

/**
 * Its quiet counts only from when it opens.
 * @param {EventTarget & {readyState?: number}} source
 * @param {string} what
 */
function expectOpening(source, what) {
  const began = native.now();
  const fulfil = expect(`${what} has not opened`, {
    isOver: () => source.readyState !== 0 || native.now() - began > LONGEST_REQUEST_MS,
  });
  source.addEventListener("error", fulfil);
  source.addEventListener("open", () => {
    if (fulfil()) awaitReplyOn(channelOf(source), what);
  });
}

/** Some protocols tell of the request for a shared worker's script, but never of its end. */
function announceSharedWorkers() {
  if (!window.SharedWorker) return;
  window.SharedWorker = new Proxy(SharedWorker, {
    construct(target, values, newTarget) {
      const worker = Reflect.construct(target, values, newTarget);
      tellDriver({ shared: new URL(values[0], document.baseURI).href });
      return worker;
    },
  });
}

function trackChannels() {
  announceSharedWorkers();
  const global = /** @type {any} */ (window);
  overhear(WebSocket.prototype, "send", (socket) => expectReply(socket, "a WebSocket"));
  overhear(Worker.prototype, "postMessage", (worker) => expectReply(worker, "a worker"));
  overhear(BroadcastChannel.prototype, "postMessage", (each) => expectReply(each, "a channel"));
  overhear(global.RTCDataChannel?.prototype, "send", (each) => expectReply(each, "a peer"));
  overhear(MessagePort.prototype, "postMessage",
    (port) => notePostToPort(port) || expectReply(port, "a worker"));
  overhear(global.ServiceWorker?.prototype, "postMessage",
    () => expectReply(navigator.serviceWorker, "the service worker"));
  for (const [name, what] of [["WebSocket", "a WebSocket"], ["EventSource", "an event stream"],
    ["Worker", "a worker"]]) {
    global[name] = new Proxy(global[name], {
      construct(target, values, newTarget) {
        const source = /** @type {EventTarget} */ (Reflect.construct(target, values, newTarget));
        if (name !== "Worker" && hasActed && !isInsidePoll()) expectOpening(source, what);
        expectReply(source, what);
        return source;
      },
    });
  }
}
