// What scrolls, and scrolling it.

// Less than a screenful, so that no row goes by unseen.
const SCROLL_SHARE = 0.85;

function pageScroller() {
  return document.scrollingElement ?? document.documentElement;
}

/**
 * The window takes the root's overflow, or else the body's.
 * @param {Element} element
 */
function lendsOverflowToWindow(element) {
  const root = document.documentElement;
  return element === root ||
    (element === document.body && getComputedStyle(root).overflow === "visible");
}

/** The style whose overflow the window takes. */
function windowStyle() {
  const style = getComputedStyle(document.documentElement);
  return style.overflow === "visible" && document.body ? getComputedStyle(document.body) : style;
}

/**
 * A widget that draws its own scroll bars hides its overflow, and listens to the wheel.
 * @param {Element} element
 */
function followsWheel(element) {
  const listens = (/** @type {Element} */ each) =>
    wheelListeners.has(each) && !delegatingRoots.has(each) && !isWholePage(each);
  const parent = element.parentElement;
  return listens(element) ||
    (parent !== null && listens(parent) && parent.clientHeight < element.clientHeight * 2);
}

/** @type {WeakMap<CSSStyleSheet, {count: number, selectors: string[]}>} */
const hoverScrollers = new WeakMap();

/**
 * @param {CSSRuleList} rules
 * @returns {string[]} Selectors for what they let scroll while the pointer is over it.
 */
function findHoverScrollers(rules) {
  return [...rules].flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule)) {
      return rule instanceof CSSGroupingRule ? findHoverScrollers(rule.cssRules) : [];
    }
    return /auto|scroll/.test(rule.style.overflowY) && rule.selectorText.includes(":hover")
      ? [rule.selectorText.replace(/(?<!\\):hover/g, ":is(*)")] : [];
  });
}

/** @param {Element} element */
function scrollsOnHover(element) {
  return [...document.styleSheets].some((sheet) => {
    try {
      const count = sheet.cssRules.length;
      if (hoverScrollers.get(sheet)?.count !== count) {
        hoverScrollers.set(sheet, { count, selectors: findHoverScrollers(sheet.cssRules) });
      }
      return hoverScrollers.get(sheet)?.selectors.some((selector) => element.matches(selector));
    } catch {
      return false; // A sheet from another origin cannot be read.
    }
  });
}

/**
 * @param {Element} element
 * @param {boolean} [across] Sideways, not up and down.
 */
function scrolls(element, across) {
  const isPage = element === pageScroller();
  if (!isPage && lendsOverflowToWindow(element)) return false;
  const style = isPage ? windowStyle() : getComputedStyle(element);
  const overflow = across ? style.overflowX : style.overflowY;
  if (overflow === "clip" || (overflow === "visible" && !isPage)) return false;
  const overflows = across ? element.scrollWidth > element.clientWidth + 1
    : element.scrollHeight > element.clientHeight + 1;
  return overflows &&
    (overflow !== "hidden" || followsWheel(element) || (!across && scrollsOnHover(element)));
}

/**
 * The row flags for content above and below what is in view.
 * @param {Element} element
 */
function scrollFlags(element) {
  const box = element === document.documentElement ? pageScroller() : element;
  if ((box === pageScroller() && element === document.body) || !scrolls(box)) return "";
  const range = box.scrollHeight - box.clientHeight;
  // A list that grows upwards counts from its end.
  const above = getComputedStyle(box).flexDirection === "column-reverse" && box.scrollTop <= 0
    ? range + box.scrollTop : box.scrollTop;
  return (above > 1 ? "u" : "") + (above < range - 1 ? "v" : "");
}

/**
 * The element that a wheel over this one would scroll.
 * @param {Element | null} element
 * @param {boolean} [across]
 */
function scrollerAround(element, across) {
  while (element && !scrolls(element, across)) element = parentOf(element);
  return element ?? pageScroller();
}

/**
 * The element itself if it scrolls, else the largest of its nearest descendants that do.
 * @param {Element} element
 * @param {boolean} across
 */
function scrollerWithin(element, across) {
  /** @param {Element} each */
  const area = (each) => each.clientWidth * each.clientHeight;
  for (let level = [element]; level.length > 0; ) {
    const found = level.filter((each) => scrolls(each, across) &&
      (each === element || each.localName !== "textarea"));
    if (found.length > 0) {
      return found.reduce((best, each) => area(each) > area(best) ? each : best);
    }
    level = level.flatMap(childrenOf).filter((child) => child instanceof Element);
  }
  return undefined;
}

/**
 * @param {Element | null} target
 * @param {boolean} across
 */
function scrollerFor(target, across) {
  if (target && !isWholePage(target)) {
    return scrollerWithin(target, across) ?? scrollerAround(target, across);
  }
  if (scrolls(pageScroller(), across)) return pageScroller();
  const inMiddle = scrollerAround(elementAt(innerWidth / 2, innerHeight / 2), across);
  return inMiddle !== pageScroller() ? inMiddle
    : scrollerWithin(document.documentElement, across) ?? inMiddle;
}

/**
 * @param {number} ref
 * @param {string} direction Empty to bring the element into view.
 */
async function scroll(ref, direction) {
  if (direction === "") {
    elementOf(ref).scrollIntoView({ block: "center", behavior: "instant" });
  } else {
    const down = { down: SCROLL_SHARE, up: -SCROLL_SHARE, bottom: 1e6, top: -1e6 }[direction] ?? 0;
    const across = { right: SCROLL_SHARE, left: -SCROLL_SHARE }[direction] ?? 0;
    const box = scrollerFor(ref ? elementOf(ref) : null, across !== 0);
    box.scrollBy({
      top: down * Math.min(box.clientHeight, innerHeight),
      left: across * Math.min(box.clientWidth, innerWidth),
      behavior: "instant",
    });
  }
  // Scroll events and intersection observers run with the next frames.
  await nextPaint();
  return {};
}
