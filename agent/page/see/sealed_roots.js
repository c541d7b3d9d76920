// Finds the closed shadow roots that the HTML declares. No script can read one, or even ask for it.

const SHADOW_HOSTS =
  /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span|.+-.*)$/;
// On a larger page only the likely hosts are tried: the empty and the custom ones.
const MOST_PROBES = 2000;

/** @type {WeakSet<Element>} */
const sealedHosts = new WeakSet();
/** @type {Set<Element>} The parser's elements that have not been drawn yet. */
let untriedHosts = new Set();
/** @type {Set<WeakRef<MutationObserver>>} */
const pageObservers = new Set();

/** @param {Element} element */
function hasSealedRoot(element) {
  return sealedHosts.has(element) && !shadowRootOf(element);
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {Element[]}
 */
function possibleHostsIn(root) {
  return [...root.querySelectorAll("*")].flatMap((element) => {
    const inner = shadowRootOf(element);
    if (inner) return possibleHostsIn(inner);
    return element instanceof HTMLElement && SHADOW_HOSTS.test(element.localName) ? [element] : [];
  });
}

/** A child that asks for a slot which a shadow root lacks is not drawn, though its parent is. */
function probeForSealedRoots() {
  const hosts = [...untriedHosts].filter((host) => {
    const style = host.checkVisibility() && getComputedStyle(host);
    return style && style.contentVisibility !== "hidden" && !style.content.includes("(");
  });
  if (hosts.length === 0) return;
  const probes = hosts.map((host) => {
    untriedHosts.delete(host);
    const probe = Object.assign(document.createElement("template"), { slot: "agent-qa-probe" });
    probe.style.cssText = "display: block !important; position: absolute !important";
    return host.appendChild(probe);
  });
  hosts.forEach((host, at) => probes[at].checkVisibility() || sealedHosts.add(host));
  for (const probe of probes) probe.remove();
  // The page is not to hear of this. By now its observers have been given all earlier changes.
  observer.takeRecords();
  for (const each of pageObservers) if (!each.deref()?.takeRecords()) pageObservers.delete(each);
}

function noteDeclaredHosts() {
  const hosts = possibleHostsIn(document);
  const likely = hosts.length <= MOST_PROBES ? hosts : hosts.filter((host) =>
    host.localName.includes("-") || (!host.firstElementChild && !host.textContent?.trim()));
  untriedHosts = new Set(likely.slice(0, MOST_PROBES));
  probeForSealedRoots();
}

function watchForSealedRoots() {
  if (document.readyState !== "loading") return;
  const { observe } = MutationObserver.prototype;
  const known = new WeakSet([observer]);
  /** @type {typeof observe} */
  MutationObserver.prototype.observe = function (target, options) {
    observe.call(this, target, options);
    if (!known.has(this)) pageObservers.add(new WeakRef(this));
    known.add(this);
  };
  document.addEventListener("readystatechange", () => native.queueMicrotask(noteDeclaredHosts),
    { once: true });
}
