// What an element holds, and the state that it is in.

const LONGEST_ICON_PATH = 8000;
const UNTYPED_INPUTS = /^(button|checkbox|file|image|radio|range|reset|submit|color)$/;
// Only these, custom elements and elements with ARIA attributes have a state or a value.
const STATEFUL = new Set(["button", "dialog", "fieldset", "form", "input", "label", "meter",
  "optgroup", "option", "progress", "select", "summary", "textarea"]);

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
  if (element instanceof HTMLTextAreaElement) return !element.readOnly;
  return isEditingHost(element) && element.ariaReadOnly !== "true";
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
  if (isEditor(element)) return textOfEditor(element);
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
    return String(element.value);
  }
  return element.ariaValueNow ?? "";
}

/** @param {Element} element */
function isPassword(element) {
  return element instanceof HTMLInputElement && element.type === "password";
}

/**
 * A short mark of a path, by which the resolver knows an icon that has no name.
 * @param {string} path
 */
function shapeOf(path) {
  let mark = 0x811c9dc5;
  for (const digit of path.slice(0, LONGEST_ICON_PATH).replace(/\D/g, ""))
    mark = Math.imul(mark ^ digit.charCodeAt(0), 0x01000193);
  return (mark >>> 0).toString(16);
}

/**
 * @param {Row} row
 * @param {Element} element
 * @param {string[]} names
 */
function addAttributes(row, element, names) {
  for (const name of names) {
    if (name === "d") row.push("shape", shapeOf(element.getAttribute(name) ?? ""));
    if (name === "style" || name === "d" || name.startsWith("on")) continue;
    if (name.includes("value") && isPassword(element)) continue;
    const value = element.getAttribute(name) ?? "";
    // A long class list is usual, and a check may say that it lacks one of them.
    if (value.length <= 300 || name === "class") row.push(name, value);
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
    !isEditingHost(element);
}
