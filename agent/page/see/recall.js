// Takes an element's rows from the last look, if nothing in it is stale, its layout is its own
// affair, and it has kept its size and its room.

// What these show or are called can change with nothing of their own changing.
const LIVE_TAGS = new Set(["audio", "canvas", "embed", "frame", "iframe", "img", "label", "meter",
  "object", "progress", "q", "select", "textarea", "textPath", "use", "video"]);
const REFERENCES = /^aria-(labelledby|controls|owns)$/;
const SELF_CONTAINED =
  /^(block|flow-root|list-item|table-(row|cell)|(inline-)?(block|flex|grid|table))$/;
const NEVER_FLOATED = /^(inline|contents|table-)/;
// Lengths far down a page are rounded.
const ROUNDING = 0.05;

/** A DOMRect's numbers, each of which is a call to the browser. */
class Box {
  /** @param {{x: number, y: number, width: number, height: number}} rect */
  constructor({ x, y, width, height }) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
  }

  get left() { return this.x; }
  get top() { return this.y; }
  get right() { return this.x + this.width; }
  get bottom() { return this.y + this.height; }
}

/**
 * Where an element was when its rows were read.
 * @typedef {object} Setting
 * @property {number} x
 * @property {number} y
 * @property {Clip} clip Its parent's.
 * @property {Clip} reach The bounds of it and of all that it holds, seen or not.
 * @property {boolean} besideFloat
 */

/**
 * @param {number} one
 * @param {number} other
 */
function isSameLength(one, other) {
  return one === other || Math.abs(one - other) < ROUNDING;
}

/**
 * @param {Box} one
 * @param {Box} other
 */
function isSameSize(one, other) {
  return isSameLength(one.width, other.width) && isSameLength(one.height, other.height);
}

/**
 * @param {Clip} reach
 * @param {Clip} part
 * @param {number} [across] How far the part has moved, and so is the next.
 * @param {number} [down]
 */
function extendReach(reach, part, across = 0, down = 0) {
  reach.left = Math.min(reach.left, part.left + across);
  reach.top = Math.min(reach.top, part.top + down);
  reach.right = Math.max(reach.right, part.right + across);
  reach.bottom = Math.max(reach.bottom, part.bottom + down);
}

/**
 * @param {Box} box
 * @param {Clip} clip
 * @param {boolean} besideFloat
 * @returns {Setting}
 */
function settingOf({ x, y, right, bottom }, clip, besideFloat) {
  return { x, y, clip, reach: { left: x, top: y, right, bottom }, besideFloat };
}

/**
 * @param {Element} element
 * @param {Recall} recall
 */
function lastPlaceOf(element, { spots }) {
  const place = elementRecords.get(element)?.place;
  return place && spots[place.at]?.place === place ? place : undefined;
}

/**
 * Notes whether all that it holds must be read again. Its width is what theirs are relative to.
 * @param {Place} place
 * @param {Recall} recall
 */
function noteRestyling(place, recall) {
  const { element, box, style, up } = place;
  const before = !up?.isRestyled && !recall.restyled.has(element) && lastPlaceOf(element, recall);
  place.isRestyled = !before || !isSameLength(before.box.width, box.width) ||
    (!isSameLength(before.box.height, box.height) && /(^| )size/.test(style.containerType));
}

/**
 * Notes what the next look must read again, once the element's content has been read.
 * @param {Place} place
 * @param {Survey} survey
 */
function noteLiveness(place, survey) {
  const { element, style, display, position, up } = place;
  const tag = element.localName;
  const isFloat = !NEVER_FLOATED.test(display) && style.float !== "none";
  if (isFloat) {
    survey.floatBottom = Math.max(survey.floatBottom,
      place.box.bottom + Math.max(parseFloat(style.marginBottom), 0));
  }
  if (isFloat || LIVE_TAGS.has(tag) || tag.includes("-") || place.overflows ||
      display === "contents" || (position !== "static" && position !== "relative") ||
      place.inEditor !== up?.inEditor || awaitingView.has(element) ||
      place.names.some((name) => REFERENCES.test(name))) {
    survey.live.push(element);
  }
}

/**
 * Whether the clip cuts it just as it did, or neither did nor does.
 * @param {Setting} setting
 * @param {Box} box
 * @param {Clip} clip
 */
