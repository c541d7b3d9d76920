// What a user can see, as the rows that page_script.c reads.

const MAX_NODES = 200000;
const UNRENDERED = /^(script|style|template|noscript|head)$/;
const NO_CHILDREN = /^(input|textarea|img|iframe|canvas|video|audio|progress|meter)$/;
const COLUMN =
  { ref: 1, role: 2, name: 3, x: 4, y: 5, flags: 8, ink: 11, fill: 12, attributes: 15 };
// Past this many nodes, colours and type are not worth their time.
const MOST_STYLED_NODES = 10000;
// Text that is fainter or lower than this cannot be read.
const FAINTEST_OPACITY = 0.02;
const LOWEST_TEXT = 3;
const BLINDING_BLUR = 8;

/**
 * A row holds its depth, and its place from its parent's, so that it stays the same when what is
 * around it moves.
 * @typedef {(string | number)[]} Row
 */

/**
 * @typedef {object} Survey
 * @property {Row[]} rows
 * @property {Spot[]} spots Where each row is.
 * @property {Place[]} covers Opaque boxes that may lie over others.
 * @property {ReturnType<typeof describeFrame>[]} frames
 * @property {string} incomplete
 * @property {Element | null} focused
 * @property {Element | null} overlaid An unmarked dialog, known by its backdrop.
 * @property {Set<Element>} editors What editors draw their text in, and what takes it for them.
 * @property {Set<Element>} worded Those to which a style sheet may add words.
 * @property {Range} range
 * @property {number} runs How many runs of text there are so far.
 * @property {{at: number, ink: number}[]} suspects Runs that may have the colour of their ground.
 * @property {number[]} [canvases] What may lie under the document.
 * @property {number} comparisons How many boxes those runs have been compared with.
 * @property {boolean} isFullscreen Then any element may be modal.
 * @property {boolean} isOfPage It is of the whole page, and so the next look may recall it.
 * @property {Recall} [recall]
 * @property {Element[]} live What the next look must read again, whether or not it has changed.
 * @property {Element[]} restless The same, with all that they hold.
 * @property {number} floatBottom How far down the floated boxes so far reach.
 */

/**
 * An element during a survey, with what its descendants inherit.
 * @typedef {object} Place
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {Place | null} up Null for the window, which stands above the root element.
 * @property {number} depth
 * @property {number} ref
 * @property {Box} box
 * @property {string} display
 * @property {string} position
 * @property {Clip} clip Where its content can be seen.
 * @property {Clip} [mask] What it cuts even its positioned descendants to.
 * @property {boolean} scrolls
 * @property {boolean} hidden Nothing of its own box can be seen, though a descendant's may be.
 * @property {boolean} shown Its visibility lets it draw.
 * @property {boolean} replaced A stand-in is drawn for it.
 * @property {number} opacity With that of its ancestors.
 * @property {number} fill
 * @property {number} ground The fill of the nearest box that has one.
 * @property {boolean} pointer
 * @property {boolean} struck
 * @property {boolean} inEditor Its text is a field's value.
 * @property {boolean} mayBeDisabled
 * @property {boolean} folds It is, or is in, a details element.
 * @property {string[]} names Of its attributes.
 * @property {boolean} hasText Of its own.
 * @property {boolean} overflows It clips content that a script could scroll to.
 * @property {boolean} isSolid It is opaque, or is filled by a child that is.
 * @property {boolean} isRestyled Nothing in it can be recalled.
 * @property {boolean} isIntact All in it is known to be laid out as at the last look.
 * @property {Setting} setting
 * @property {number} runs How many runs of text it holds.
 * @property {number} at The index of its row.
 * @property {number} end The index after its last descendant's.
 */

/**
 * A run has its parent's place.
 * @typedef {{box: Box, place: Place, isText: boolean, node?: Text}} Spot
 */

/** @returns {Place} */
function placeOfWindow() {
  const element = document.documentElement;
  const box = new Box({ x: 0, y: 0, width: innerWidth, height: innerHeight });
  return {
    element, style: getComputedStyle(element), up: null, depth: -1, ref: 0,
    box, display: "block", position: "static",
    clip: clipOfPage(), mask: undefined, scrolls: false, hidden: false, shown: true,
    replaced: false, opacity: 1, fill: 0, ground: 0, pointer: false, struck: false, inEditor: false,
    mayBeDisabled: false, folds: false, names: [], hasText: false, overflows: false, isSolid: false,
    isRestyled: false, isIntact: false, setting: settingOf(box, EVERYWHERE, false), runs: 0, at: 0,
    end: Infinity,
  };
}

