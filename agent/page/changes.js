// Watches the page change between looks: text that comes and goes, and scripted animation.

const MAX_APPEARANCES = 200;
const LONGEST_TOAST = 400;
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

/** @type {Set<string>} */
let textsAtLastLook = new Set();
/** @type {Set<string>} */
let textsBeforeAction = new Set();
/** @type {Set<string>} */
const appeared = new Set();
let inspected = 0;

const observer = new MutationObserver((records) => {
  changeCount++;
  /** @type {Set<Element>} */
  const touched = new Set();
  for (const record of records) {
    if (record.attributeName === "style") noteStyleChange(record.target);
    for (const node of record.type === "childList" ? record.addedNodes : [record.target]) {
      const element = node instanceof Element ? node : node.parentElement;
      if (element && touched.size < 20) touched.add(element);
    }
  }
  if (document.readyState !== "loading") touched.forEach(noteAppearance);
  for (const listener of changeListeners) listener();
});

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

/** @param {Element} element */
function noteAppearance(element) {
  const length = element.textContent?.length ?? 0;
  if (length === 0 || length > LONGEST_TOAST || inspected++ > MAX_APPEARANCES) return;
  if (!(element instanceof HTMLElement) || element.offsetHeight <= 1 ||
      !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) {
    return;
  }
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const runs = [];
  while (walker.nextNode()) runs.push(walker.currentNode.nodeValue?.replace(/\s+/g, " ").trim());
  // Text that was already there has only been drawn again.
  if (runs.some((run) => run && !textsBeforeAction.has(run))) appeared.add(element.innerText);
}

/**
 * @param {Set<string>} texts Every run of text that is shown now.
 */
function vanishedSinceAction(texts) {
  textsAtLastLook = texts;
  return [...appeared].map((text) => text.trim()).filter((text) => text && !texts.has(text));
}

function noteAction() {
  startCounts.clear();
  appeared.clear();
  inspected = 0;
  textsBeforeAction = textsAtLastLook;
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
