// Tracks the answers that a page reads piece by piece.

/**
 * @typedef {object} Flow
 * @property {string} url
 * @property {number} action The one that asked for it.
 * @property {number} began
 * @property {boolean} isFeed It is not meant to end.
 */

/** @type {WeakMap<object, Flow>} By response, and by each stream and reader that comes from it. */
const flows = new WeakMap();

/**
 * @param {Response} response
 * @param {string} method
 * @param {number} action
 */
function noteResponse(response, method, action) {
  const isFeed = LONG_POLL.test(response.url) ||
    ((method.toUpperCase() === "GET" || PERHAPS_LONG_POLL.test(response.url)) &&
      /event-stream/.test(response.headers.get("Content-Type") ?? ""));
  flows.set(response, { url: response.url, action, began: native.now(), isFeed });
}

/**
 * A stream keeps the page from settling while its pieces keep coming. After that it may still
 * answer, until it ends; a feed, until it goes quiet.
 * @template T
 * @param {Flow} flow
 * @param {Promise<T>} piece
 */
function awaitPiece(flow, piece) {
  const what = `the answer from ${flow.url}`;
  const asked = native.now();
  const isYoung = asked - flow.began < LONGEST_REQUEST_MS;
  const end = isYoung && !flow.isFeed ? beginWork(what, QUIET_MS) : undefined;
  const isCurrent = flow.action === actionCount;
  const mayBeEndless = flow.isFeed || flow.action === 0 || PERHAPS_LONG_POLL.test(flow.url);
  const fulfil = isCurrent && (isYoung || !mayBeEndless)
    ? expect(`${what} has not finished`,
      { isOver: () => mayBeEndless && native.now() - asked > QUIET_MS })
    : undefined;
  const dispel = isCurrent && mayBeEndless && !flow.isFeed ? doubt(`${what} has not finished`)
    : undefined;
  return piece.finally(() => {
    end?.();
    fulfil?.();
    dispel?.();
  });
}

/**
 * Makes what a method returns part of the same flow as its object.
 * @param {any} prototype
 * @param {string | symbol} name
 * @param {(result: any, flow: Flow) => any} follow
 */
function followFlow(prototype, name, follow) {
  const method = prototype?.[name];
  if (!method) return;
  prototype[name] = function (/** @type {unknown[]} */ ...values) {
    const result = method.apply(this, values);
    const flow = flows.get(this);
    return flow ? follow(result, flow) : result;
  };
}

function trackStreams() {
  /** @type {(result: any, flow: Flow) => any} */
  const join = (result, flow) => {
    for (const part of result ? [result].flat() : []) flows.set(part, flow);
    return result;
  };
  const body = { get: Object.getOwnPropertyDescriptor(Response.prototype, "body")?.get };
  followFlow(body, "get", join);
  Object.defineProperty(Response.prototype, "body", body);
  followFlow(Response.prototype, "clone", join);
  const streams = ReadableStream.prototype;
  for (const name of ["getReader", "pipeThrough", "tee"]) followFlow(streams, name, join);
  followFlow(streams, "pipeTo", (piece, flow) => awaitPiece(flow, piece));
  followFlow(ReadableStreamDefaultReader.prototype, "read",
    (piece, flow) => awaitPiece(flow, piece));
  for (const name of ["values", Symbol.asyncIterator]) {
    followFlow(streams, name, (iterator, flow) => {
      const next = iterator.next.bind(iterator);
      return Object.assign(iterator, { next: () => awaitPiece(flow, next()) });
    });
  }
}