/** @param {CSSStyleDeclaration} style */
function isMaskedAway(style) {
  const { maskImage } = style;
  if (!maskImage?.includes("(")) return false;
  if (/^0(px|%)|^\S+ 0(px|%)$/.test(style.maskSize) && !style.maskSize.includes(",")) return true;
  const colours = coloursIn(maskImage);
  return !maskImage.includes("url(") && colours.length > 0 &&
    colours.every((colour) => alphaOf(colour) < FAINTEST_OPACITY);
}

/** @param {CSSStyleDeclaration} style */
function opacityOf(style) {
  const { opacity, filter } = style;
  if (isMaskedAway(style) || Number(/blur\(([\d.]+)px/.exec(filter)?.[1]) >= BLINDING_BLUR) return 0;
  return Number(opacity) * Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1);
}

/**
 * @param {Element} element
 * @param {Place} parent
 * @param {Survey} survey
 * @returns {Place | undefined} Nothing if neither it nor any descendant can be seen.
 */
function enter(element, parent, survey) {
  const tag = element.localName;
  if (UNRENDERED.test(tag)) return undefined;
  const { ref, style } = recordOf(element);
  const { display } = style;
  const box = new Box(element.getBoundingClientRect());
  // What has a size is rendered, unless it is folded away.
  const rendered = (box.width > 0 && !parent.folds) || display === "contents" ||
    element.checkVisibility();
  if (!rendered && tag !== "input") return undefined;
  if (tag === "input") survey.live.push(element);
  const names = element.getAttributeNames();
  const fill = survey.rows.length < MOST_STYLED_NODES ? packColour(style.backgroundColor) : 0;
  /** @type {Place} */
  const place = {
    element, style, up: parent, depth: parent.depth + 1, ref, box, display,
    position: display === "contents" ? "static" : style.position,
    clip: parent.clip, mask: undefined, scrolls: false, hidden: !rendered,
    shown: style.visibility === "visible", replaced: false,
    opacity: parent.opacity * opacityOf(style), fill, ground: fill || parent.ground,
    pointer: style.cursor === "pointer",
    struck: parent.struck ||
      (survey.rows.length < MOST_STYLED_NODES && style.textDecorationLine.includes("line-through")),
    inEditor: parent.inEditor ? !element.matches(EDITOR_WIDGETS)
      : survey.editors.has(element) || isEditingHost(element),
    mayBeDisabled: parent.mayBeDisabled || names.includes("aria-disabled"),
    folds: parent.folds || tag === "details",
    names, hasText: false, overflows: false, isSolid: false, isRestyled: false, isIntact: false,
    setting: settingOf(box, parent.clip, box.top < survey.floatBottom), runs: 0,
    at: survey.rows.length, end: survey.rows.length,
  };
  if (style.backfaceVisibility === "hidden" && facesAway(place)) return undefined;
  applyClipping(place);
  const standIn = tag === "input" || survey.editors.has(element)
    ? standInFor(element, place.hidden) : undefined;
  if (standIn) adoptStandIn(place, standIn.box);
  return rendered || standIn ? place : undefined;
}

/**
 * @param {Place} place
 * @param {Element} drawn
 */
function adoptStandIn(place, drawn) {
  let around = /** @type {Place} */ (place.up);
  const { opacity } = around;
  while (around.up && !encloses(around.element, drawn)) around = around.up;
  const box = new Box(drawn.getBoundingClientRect());
  const hidden = place.hidden && !overlaps(box, around.clip);
  Object.assign(place, { box, hidden, opacity, shown: true, replaced: true });
}

/**
 * @param {Text} node
 * @param {Place} parent
 * @param {Survey} survey
 */
