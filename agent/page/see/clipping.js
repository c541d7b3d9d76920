// The part of the plane in which content can be seen, at once or by scrolling.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Clip */

/** @type {Clip} */
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
/** @type {Clip} */
const NOWHERE = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
// Less than this of a box is only its edge.
const THINNEST_SLIVER = 3;

/**
 * @param {Clip} one
 * @param {Clip} other
 * @returns {Clip}
 */
function intersect(one, other) {
  const left = Math.max(one.left, other.left);
  const top = Math.max(one.top, other.top);
  const right = Math.min(one.right, other.right);
  const bottom = Math.min(one.bottom, other.bottom);
  return right - left > 1 && bottom - top > 1 ? { left, top, right, bottom } : NOWHERE;
}

/**
 * @param {Box} box
 * @param {Clip} clip
 */
function overlaps({ left, top, right, bottom }, clip) {
  return Math.min(right, clip.right) - Math.max(left, clip.left) >=
      Math.min(right - left, THINNEST_SLIVER) - 0.1 &&
    Math.min(bottom, clip.bottom) - Math.max(top, clip.top) >=
      Math.min(bottom - top, THINNEST_SLIVER) - 0.1;
}

/**
 * Widens what is in view of a scroller by all that it can scroll.
 * @param {Clip} view
 * @param {Element} element
 * @param {boolean} across
 * @returns {Clip}
 */
function widenByScrolling(view, element, across) {
  const { direction, flexDirection } = getComputedStyle(element);
  const range = across ? element.scrollWidth - element.clientWidth
    : element.scrollHeight - element.clientHeight;
  const offset = across ? element.scrollLeft : element.scrollTop;
  const startsAtEnd = across ? direction === "rtl" || flexDirection === "row-reverse"
    : flexDirection === "column-reverse";
  const reversed = offset < 0 || (offset === 0 && startsAtEnd);
  const before = reversed ? range + offset : offset;
  return across ? { ...view, left: view.left - before, right: Infinity }
    : { ...view, top: view.top - before, bottom: Infinity };
}

function clipOfPage() {
  const page = pageScroller();
  /** @type {Clip} */
  let clip = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  if (scrolls(page, true)) clip = widenByScrolling(clip, page, true);
  if (scrolls(page)) return widenByScrolling(clip, page, false);
  // A frame may be as tall as its content only a moment later.
  return window !== top || isOverlayOpen() ? { ...clip, top: -Infinity, bottom: Infinity } : clip;
}

/**
 * @param {Place} place
 * @param {string} position Of a descendant.
 */
function isContainingBlock({ style, position: own, display }, position) {
  if (display === "contents") return false;
  return (position === "absolute" && own !== "static") || style.transform !== "none" ||
    style.translate !== "none" || style.scale !== "none" || style.filter !== "none" ||
    style.perspective !== "none" || /transform|filter/.test(style.willChange) ||
    /paint|layout|strict|content/.test(style.contain);
}

/** @param {Element} element */
function isInTopLayer(element) {
  return element.matches(":is(:modal, :popover-open)");
}

/**
 * A positioned box escapes the overflow of the ancestors inside its containing block.
 * @param {Place} place
 * @returns {Clip}
 */
function clipAround({ element, position, up }) {
  let block = /** @type {Place} */ (up);
  if ((position !== "absolute" && position !== "fixed") || isWholePage(element)) return block.clip;
  const escapesAll = isInTopLayer(element);
  let masks = EVERYWHERE;
  for (; block.up && (escapesAll || !isContainingBlock(block, position)); block = block.up) {
    if (block.mask && !escapesAll) masks = intersect(masks, block.mask);
  }
  return intersect(!block.up && position === "fixed" ? block.box : block.clip, masks);
}

/**
 * @param {string} length In pixels or percent; anything else gives NaN.
 * @param {number} whole
 */
function toPixels(length, whole) {
  return length.endsWith("%") ? parseFloat(length) * whole / 100 : parseFloat(length);
}

/**
 * The bounds of a basic shape.
 * @param {string} path A computed clip-path.
 * @param {Box} box
 * @returns {Clip | undefined}
 */
function boundsOfShape(path, { left, top, right, bottom, width, height }) {
  const [, shape, values] = /^(\w+)\(([^()]*)\)/.exec(path) ?? [];
  if (shape === "inset") {
    const [above, after = above, below = above, before = after] =
      values.split(" round")[0].split(" ");
    return {
      left: left + toPixels(before, width), right: right - toPixels(after, width),
      top: top + toPixels(above, height), bottom: bottom - toPixels(below, height),
    };
  }
  if (shape === "polygon") {
    const points = values.split(", ").map((point) => point.split(" ")).filter((point) => point[1]);
    const xs = points.map(([x]) => left + toPixels(x, width));
    const ys = points.map(([, y]) => top + toPixels(y, height));
    return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys),
      bottom: Math.max(...ys) };
  }
  return /^(circle|ellipse)$/.test(shape) && parseFloat(values) === 0 ? NOWHERE : undefined;
}

