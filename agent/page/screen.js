// What a user can see, as the rows that page_script.c reads.

const MAX_NODES = 200000;
const UNRENDERED = /^(script|style|template|noscript|head)$/;
const NO_CHILDREN = /^(input|textarea|img|iframe|canvas|video|audio|progress|meter)$/;
const UNTYPED_INPUTS = /^(button|checkbox|file|image|radio|range|reset|submit|color)$/;
// Only these, custom elements and elements with ARIA attributes have a state or a value.
const STATEFUL = new Set(["button", "dialog", "fieldset", "form", "input", "label", "meter",
  "optgroup", "option", "progress", "select", "summary", "textarea"]);
const REF_COLUMN = 1;
const FLAGS_COLUMN = 8;
const INK_COLUMN = 11;
// Past this many nodes, colours and type are not worth their time.
const MOST_STYLED_NODES = 10000;

/**
 * A row holds its depth, and its place from its parent's, so that it stays the same when what is
 * around it moves.
 * @typedef {(string | number)[]} Row
 */

/**
 * @typedef {object} Survey
 * @property {Row[]} rows
 * @property {string[]} texts
 * @property {ReturnType<typeof describeFrame>[]} frames
 * @property {string} incomplete
 * @property {Element | null} focused
 * @property {Element | null} overlaid An unmarked dialog, known by its backdrop.
 * @property {Range} range
 * @property {number} scrollX
 * @property {number} runs How many runs of text there are so far.
 * @property {boolean} isFullscreen Then any element may be modal.
 */

/**
 * What a node inherits.
 * @typedef {object} Parent
 * @property {number} depth
 * @property {number} ref
 * @property {number} x
 * @property {number} y
 * @property {boolean} pointer
 * @property {boolean} transparent
 * @property {boolean} shown
 * @property {boolean} mayBeDisabled
 * @property {boolean} struck
 * @property {boolean} [hasText] Of its own.
 * @property {boolean} folds It is, or is in, a details element.
 */

/**
 * @param {string} letter
 * @param {string | boolean | null} state
 */
function toggleFlag(letter, state) {
  if (state === null || state === "undefined") return "";
  if (state === "mixed") return `~${letter}`;
  return state && state !== "false" ? letter.toUpperCase() : letter;
}

/** @param {Element} element */
function toggleFlags(element) {
  /** @type {string | boolean | null} */
  let checked = element.ariaChecked ?? element.ariaPressed;
  /** @type {string | boolean | null} */
  let selected = element.ariaSelected ?? element.ariaCurrent;
  /** @type {string | boolean | null} */
  let expanded = element.ariaExpanded;
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) {
    // A widget that keeps its own state may leave the input's behind.
    checked = element.ariaChecked ?? (element.indeterminate ? "mixed" : element.checked);
  } else if (element instanceof HTMLOptionElement) {
    selected = element.selected;
  } else if (element.localName === "summary") {
    expanded = /** @type {HTMLDetailsElement} */ (element.parentElement).open ?? null;
  }
  return toggleFlag("c", checked) + toggleFlag("s", selected) + toggleFlag("e", expanded);
}

/** @param {Element} element */
function isEditable(element) {
  if (element instanceof HTMLInputElement) {
    return !element.readOnly && !UNTYPED_INPUTS.test(element.type);
  }
  return element instanceof HTMLTextAreaElement ? !element.readOnly : isEditingHost(element);
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {Survey} survey
 */
function stateFlags(element, role, survey) {
  let flags = toggleFlags(element);
  if (element === survey.focused) flags += "f";
  if (element === survey.overlaid || element.ariaModal === "true") flags += "m";
  if (role === "generic") return flags;
  if (isEditable(element)) flags += "w";
  if (isDisabled(element)) flags += "d";
  if (element.matches(":user-invalid, [aria-invalid=true]")) flags += "i";
  if (element.matches(":required, [aria-required=true]")) flags += "r";
  if (element.matches(":modal")) flags += "m";
  if (isPassword(element) && heldBy(element)) flags += "p";
  return flags;
}

/** @param {Element} element */
function heldBy(element) {
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map((option) => option.label).join(", ");
  }
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return [...(element.files ?? [])].map((f) => f.name).join(", ");
    return /^(checkbox|radio|button|submit|reset)$/.test(element.type) ? "" : element.value;
  }
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
    return String(element.value);
  }
  if (isEditingHost(element)) return /** @type {HTMLElement} */ (element).innerText.trim();
  return element.ariaValueNow ?? "";
}

/** @param {Element} element */
function isPassword(element) {
  return element instanceof HTMLInputElement && element.type === "password";
}

/**
 * @param {Row} row
 * @param {Element} element
 * @param {string[]} names
 */
function addAttributes(row, element, names) {
  for (const name of names) {
    if (name === "style" || name === "d" || name.startsWith("on")) continue;
    if (name.includes("value") && isPassword(element)) continue;
    const value = element.getAttribute(name) ?? "";
    // A long class list is usual, and a check may say that it lacks one of them.
    if (value.length <= 300 || name === "class") row.push(name, value);
  }
}

