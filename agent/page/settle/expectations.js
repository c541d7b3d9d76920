// What the last action started that may still answer, though the page has settled.

const REDIRECTING = "the page is about to redirect";

/** @typedef {{outlivesAction?: boolean, isOver?: () => boolean}} Terms */

/** @type {Set<{what: string} & Terms>} */
const expectations = new Set();

/**
 * @param {string} what
 * @param {Terms} [terms]
 * @returns {() => boolean} Ends it, and tells whether it was still expected.
 */
function expect(what, terms) {
  const expectation = { what, ...terms };
  expectations.add(expectation);
  return () => expectations.delete(expectation);
}

/** @type {Set<{what: string}>} Answers that may be slow, or may never come. */
const doubts = new Set();

/**
 * Until it ends or the next action begins, what is absent cannot be told. Nothing else waits.
 * @param {string} what
 * @returns {() => boolean} Ends it.
 */
function doubt(what) {
  const each = { what };
  doubts.add(each);
  return () => doubts.delete(each);
}

function findDoubt() {
  const [first] = doubts;
  return first?.what ?? "";
}

function forgetExpectations() {
  doubts.clear();
  for (const each of expectations) if (!each.outlivesAction) expectations.delete(each);
}

/** @type {WeakMap<Node, number>} When each was first met. */
const refreshesSeen = new WeakMap();
let refreshHeader = "";

/** @param {string} header */
function noteRefreshHeader(header) {
  refreshHeader = header;
}

/**
 * A page that only reloads itself is polling.
 * @param {number} limitMs
 */
function isRedirectingWithin(limitMs) {
  const meta = refreshHeader ? null : document.querySelector("meta[http-equiv=refresh i]");
  const content = meta?.getAttribute("content") ?? refreshHeader;
  const source = meta ?? document;
  const [, seconds, url] = /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"\s]+)/i.exec(content) ??
    [];
  const delay = Number(seconds) * 1000;
  if (!(delay <= limitMs) || !URL.canParse(url, document.baseURI) ||
      new URL(url, document.baseURI).href === location.href) {
    return false;
  }
  if (!refreshesSeen.has(source)) refreshesSeen.set(source, native.now());
  // It may lead to a download, and the page stay.
  return native.now() < Number(refreshesSeen.get(source)) + delay + LONGEST_TIMER_MS;
}

function findExpected() {
  for (const each of expectations) {
    if (!each.isOver?.()) return each.what;
    expectations.delete(each);
  }
  return isRedirectingWithin(LONGEST_REQUEST_MS) ? REDIRECTING : "";
}
