// Watches the page change between looks.

// A style that changes this often is being animated.
const ANIMATION_GAP_MS = 45;

/** @type {Set<() => void>} */
const changeListeners = new Set();
/** @type {WeakRef<ShadowRoot>[]} */
let knownShadowRoots = [];
/** @type {WeakMap<Node, {first: number, last: number}>} */
const styleStreaks = new WeakMap();
let changeCount = 0;
let animatingUntil = 0;
let lastMovement = -Infinity;

const observer = new MutationObserver((records) => {
  changeCount++;
  noteStir();
  /** @type {Set<Element>} */
  const touched = new Set();
  for (const record of records) {
    if (record.target === document && record.removedNodes.length > 0) noteRewrite();
    if (record.attributeName === "style") noteStyleChange(record.target);
    for (const node of record.type === "childList" ? record.addedNodes : [record.target]) {
      const element = node instanceof Text ? parentOf(node) : node;
      if (element instanceof Element && touched.size < 20) touched.add(element);
    }
  }
  if (!isParsing()) touched.forEach((element) => watchForMessages(element));
  for (const listener of changeListeners) listener();
});

let rewritten = false;

/** document.open() drops the window's listeners, and the script may never close the document. */
function noteRewrite() {
  rewritten = true;
  watchPresses();
  watchCopies();
  watchTyping();
}

function isParsing() {
  return document.readyState === "loading" && !rewritten && native.now() < LONGEST_REQUEST_MS;
}

/** @param {Node} node */
function noteStyleChange(node) {
  const now = native.now();
  const streak = styleStreaks.get(node);
  lastMovement = now;
  if (!streak || now - streak.last > ANIMATION_GAP_MS) {
    styleStreaks.set(node, { first: now, last: now });
  } else {
    streak.last = now;
    const length = now - streak.first;
    if (length > 5 && length < LONGEST_TIMER_MS) animatingUntil = now + ANIMATION_GAP_MS;
  }
}

function isScriptAnimating() {
  return native.now() < animatingUntil;
}

/** @returns {(Document | ShadowRoot)[]} */
function observedRoots() {
  knownShadowRoots = knownShadowRoots.filter((root) => root.deref());
  return [document, ...knownShadowRoots.flatMap((root) => root.deref() ?? [])];
}

/** @param {Document | ShadowRoot} root */
function observeChanges(root) {
  if (root instanceof ShadowRoot) knownShadowRoots.push(new WeakRef(root));
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}
