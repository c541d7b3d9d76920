// Tracks fetch and XMLHttpRequest.

// Words by which an address says that its answer may never come, and words that only suggest it.
const LONG_POLL = /\blong[-_]?poll(ing)?\b|=polling\b/i;
const PERHAPS_LONG_POLL = /\b(poll(ing)?|subscribe|listen|watch|socket)\b/i;

/** @type {Set<string>} */
const requestKinds = new Set();
/** @type {Set<string>} */
const answeredKinds = new Set();
/** @type {Map<() => void, string>} How to stop waiting for each open request, and its address. */
const openRequests = new Map();

/**
 * A test delays a request to see what the page shows meanwhile, so the page counts as settled.
 * @param {string} url
 */
function noteHeldRequest(url) {
  for (const [hold, address] of openRequests) {
    if (URL.parse(address, document.baseURI)?.href.split("#")[0] === url.split("#")[0]) hold();
  }
  return {};
}

/**
 * It keeps the page from settling for a while, and after that it may still answer. One that the
 * page made as it loaded, or whose address suggests it, cannot be told from a long poll.
 * @param {string} what
 * @param {unknown} url
 * @param {boolean} isAskedAgain The page has had an answer of this kind.
 * @returns {() => boolean} Ends it, and tells whether it still counted.
 */
function beginAnswer(what, url, isAskedAgain) {
  const end = beginWork(what, LONGEST_REQUEST_MS);
  // What a press sends is meant to be answered, even by "/subscribe".
  const mayBeEndless = PERHAPS_LONG_POLL.test(String(url)) && !isHandlingInput();
  if (LONG_POLL.test(String(url)) || (mayBeEndless && isAskedAgain)) return end;
  if (hasActed && !mayBeEndless) {
    const fulfil = expect(`${what} has not finished`);
    return () => [end(), fulfil()].includes(true);
  }
  const dispel = doubt(`${what} has not finished`);
  return () => [dispel(), end()][1];
}

/**
 * @param {string} method
 * @param {unknown} url
 * @param {unknown} body
 * @returns {() => boolean} Ends the request, and tells whether it was a poll.
 */
function beginRequest(method, url, body) {
  // A loop may only have been waiting for something, so a request of a new kind always counts.
  const kind = `${method} ${String(url).replace(/\?.*|\d+/g, "")}`;
  if (requestKinds.has(kind) && isInsidePoll()) return () => true;
  requestKinds.add(kind);
  const { stack } = new Error();
  const sent = typeof body === "string" ? body.slice(0, 500) : "";
  const same = nextRound(`${method} ${url} ${sent} ${stack}`.replace(/\d{10,}/g, ""));
  // A poll may carry a cursor, but so does a finite walk through pages: that gets more time.
  const alike = nextRound(`${kind} ${stack}`);
  const isPoll = !isHandlingInput() && ((same.round > 2 && same.age > LONGEST_TIMER_MS) ||
    (alike.round > 3 && alike.age > LONGEST_REQUEST_MS * 0.75));
  let end = isPoll ? undefined
    : beginAnswer(`the request ${method} ${url}`, url, answeredKinds.has(kind));
  const hold = () => {
    openRequests.delete(hold);
    end?.();
    end = expect(`the request ${method} ${url} has not finished`, { outlivesAction: true });
  };
  if (end) openRequests.set(hold, String(url));
  return () => {
    openRequests.delete(hold);
    answeredKinds.add(kind);
    same.finish();
    alike.finish();
    return !end?.();
  };
}

function trackFetch() {
  const { fetch } = window;
  window.fetch = (input, init) => {
    const request = input instanceof Request ? input : { method: "GET", url: input };
    const method = init?.method ?? request.method;
    const end = beginRequest(method, request.url, init?.body);
    const action = actionCount;
    return fetch(input, init).then((response) => {
      if (end()) {
        polled.add(response);
        continueAsPoll();
      } else {
        noteResponse(response, method, action);
      }
      return response;
    }, (error) => {
      if (end()) continueAsPoll();
      throw error;
    });
  };
  // Reading a whole body is part of the request.
  for (const name of /** @type {const} */ (["json", "text", "blob", "arrayBuffer", "formData"])) {
    const read = /** @type {() => Promise<any>} */ (Response.prototype[name]);
    Response.prototype[name] = function () {
      const end = polled.has(this) ? undefined
        : beginAnswer(`the answer from ${this.url}`, this.url, false);
      return read.call(this).finally(() => end?.() || continueAsPoll());
    };
  }
}

function trackXhr() {
  /** @type {WeakMap<XMLHttpRequest, {method: string, url: unknown, end?: () => boolean}>} */
  const opened = new WeakMap();
  const { open, send } = XMLHttpRequest.prototype;
  /** @this {XMLHttpRequest} */
  function noteEnd() {
    const request = opened.get(this);
    if (this.readyState !== XMLHttpRequest.DONE || !request?.end) return;
    if (request.end()) polled.add(this);
    else polled.delete(this);
    request.end = undefined;
  }
  XMLHttpRequest.prototype.open = function (/** @type {any[]} */ ...values) {
    // Opening it again drops the earlier request without an event.
    opened.get(this)?.end?.();
    opened.set(this, { method: values[0], url: values[1] });
    this.addEventListener("readystatechange", noteEnd, true);
    open.apply(this, /** @type {any} */ (values));
  };
  /** @type {typeof send} */
  XMLHttpRequest.prototype.send = function (body) {
    const request = opened.get(this);
    if (request) request.end ??= beginRequest(request.method, request.url, body);
    try {
      send.call(this, body);
    } catch (error) {
      request?.end?.();
      throw error;
    }
  };
}
