// Leaves out of a survey what lies under something opaque. What a popup or a sticky bar covers
// stays, since closing or scrolling shows it.

// However many covers a page has, only this many boxes are compared with them.
const MOST_COMPARISONS = 200000;
const POPUPS = "dialog, [popover], [role$=dialog], [role=menu], [role=listbox], [role=tooltip], " +
  "[role=alert], [role=status]";

/** @param {{width: number, height: number}} box */
function areaOf({ width, height }) {
  return width * height;
}

/**
 * @param {Clip} outer
 * @param {Clip} inner
 */
function spans(outer, inner) {
  return outer.left <= inner.left + 1 && outer.right >= inner.right - 1 &&
    outer.top <= inner.top + 2 && outer.bottom >= inner.bottom - 2;
}

/** @param {Place} place */
function floats({ position }) {
  return position === "absolute" || position === "fixed";
}

/**
 * Whether it keeps its place in the window when the page scrolls.
 * @param {Place | null} place
 */
function isPinned(place) {
  while (place && place.position !== "fixed") place = place.up;
  return place !== null;
}

/**
 * @param {Box} box
 * @param {Box} other
 */
function fills(box, other) {
  const { left, top, right, bottom } = intersect(box, other);
  return right > left && (right - left) * (bottom - top) >= areaOf(other) * 0.9;
}

/**
 * @param {Place} cover
 * @returns {Place} The box within which it may hide things.
 */
function scopeOf(cover) {
  let scope = /** @type {Place} */ (cover.up);
  const fillsWindow = isPinned(cover) &&
    fills(cover.box, new DOMRect(0, 0, innerWidth, innerHeight));
  while (scope.up &&
    (fillsWindow || (floats(cover) && !isContainingBlock(scope, cover.position)))) {
    scope = scope.up;
  }
  return scope;
}

/**
 * Whether it is a popup or a bar.
 * @param {Place} cover
 * @param {Place} scope
 */
function isPassing(cover, scope) {
  const { element, box } = cover;
  if (!floats(cover) || fills(box, scope.box)) return false;
  return (cover.position === "fixed" && areaOf(box) < areaOf(scope.box) / 2) ||
    isOutlined(cover.style) || element.closest(POPUPS) !== null ||
    element.querySelector(`${POPUPS}, li, a, button, ${FIELDS}`) !== null;
}

/** @typedef {{z: number, at: number}} Layer */

/**
 * The stacking contexts around a box, outermost first, and then its own positioned layer.
 * @param {Place} place
 * @param {Map<Place, Layer[]>} known
 * @returns {Layer[]}
 */
function layersOf(place, known) {
  let layers = known.get(place);
  if (layers) return layers;
  known.set(place, layers = []);
  for (let at = place; at.up; at = at.up) {
    const { style, position } = at;
    if (position !== "static" && isInTopLayer(at.element)) {
      layers.unshift({ z: Infinity, at: at.at });
      break;
    }
    const takesZ = position !== "static" || /(flex|grid)$/.test(at.up.display);
    const z = takesZ ? parseInt(style.zIndex) : NaN;
    const stacks = !Number.isNaN(z) || position === "fixed" || position === "sticky" ||
      style.opacity !== "1" || style.isolation === "isolate" || isContainingBlock(at, "fixed");
    if (stacks || (position !== "static" && layers.length === 0)) {
      layers.unshift({ z: z || 0, at: at.at });
    }
  }
  return layers;
}

/**
 * @param {Place} cover
 * @param {Spot} spot
 * @param {Map<Place, Layer[]>} known
 */
function isPaintedOver(cover, { place, box }, known) {
  const [over, under] = [layersOf(cover, known), layersOf(place, known)];
  let level = 0;
  while (over[level] && over[level].at === under[level]?.at) level++;
  // What is not positioned lies between the negative layers and the others.
  const one = over[level] ?? { z: -0.5, at: cover.at };
  const other = under[level] ?? { z: -0.5, at: place.at };
  if (one.z === other.z ? one.at < other.at : one.z < other.z) return false;
  // A control may lie under what is drawn for it.
  if (place.element.matches(FIELDS) &&
      surfacesOf(place.element).some((surface) => encloses(surface, cover.element))) {
    return false;
  }
  // Where the browser can be asked, it has the last word.
  const hit = elementAt(box.x + box.width / 2, box.y + box.height / 2);
  const isVeil = cover.element === cover.up?.element;
  return !hit || (isVeil ? hit === cover.element : encloses(cover.element, hit)) ||
    !encloses(place.element, hit) || cover.style.pointerEvents === "none";
}

/**
 * What is fixed against an edge of the window also hides all that scrolls in from there.
 * @param {Place} cover
 * @param {Place} scope
 * @returns {Clip}
 */
function extentOf(cover, scope) {
  const extent = intersect(cover.box, clipAround(cover));
  if (scope.up || !isPinned(cover)) return extent;
  return { ...extent, top: extent.top <= 0 ? -Infinity : extent.top,
    bottom: extent.bottom >= innerHeight ? Infinity : extent.bottom };
}

/**
 * @param {Survey} survey
 * @returns {Set<number>} The indexes of the covered rows.
 */
function findCovered({ covers, spots }) {
  const covered = new Set();
  const layers = new Map();
  let budget = MOST_COMPARISONS;
  for (const cover of new Set(covers.sort((one, other) => areaOf(other.box) - areaOf(one.box)))) {
    if (budget < 0) break;
    const scope = scopeOf(cover);
    const extent = extentOf(cover, scope);
    /** @type {boolean | undefined} */
    let passing;
    // Whatever a covered scroller holds is covered, wherever it has scrolled to.
    let scrolledUntil = 0;
    const end = Math.min(scope.end, spots.length);
    for (let at = scope.at + 1; at < end && !passing; at++, budget--) {
      const spot = spots[at];
      const { place, box, isText } = spot;
      const holdsCover = !isText && at < cover.at && cover.at < place.end;
      const within = at < scrolledUntil || spans(extent, box);
      if (holdsCover) continue;
      if (at === cover.at || (!isText && !within && place.scrolls)) {
        at = place.end - 1;
      } else if (within && !(passing ??= isPassing(cover, scope))) {
        if (!isText && place.scrolls) scrolledUntil = Math.max(scrolledUntil, place.end);
        if (!covered.has(at) && isPaintedOver(cover, spot, layers)) covered.add(at);
      }
    }
  }
  return covered;
}

/** @param {Survey} survey */
function dropCovered(survey) {
  const covered = findCovered(survey);
  if (covered.size === 0) return;
  const { rows } = survey;
  // A row stays for the sake of a descendant that does.
  for (let at = rows.length, keptDepth = 0; at-- > 0; ) {
    const depth = Number(rows[at][0]);
    if (keptDepth > depth) covered.delete(at);
    if (!covered.has(at)) keptDepth = depth;
  }
  /** @type {Map<number, number>} */
  const moved = new Map();
  survey.rows = rows.filter((_, at) => !covered.has(at) && moved.set(at, moved.size));
  survey.frames = survey.frames.filter(({ row }) => moved.has(row))
    .map((frame) => ({ ...frame, row: Number(moved.get(frame.row)) }));
}