/**
 * @param {string} clip A computed one: rect(top, right, bottom, left), each in pixels or "auto".
 * @param {Box} box
 * @returns {Clip}
 */
function boundsOfRect(clip, { x, y, width, height }) {
  const [top = 0, right = width, bottom = height, left = 0] = clip.slice("rect(".length)
    .split(/,? /).map((edge) => (edge.startsWith("auto") ? undefined : parseFloat(edge)));
  return { left: x + left, top: y + top, right: x + right, bottom: y + bottom };
}

/**
 * @param {Place} place
 * @returns {Clip | undefined}
 */
function maskOf({ style, box, position, display }) {
  if ((position === "absolute" || position === "fixed") && style.clip !== "auto") {
    return boundsOfRect(style.clip, box);
  }
  const { clipPath } = style;
  if (clipPath === "none" || display === "contents") return undefined;
  const bounds = boundsOfShape(clipPath, box);
  return bounds && !Object.values(bounds).some(Number.isNaN) ? bounds : undefined;
}

/** @param {CSSStyleDeclaration} style */
function containsPaint(style) {
  return /paint|strict|content/.test(style.contain);
}

/**
 * A table's head may be a box of its own, which a script keeps level with the body.
 * @param {Element} element
 */
function isDetachedTableHead(element) {
  return element.scrollWidth > element.clientWidth + 1 &&
    element.querySelector("th, [role=columnheader]") !== null &&
    !element.querySelector("td, [role=cell], [role=gridcell]");
}

/**
 * @param {Place} place It clips its overflow.
 * @param {Clip} outer
 * @returns {Clip}
 */
function clipInside(place, outer) {
  const { element, style, box } = place;
  const { overflowX, overflowY } = style;
  const spills = (/** @type {string} */ value) => value === "visible" && !containsPaint(style);
  const [left, right] = spills(overflowX) ? [-Infinity, Infinity] : [box.left, box.right];
  const [top, bottom] = spills(overflowY) ? [-Infinity, Infinity] : [box.top, box.bottom];
  let clip = intersect(outer, { left, top, right, bottom });
  if (clip === NOWHERE || NO_CHILDREN.test(element.localName)) return clip;
  const [across, down] = [scrolls(element, true), scrolls(element)];
  place.scrolls = across || down;
  place.overflows = place.scrolls || element.scrollWidth > element.clientWidth ||
    element.scrollHeight > element.clientHeight;
  // It may move its content by a transform, which says nothing of how far that can go.
  if (overflowY === "hidden" && followsWheel(element)) return EVERYWHERE;
  if (across || isDetachedTableHead(element)) clip = widenByScrolling(clip, element, true);
  return down ? widenByScrolling(clip, element, false) : clip;
}

/** @param {Place} place */
function clipsOverflow({ element, style, display }) {
  if (style.overflow === "visible" && !containsPaint(style)) return false;
  if (element instanceof SVGSVGElement) return !element.ownerSVGElement;
  return !/^(inline|contents|table-(row|.*-group))$/.test(display) &&
    !lendsOverflowToWindow(element);
}

/**
 * Works out where the element and its content can be seen.
 * @param {Place} place
 */
function applyClipping(place) {
  place.mask = maskOf(place);
  const outer = place.mask ? intersect(clipAround(place), place.mask) : clipAround(place);
  place.clip = clipsOverflow(place) ? clipInside(place, outer) : outer;
  place.hidden ||= place.clip === NOWHERE || !overlaps(place.box, outer);
}

/**
 * The text without its lines that are cut off below, as under a "Read more".
 * @param {Text} node
 * @param {Box} box
 * @param {Clip} clip
 */
function linesWithin(node, box, clip) {
  if (box.bottom <= clip.bottom + THINNEST_SLIVER) return node.data;
  const rest = new Range();
  rest.selectNodeContents(node);
  let [seen, cut] = [0, node.length];
  while (seen < cut) {
    const middle = (seen + cut) >> 1;
    rest.setStart(node, middle);
    const line = [...rest.getClientRects()].find(({ width }) => width > 0);
    if (line && line.top <= clip.bottom - THINNEST_SLIVER) seen = middle + 1;
    else cut = middle;
  }
  return node.data.slice(0, seen);
}

/**
 * Whether its back is to the viewer.
 * @param {Place} place
 */
function facesAway(place) {
  let matrix = new DOMMatrix();
  /** @type {Place | null} */
  let at = place;
  for (; at?.up && (at === place || at.style.transformStyle === "preserve-3d"); at = at.up) {
    const [, axis, angle] = /^([xy]) (\S+)$/.exec(at.style.rotate) ?? [];
    const turn = new DOMMatrix(axis ? `rotate${axis}(${angle})` : "none");
    matrix = turn.multiply(new DOMMatrix(at.style.transform)).multiply(matrix);
  }
  return matrix.m33 < 0;
}
