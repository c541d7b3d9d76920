// Watches the page change between looks: text that comes and goes, and scripted animation.

const MAX_APPEARANCES = 200;
const LONGEST_TOAST = 400;
// At most this many nodes are inspected in each window of time, however busy the page is.
const INSPECTION_BUDGET = 2000;
const INSPECTION_WINDOW_MS = 200;
const FADE_IN_MS = 60;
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

let textsAtLastLook = setOnDemand([]);
let textsBeforeAction = textsAtLastLook;
/** @type {Map<string, string[]>} Each line that has appeared, with its runs of text. */
const appeared = new Map();
let inspected = 0;
let inspectingSince = 0;

const observer = new MutationObserver((records) => {
  changeCount++;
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
  if (!isParsing()) touched.forEach((element) => noteAppearance(element));
  for (const listener of changeListeners) listener();
});

let rewritten = false;

/** document.open() drops the window's listeners, and the script may never close the document. */
function noteRewrite() {
  rewritten = true;
  watchPresses();
  watchCopies();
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

/**
 * A busy machine may draw no frame of a short toast's fade.
 * @param {Element} element
 */
function startsToFadeIn(element) {
  return element.getAnimations().some(({ effect, playState }) =>
    playState === "running" && effect instanceof KeyframeEffect && !effect.getTiming().delay &&
    Number(effect.getKeyframes().at(-1)?.opacity) > 0);
}

/**
 * The runs of text that show in a small element, line by line.
 * @param {Element} element
 * @returns {string[][]} Empty if it is too large for a toast.
 */
function shownLines(element) {
  /** @type {string[][]} */
  const lines = [[]];
  let room = LONGEST_TOAST;
  /** @param {Element} parent */
  const visit = (parent) => {
    const style = getComputedStyle(parent);
    if (style.display !== "contents" && (!parent.checkVisibility() ||
        (style.opacity === "0" && !startsToFadeIn(parent)) ||
        hidesItsContent(parent, style, parent.getBoundingClientRect()))) {
      return;
    }
    const block = !/^(inline|contents)/.test(style.display) || parent.localName === "br";
    if (block) lines.push([]);
    for (const child of NO_CHILDREN.test(parent.localName) ? [] : childrenOf(parent)) {
      inspected++;
      if ((room -= child instanceof Text ? child.data.trim().length : 4) < 0) return;
      if (child instanceof Element) visit(child);
      else if (child instanceof Text && style.visibility === "visible") {
        lines[lines.length - 1].push(child.data.replace(/\s+/g, " "));
      }
    }
    if (block) lines.push([]);
  };
  let around = parentOf(element);
  while (around && getComputedStyle(around).display === "contents") around = parentOf(around);
  if (around?.checkVisibility({ opacityProperty: true }) !== false) visit(element);
  return room < 0 ? [] : lines;
}

/**
 * @param {Element} element
 * @param {boolean} [mayFadeIn]
 */
function noteAppearance(element, mayFadeIn = true) {
  if (native.now() - inspectingSince > INSPECTION_WINDOW_MS) {
    inspectingSince = native.now();
    inspected = 0;
  }
  if (inspected++ > INSPECTION_BUDGET || !element.isConnected) return;
  if (mayFadeIn && element.getAnimations({ subtree: true }).length > 0) {
    native.setTimeout(() => noteAppearance(element, false), FADE_IN_MS);
  }
  // Part of a line is not what was shown: "paid" may stand in "Not paid".
  let line = element;
  for (let up; getComputedStyle(line).display === "inline" && !shadowRootOf(line) &&
    (up = parentOf(line)); ) {
    line = up;
  }
  for (const pieces of shownLines(line)) {
    const runs = pieces.map((run) => run.trim()).filter(Boolean);
    // Text that was already there has only been drawn again.
    if (runs.every((run) => textsBeforeAction().has(run))) continue;
    if (appeared.size < MAX_APPEARANCES) appeared.set(pieces.join("").trim(), runs);
  }
}

/**
 * Most looks never need the set, which takes time to build for a large page.
 * @param {string[]} texts
 */
function setOnDemand(texts) {
  /** @type {Set<string> | undefined} */
  let set;
  return () => (set ??= new Set(texts.map((text) => text.trim())));
}

/**
 * @param {string[]} texts Every run of text that is shown now.
 */
function vanishedSinceAction(texts) {
  textsAtLastLook = setOnDemand(texts);
  return [...appeared].filter(([, runs]) => !runs.every((run) => textsAtLastLook().has(run)))
    .map(([line]) => line);
}

function forgetAppearances() {
  appeared.clear();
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