/** @param {Element} element */
function isWholePage(element) {
  return element === document.body || element === document.documentElement;
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
function hidesItsContent(element, style, box) {
  if ((box.width <= 1 && style.overflowX !== "visible") ||
      (box.height <= 1 && style.overflowY !== "visible")) {
    return style.display !== "inline" && style.display !== "contents" && !isWholePage(element);
  }
  const { position } = style;
  if ((position !== "absolute" && position !== "fixed") || isWholePage(element)) return false;
  if (/^rect\([01]px, [01]px, [01]px, [01]px\)$/.test(style.clip)) return true;
  if (position === "fixed" && box.width > 0 &&
      (box.left >= innerWidth || box.top >= innerHeight || box.right <= 0 || box.bottom <= 0)) {
    return true;
  }
  return box.right + scrollX < -900 || box.bottom + scrollY < -900 && !isScrolledAway(element);
}

/** @param {Element} element */
function isScrolledAway(element) {
  for (let at = parentOf(element); at; at = parentOf(at)) if (at.scrollTop > 0) return true;
  return false;
}

/**
 * @param {Text} node
 * @param {Parent} parent
 * @param {Survey} survey
 */
function addText(node, parent, survey) {
  const text = node.data.replace(/\s+/g, " ");
  if (text === "") return;
  survey.range.selectNodeContents(node);
  const { x, y, width, height } = survey.range.getBoundingClientRect();
  if (height === 0 || (width === 0 && text !== " ") || x + width + survey.scrollX < -900) return;
  if (!parent.transparent) survey.texts.push(text);
  if (text !== " ") {
    parent.hasText = true;
    survey.runs++;
  }
  survey.rows.push([parent.depth + 1, parent.ref, "text", text, x - parent.x, y - parent.y, width,
    height, parent.transparent ? "t" : ""]);
}

/**
 * @param {HTMLSelectElement} list
 * @param {Parent} parent
 * @param {Survey} survey
 */
function addOptions(list, parent, survey) {
  const closed = roleOf(list) === "combobox";
  for (const option of list.options) {
    if (option.hidden) continue;
    const flags = `b${closed ? "o" : ""}${stateFlags(option, "option", survey)}`;
    const { x, y, width, height } = option.getBoundingClientRect();
    const ref = refOf(option);
    const row = [parent.depth + 1, ref, "option", option.label, x - parent.x, y - parent.y, width,
      height, flags, "", 0, 0, 0, 0, "", "tag", "option"];
    addAttributes(row, option, option.getAttributeNames());
    survey.rows.push(row);
    if (!closed) survey.rows.push([parent.depth + 2, ref, "text", option.label, 0, 0, width, height]);
  }
}

/**
 * @param {Element} element
 * @param {boolean} startsPointer The cursor becomes a hand over it.
 */
function reactsToPress(element, startsPointer) {
  return (startsPointer || pressListeners.has(element) ||
    /** @type {HTMLElement} */ (element).onclick != null) && !isWholePage(element);
}

/** @param {Element} element */
function controlledBy(element) {
  const other = element instanceof HTMLLabelElement ? element.control
    : (referencedBy(element, "aria-controls")[0] ?? referencedBy(element, "aria-owns")[0]);
  return other ? refOf(other) : 0;
}

/**
 * Whether it has none of what stateFlags(), heldBy() and controlledBy() ask about. Most elements
 * have none, and each question to the browser takes time.
 * @param {Element} element
 * @param {string[]} attributeNames
 * @param {Survey} survey
 */
function isStateless(element, attributeNames, survey) {
  const tag = element.localName;
  return !STATEFUL.has(tag) && !tag.includes("-") && !survey.isFullscreen &&
    !attributeNames.some((name) => name.startsWith("aria-")) &&
    element !== survey.focused && element !== survey.overlaid &&
    !(/** @type {HTMLElement} */ (element).isContentEditable);
}

/**
 * @param {Element} element
 * @param {Parent} parent
 * @param {Survey} survey
 */
function addElement(element, parent, survey) {
  const { rows } = survey;
  const tag = element.localName;
  if (UNRENDERED.test(tag)) return;
  if (rows.length >= MAX_NODES) {
    survey.incomplete = "the page has more than 200,000 nodes";
    return;
  }
  const { ref, style } = recordOf(element);
  const { display } = style;
  let box = element.getBoundingClientRect();
  // What has a size is rendered, unless it is folded away.
  const rendered = (box.width > 0 && !parent.folds) || display === "contents" ||
    element.checkVisibility();
  const hidden = !rendered || hidesItsContent(element, style, box);
  const label = tag === "input" ? shownLabelOf(element) : undefined;
  const wrapper = tag === "input" && !label && (hidden || isTooFaintToUse(style, box))
    ? wrapperOf(element) : undefined;
  const standIn = label ?? wrapper;
  if (hidden && !standIn) return;
  if (standIn && (hidden || wrapper)) box = standIn.getBoundingClientRect();
  const styled = rows.length < MOST_STYLED_NODES;

  const { x, y, width, height } = box;
  const names = element.getAttributeNames();
  const role = element === survey.overlaid ? "dialog" : roleOf(element);
  /** @type {Parent} */
  const self = {
    depth: parent.depth + 1,
    ref,
    x,
    y,
    pointer: style.cursor === "pointer",
    transparent: parent.transparent || (style.opacity === "0" && !standIn),
    shown: style.visibility === "visible" || standIn !== undefined,
    struck: parent.struck || (styled && style.textDecorationLine.includes("line-through")),
    mayBeDisabled: parent.mayBeDisabled || names.includes("aria-disabled"),
    folds: parent.folds || tag === "details",
  };
  const stateless = !self.mayBeDisabled && isStateless(element, names, survey);
  const block = !/^(inline|contents|ruby)/.test(display) || tag === "br";
  let flags = (block ? "b" : "") + (self.transparent ? "t" : "");
  if (self.shown && !stateless) flags += stateFlags(element, role, survey);
  if (self.shown && reactsToPress(element, self.pointer && !parent.pointer)) flags += "k";
  if (self.pointer) flags += "n";
  if (styled && !standIn && style.pointerEvents === "none") flags += "g";
  if (!standIn && /^(absolute|fixed)$/.test(style.position)) flags += "a";
  if (style.overflowY !== "visible" || self.depth === 0) flags += scrollFlags(element);
  const row = [self.depth, self.ref, self.shown ? role : "generic",
    self.shown ? nameOf(element, role) : "", x - parent.x, y - parent.y, width, height, flags,
    self.shown && !stateless && !isPassword(element) ? heldBy(element) : "",
    stateless ? 0 : controlledBy(element), 0, 0, 0, "", "tag", tag];
  addAttributes(row, element, names);
  const at = rows.push(row) - 1;
  const runsBefore = survey.runs;

  if (element instanceof HTMLSelectElement) {
    if (self.shown) addOptions(element, self, survey);
  } else if (isFrame(element) && self.shown && width * height > 1) {
    survey.frames.push(describeFrame(element, at));
  } else if (!NO_CHILDREN.test(tag) && style.contentVisibility !== "hidden") {
    const showsText = self.shown && !(tag === "details" && !element.hasAttribute("open"));
    for (const child of childrenOf(element)) {
      if (child instanceof Element) addElement(child, self, survey);
      else if (showsText && child instanceof Text) addText(child, self, survey);
    }
  }
  const text = { own: self.hasText === true, any: survey.runs > runsBefore, struck: self.struck };
  const looks = styled && self.shown ? looksOf(element, style, text) : NO_LOOKS;
  row[FLAGS_COLUMN] += looks.flags;
  row.splice(INK_COLUMN, 4, looks.ink, looks.fill, looks.size, looks.glyph);
  const drawn = self.shown &&
    (width * height > 0 || tag === "br" || role === "link" || standIn || looks.glyph);
  if (!drawn && rows.length === at + 1 && at > 0) rows.pop();
}

/** The box in front of a see-through sheet that covers the whole window. */
function findOverlaid() {
  const sheet = elementAt(2, innerHeight - 2);
  if (!sheet || sheet !== elementAt(innerWidth - 20, 2)) return null;
  const style = getComputedStyle(sheet);
  const seeThrough = Number(style.opacity) < 1 || /^rgba.* 0\.\d+\)$/.test(style.backgroundColor);
  if (style.position !== "fixed" || !seeThrough) return null;
  let front = elementAt(innerWidth / 2, innerHeight / 2);
  if (front === sheet) front = elementAt(innerWidth / 2, innerHeight / 4);
  if (!front || front === sheet) return null;
  for (let up; (up = parentOf(front)) && !encloses(up, sheet); ) front = up;
  const marked = "dialog, [role=dialog], [role=alertdialog]";
  return front.closest(marked) || front.querySelector(marked) ? null : front;
}

function surveyPage() {
  /** @type {Survey} */
  const survey = {
    rows: [],
    texts: [],
    frames: [],
    incomplete: "",
    focused: focusedElement(),
    overlaid: findOverlaid(),
    range: new Range(),
    scrollX,
    runs: 0,
    isFullscreen: Boolean(document.fullscreenElement),
  };
  const root = {
    depth: -1, ref: 0, x: 0, y: 0, pointer: false, transparent: false, shown: true,
    mayBeDisabled: false, struck: false, folds: false,
  };
  const { documentElement } = document;
  if (documentElement) withLabelsIndexed(() => addElement(documentElement, root, survey));
  if (elementsByRef.size > survey.rows.length) releaseRemovedElements();
  return survey;
}