function addText(node, parent, survey) {
  if (node.data === "") return;
  survey.range.selectNodeContents(node);
  const box = new Box(survey.range.getBoundingClientRect());
  if (box.height < LOWEST_TEXT) return;
  extendReach(parent.setting.reach, box);
  if (!overlaps(box, parent.clip)) return;
  const text = linesWithin(node, box, parent.clip).replace(/\s+/g, " ");
  if (text === "" || (box.width === 0 && text !== " ")) return;
  if (text !== " ") {
    parent.hasText = true;
    survey.runs++;
  }
  const faint = parent.opacity < FAINTEST_OPACITY || (text !== " " && isInkless(parent, survey));
  survey.rows.push([parent.depth + 1, parent.ref, "text", text, box.x - parent.box.x,
    box.y - parent.box.y, box.width, box.height, faint ? "t" : ""]);
  survey.spots.push({ box, place: parent, isText: true, node });
}

/**
 * @param {HTMLSelectElement} list
 * @param {Place} parent
 * @param {Survey} survey
 */
function addOptions(list, parent, survey) {
  const closed = roleOf(list) === "combobox";
  const { rows, spots } = survey;
  for (const option of list.options) {
    if (option.hidden) continue;
    const flags = `b${closed ? "o" : ""}${stateFlags(option, "option", survey)}`;
    const { x, y, width, height } = option.getBoundingClientRect();
    const ref = refOf(option);
    const row = [parent.depth + 1, ref, "option", option.label, x - parent.box.x, y - parent.box.y,
      width, height, flags, "", 0, 0, 0, 0, "", "tag", "option"];
    addAttributes(row, option, option.getAttributeNames());
    rows.push(row);
    if (!closed) rows.push([parent.depth + 2, ref, "text", option.label, 0, 0, width, height]);
  }
  while (spots.length < rows.length) spots.push({ box: parent.box, place: parent, isText: true });
}

/**
 * @param {Place} place
 * @param {Survey} survey
 */
function addContent(place, survey) {
  const { element, box } = place;
  const tag = element.localName;
  const drawn = place.shown && !place.hidden;
  if (element instanceof HTMLSelectElement) {
    if (drawn) addOptions(element, place, survey);
  } else if (isFrame(element)) {
    if (drawn && box.width * box.height > 1) survey.frames.push(describeFrame(element, place.at));
  } else if (!NO_CHILDREN.test(tag)) {
    const { contentVisibility } = place.style;
    if (contentVisibility === "hidden") return;
    if (contentVisibility === "auto") survey.restless.push(element);
    const showsText = place.shown && !place.inEditor &&
      !(tag === "details" && !element.hasAttribute("open"));
    for (const child of childrenOf(element)) {
      if (child instanceof Element) addElement(child, place, survey);
      else if (showsText && child instanceof Text) addText(child, place, survey);
    }
    if (drawn && hasSealedRoot(element)) survey.incomplete = "a closed shadow root cannot be read";
    if (drawn && isUnreadableEmbed(place)) survey.incomplete = "an embedded document cannot be read";
  } else if (drawn && tag === "canvas" && isUnreadableStage(place)) {
    survey.incomplete = "most of the page is a canvas whose words cannot be read";
  }
}

/**
 * @param {Place} place
 * @param {Survey} survey
 */
function layoutFlags(place, survey) {
  const { element, position } = place;
  const isBlock = !/^(inline|contents|ruby)/.test(place.display) || element.localName === "br";
  let flags = isBlock ? "b" : "";
  if (place.opacity < FAINTEST_OPACITY) flags += "t";
  if (place.shown && reactsToPress(element, place.pointer && !place.up?.pointer)) flags += "k";
  if (place.pointer) flags += "n";
  if (place.scrolls || place.depth === 0) flags += scrollFlags(element);
  if (place.replaced) return flags;
  if (position === "absolute" || position === "fixed") flags += "a";
  if (survey.rows.length < MOST_STYLED_NODES && place.style.pointerEvents === "none") flags += "g";
  return flags;
}

/**
 * @param {Place} place
 * @param {string} role
 * @param {Looks} looks
 * @param {Survey} survey
 * @returns {Row}
 */
