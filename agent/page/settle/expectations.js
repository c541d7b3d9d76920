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

function forgetExpectations() {
  for (const each of expectations) if (!each.outlivesAction) expectations.delete(each);
}

/** @type {WeakMap<Element, number>} When each was first met. */
const refreshesSeen = new WeakMap();

/**
 * A page that only reloads itself is polling.
 * @param {number} limitMs
 */
function isRedirectingWithin(limitMs) {
  const meta = document.querySelector("meta[http-equiv=refresh i]");
  const content = meta?.getAttribute("content") ?? "";
  const [, seconds, url] = /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"\s]+)/i.exec(content) ??
    [];
  const delay = Number(seconds) * 1000;
  if (!meta || !(delay <= limitMs) || !URL.canParse(url, document.baseURI) ||
      new URL(url, document.baseURI).href === location.href) {
    return false;
  }
  if (!refreshesSeen.has(meta)) refreshesSeen.set(meta, native.now());
  // It may lead to a download, and the page stay.
  return native.now() < Number(refreshesSeen.get(meta)) + delay + LONGEST_TIMER_MS;
}

function findExpected() {
  for (const each of expectations) {
    if (!each.isOver?.()) return each.what;
    expectations.delete(each);
  }
  return isRedirectingWithin(LONGEST_REQUEST_MS) ? REDIRECTING : "";
}
