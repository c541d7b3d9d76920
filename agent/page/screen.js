// What a user can see, as the rows that page_script.c reads.

const MAX_NODES = 200000;
const UNRENDERED = /^(script|style|template|noscript|head)$/;
const NO_CHILDREN = /^(input|textarea|img|iframe|canvas|video|audio|progress|meter)$/;
const UNTYPED_INPUTS = /^(button|checkbox|file|image|radio|range|reset|submit|color)$/;

/**
 * @typedef {object} Survey
 * @property {(string | number)[][]} rows
 * @property {Set<string>} texts
 * @property {ReturnType<typeof describeFrame>[]} frames
 * @property {string} incomplete
 * @property {Element | null} focused
 * @property {Element | null} overlaid An unmarked dialog, known by its backdrop.
 * @property {Range} range
 */

/**
 * What a node inherits.
 * @typedef {{row: number, ref: number, pointer: boolean, transparent: boolean, shown: boolean}} Parent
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
    checked = element.indeterminate ? "mixed" : element.checked;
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
  if (element instanceof HTMLInputElement && element.type === "password" && element.value) {
    flags += "p";
  }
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
function attributesOf(element) {
  const attributes = ["tag", element.localName];
  const secretive = element instanceof HTMLInputElement && element.type === "password";
  for (const { name, value } of element.attributes) {
    if (name === "style" || name === "d" || name.startsWith("on")) continue;
    if (value.length <= 300 && !(secretive && name.includes("value"))) attributes.push(name, value);
  }
  return attributes;
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
function hidesItsContent(element, style, box) {
  if (element === document.body || element === document.documentElement) return false;
  if ((box.width <= 1 && style.overflowX !== "visible") ||
      (box.height <= 1 && style.overflowY !== "visible")) {
    return style.display !== "inline" && style.display !== "contents";
  }
  if (style.position !== "absolute" && style.position !== "fixed") return false;
  if (/^rect\([01]px, [01]px, [01]px, [01]px\)$/.test(style.clip)) return true;
  if (style.position === "fixed" && box.width > 0 &&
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
 * A control that a page hides in order to draw its own is still there, in its label.
 * @param {Element} element
 */
function standIn(element) {
  if (!element.matches("input:is([type=checkbox], [type=radio], [type=file])")) return undefined;
  return labelsOf(element).find((label) => label.checkVisibility({ visibilityProperty: true }));
}

/** @param {DOMRect} box */
const boxColumns = (box) => [box.x, box.y, box.width, box.height].map(Math.round);

/**
 * @param {Text} node
 * @param {Parent} parent
 * @param {Survey} survey
 */
function addText(node, parent, survey) {
  if (!parent.shown) return;
  const text = node.data.replace(/\s+/g, " ");
  if (text === "") return;
  survey.range.selectNodeContents(node);
  const box = survey.range.getBoundingClientRect();
  if (box.height === 0 || (box.width === 0 && text !== " ") || box.right + scrollX < -900) return;
  if (!parent.transparent) survey.texts.add(text.trim());
  survey.rows.push([parent.row, parent.ref, "text", text, ...boxColumns(box),
    parent.transparent ? "t" : ""]);
}

/**
 * @param {HTMLSelectElement} list
 * @param {number} row
 * @param {Survey} survey
 */
function addOptions(list, row, survey) {
  const closed = roleOf(list) === "combobox";
  for (const option of list.options) {
    if (option.hidden) continue;
    const flags = `b${closed ? "o" : ""}${stateFlags(option, "option", survey)}`;
    const box = boxColumns(option.getBoundingClientRect());
    const at = survey.rows.push([row, refOf(option), "option", option.label, ...box, flags,
      "", 0, ...attributesOf(option)]) - 1;
    if (!closed) survey.rows.push([at, refOf(option), "text", option.label, ...box]);
  }
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Parent} parent
 */
function reactsToPress(element, style, parent) {
  if (element === document.body || element === document.documentElement) return false;
  return (style.cursor === "pointer" && !parent.pointer) || pressListeners.has(element) ||
    /** @type {HTMLElement} */ (element).onclick != null;
}

/** @param {Element} element */
function controlledBy(element) {
  const other = element instanceof HTMLLabelElement ? element.control
    : (referencedBy(element, "aria-controls")[0] ?? referencedBy(element, "aria-owns")[0]);
  return other ? refOf(other) : 0;
}

/**
 * @param {Element} element
 * @param {Parent} parent
 * @param {Survey} survey
 */
function addElement(element, parent, survey) {
  if (UNRENDERED.test(element.localName)) return;
  if (survey.rows.length >= MAX_NODES) {
    survey.incomplete = "the page has more than 200,000 nodes";
    return;
  }
  const style = getComputedStyle(element);
  const label = standIn(element);
  let box = element.getBoundingClientRect();
  const hidden = (style.display !== "contents" && !element.checkVisibility()) ||
    hidesItsContent(element, style, box);
  if (hidden && !label) return;
  if (hidden && label) box = label.getBoundingClientRect();

  const { rows } = survey;
  const role = element === survey.overlaid ? "dialog" : roleOf(element);
  /** @type {Parent} */
  const self = {
    row: rows.length,
    ref: refOf(element),
    pointer: style.cursor === "pointer",
    transparent: parent.transparent || (style.opacity === "0" && !label),
    shown: style.visibility === "visible" || label !== undefined,
  };
  const block = !/^(inline|contents|ruby)/.test(style.display) || element.localName === "br";
  let flags = (block ? "b" : "") + (self.transparent ? "t" : "");
  if (self.shown) {
    flags += stateFlags(element, role, survey) + (reactsToPress(element, style, parent) ? "k" : "");
  }
  const concealed = element instanceof HTMLInputElement && element.type === "password";
  rows.push([parent.row, self.ref, self.shown ? role : "generic",
    self.shown ? nameOf(element, role) : "", ...boxColumns(box), flags,
    self.shown && !concealed ? heldBy(element) : "", controlledBy(element),
    ...attributesOf(element)]);

  if (element instanceof HTMLSelectElement) {
    if (self.shown) addOptions(element, self.row, survey);
  } else if (isFrame(element) && self.shown && box.width * box.height > 1) {
    survey.frames.push(describeFrame(element, self.row));
  } else if (!NO_CHILDREN.test(element.localName) && style.contentVisibility !== "hidden") {
    const folded = element instanceof HTMLDetailsElement && !element.open;
    for (const child of childrenOf(element)) {
      if (child instanceof Element) addElement(child, self, survey);
      else if (child instanceof Text && !folded) addText(child, self, survey);
    }
  }
  const drawn = self.shown && (box.width * box.height > 0 || element.localName === "br" ||
    role === "link" || label);
  if (!drawn && rows.length === self.row + 1 && self.row > 0) rows.pop();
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
    texts: new Set(),
    frames: [],
    incomplete: "",
    focused: focusedElement(),
    overlaid: findOverlaid(),
    range: new Range(),
  };
  const root = { row: -1, ref: 0, pointer: false, transparent: false, shown: true };
  if (document.documentElement) addElement(document.documentElement, root, survey);
  return survey;
}