function rowOf(place, role, looks, survey) {
  const { element, box, shown, names } = place;
  const origin = /** @type {Place} */ (place.up).box;
  const stateless = !place.mayBeDisabled && isStateless(element, names, survey);
  const flags = layoutFlags(place, survey) + looks.flags +
    (shown && !stateless ? stateFlags(element, role, survey) : "");
  const row = [place.depth, place.ref, shown ? role : "generic", shown ? nameOf(element, role) : "",
    box.x - origin.x, box.y - origin.y, box.width, box.height, flags,
    shown && !stateless && !isPassword(element) ? heldBy(element) : "",
    stateless ? 0 : controlledBy(element), looks.ink, looks.fill, looks.size, looks.glyph,
    "tag", element.localName];
  addAttributes(row, element, names);
  if (place.inEditor && !stateless && !names.includes("placeholder") && isEditor(element)) {
    const placeholder = placeholderOfEditor(element);
    if (placeholder) row.push("placeholder", placeholder);
  }
  if (place.inEditor && !stateless && isEditor(element) && hasUndrawnLines(element)) {
    row.push("undrawn", "lines");
  }
  if (isPlaceholder(place)) row.push("undrawn", "content");
  const painted = shown && !place.hidden &&
    (survey.worded.has(element) ? wordsOfOrnaments(element) : wordsPaintedOn(element));
  if (painted) row.push("painted", painted);
  return row;
}

/**
 * @param {Element} element
 * @param {Place} parent
 * @param {Survey} survey
 */
function addElement(element, parent, survey) {
  const { rows, spots } = survey;
  if (rows.length >= MAX_NODES) {
    survey.incomplete = "the page has more than 200,000 nodes";
    return;
  }
  const recalled = survey.recall && recallElement(element, parent, survey, survey.recall);
  const place = recalled === "copied" ? undefined : enter(element, parent, survey);
  if (!place) return;
  place.isIntact = recalled === "intact";
  if (survey.recall) noteRestyling(place, survey.recall);
  if (survey.isOfPage) recordOf(element).place = place;
  const { box, at } = place;
  const runsBefore = survey.runs;
  rows.push([]);
  spots.push({ box, place, isText: false });
  addContent(place, survey);
  noteLiveness(place, survey);
  extendReach(parent.setting.reach, place.setting.reach);
  place.runs = survey.runs - runsBefore;

  const role = element === survey.overlaid ? "dialog" : roleOf(element);
  const visible = place.shown && !place.hidden &&
    !(parent.inEditor && place.inEditor && !PARTS_OF_EDITORS.has(role));
  const text = { own: place.hasText, any: place.runs > 0, struck: place.struck };
  const looks = visible && at < MOST_STYLED_NODES ? looksOf(place, text) : NO_LOOKS;
  const drawn = visible && (box.width * box.height > 0 || element.localName === "br" ||
    role === "link" || place.replaced || looks.glyph !== "");
  if (!drawn && rows.length === at + 1 && at > 0) {
    rows.pop();
    spots.pop();
    return;
  }
  rows[at] = rowOf(place, role, looks, survey);
  place.end = rows.length;
  if (drawn) noteCover(place, looks.fill, survey);
  if (drawn && text.any && at < MOST_STYLED_NODES) noteVeils(place, survey);
}

/** @returns {Survey} */
function beginSurvey() {
  return {
    rows: [], spots: [], covers: [], frames: [], incomplete: "", focused: focusedElement(),
    overlaid: null, editors: new Set(), worded: new Set(), range: new Range(), runs: 0,
    isOfPage: false, recall: undefined, live: [], restless: [], floatBottom: -Infinity,
    suspects: [], canvases: undefined, comparisons: 0,
    isFullscreen: Boolean(document.fullscreenElement),
  };
}

/**
 * @param {Element} element
 * @returns {Row[]} What can be seen of it, unless something covers it.
 */
function surveyElement(element) {
  const survey = beginSurvey();
  const ancestors = [];
  for (let up = parentOf(element); up; up = parentOf(up)) ancestors.unshift(up);
  /** @type {Place | undefined} */
  let place = placeOfWindow();
  for (const ancestor of ancestors) place &&= enter(ancestor, place, survey);
  if (place) addElement(element, place, survey);
  markCamouflaged(survey);
  return survey.rows;
}

function surveyPage() {
  const survey = beginSurvey();
  if (!document.documentElement) return survey;
  probeForSealedRoots();
  survey.overlaid = findOverlaid();
  survey.editors = findDrawnEditors();
  survey.worded = findWorded();
  survey.isOfPage = true;
  withLabelsIndexed(() =>
    walkRecalling(survey, () => addElement(document.documentElement, placeOfWindow(), survey)));
  markCamouflaged(survey);
  dropCovered(survey);
  if (elementsByRef.size > survey.rows.length) releaseRemovedElements();
  return survey;
}