function hasSameRoom({ x, y, clip: then, reach }, box, clip) {
  const agree = (/** @type {number} */ one, /** @type {number} */ other) =>
    (one >= 0 && other >= 0) || isSameLength(one, other);
  const [across, down] = [box.x - x, box.y - y];
  return agree(reach.left - then.left, reach.left + across - clip.left) &&
    agree(reach.top - then.top, reach.top + down - clip.top) &&
    agree(then.right - reach.right, clip.right - reach.right - across) &&
    agree(then.bottom - reach.bottom, clip.bottom - reach.bottom - down);
}

/**
 * Its neighbours can move what is in a box of the same size, as by a baseline or a table's columns.
 * @param {Place} place
 * @param {Box} box
 * @param {Recall} recall
 * @param {Range} range
 * @returns {boolean}
 */
function holdsAsBefore(place, box, recall, range) {
  const isRow = place.display === "table-row";
  for (let at = place.at + 1, next; at < place.end; at = next) {
    const spot = recall.spots[at];
    next = spot.isText ? at + 1 : spot.place.end;
    if (!isRow && at > place.at + 1 && next < place.end) continue;
    if (spot.node) range.selectNodeContents(spot.node);
    const now = (spot.node ? range : spot.place.element).getBoundingClientRect();
    if (!isSameSize(now, spot.box) || !isSameLength(now.x - box.x, spot.box.x - place.box.x) ||
        !isSameLength(now.y - box.y, spot.box.y - place.box.y)) {
      return false;
    }
  }
  return true;
}

/**
 * @param {Place} place
 * @param {Recall} recall
 * @param {Range} range
 * @returns {Box | undefined} Where it is now, if it is laid out as it was.
 */
function measureIntact(place, recall, range) {
  const { element, display, style } = place;
  // A header's role depends on the cells beside it.
  if (!SELF_CONTAINED.test(display) || element.localName === "th" ||
      element instanceof SVGElement || (display.endsWith("grid") &&
        (style.gridTemplateColumns + style.gridTemplateRows).includes("subgrid"))) {
    return undefined;
  }
  const box = new Box(element.getBoundingClientRect());
  return isSameSize(box, place.box) && element.getClientRects().length === 1 &&
    holdsAsBefore(place, box, recall, range) ? box : undefined;
}

/**
 * @param {Place} place
 * @param {Box} box
 * @param {Place} parent
 * @param {Survey} survey
 * @param {Recall} recall
 */
function copyRows(place, box, parent, survey, recall) {
  const { rows, spots } = survey;
  const { at: from, end: to, setting } = place;
  const [across, down, shift] = [box.x - place.box.x, box.y - place.box.y, rows.length - from];
  for (let at = from; at < to; at++) {
    const spot = recall.spots[at];
    spot.box.x += across;
    spot.box.y += down;
    if (!spot.isText) {
      spot.place.at += shift;
      spot.place.end += shift;
    }
    rows.push(recall.rows[at]);
    spots.push(spot);
  }
  const row = rows[place.at] = [...rows[place.at]];
  row[COLUMN.x] = box.x - parent.box.x;
  row[COLUMN.y] = box.y - parent.box.y;
  place.up = parent;
  survey.runs += place.runs;
  extendReach(parent.setting.reach, setting.reach, box.x - setting.x, box.y - setting.y);
  if (place.isSolid) noteSolid(place, survey);
}

/**
 * @param {Element} element
 * @param {Place} parent
 * @param {Survey} survey
 * @param {Recall} recall
 * @returns {"copied" | "intact" | undefined} One that is intact is read again, but not measured.
 */
function recallElement(element, parent, survey, recall) {
  const place = parent.isRestyled || parent.folds || parent.inEditor || recall.stale.has(element)
    ? undefined : lastPlaceOf(element, recall);
  if (!place?.up || place.setting.besideFloat) return undefined;
  const { up, at, end } = place;
  const box = !parent.isIntact ? measureIntact(place, recall, survey.range)
    : new Box({ ...place.box, x: parent.box.x + Number(recall.rows[at][COLUMN.x]),
      y: parent.box.y + Number(recall.rows[at][COLUMN.y]) });
  const length = survey.rows.length + end - at;
  if (!box || box.top < survey.floatBottom || length >= MAX_NODES) return undefined;
  const isStyledAlike = at === survey.rows.length || Math.max(end, length) < MOST_STYLED_NODES ||
    Math.min(at, survey.rows.length) >= MOST_STYLED_NODES;
  if (!isStyledAlike || up.ground !== parent.ground || up.struck !== parent.struck ||
      !hasSameRoom(place.setting, box, parent.clip)) {
    return "intact";
  }
  copyRows(place, box, parent, survey, recall);
  return "copied";
}
