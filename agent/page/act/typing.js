// Gets a field ready for keys, and tells what became of them.

// A timer of up to this long is part of the page's handling of a key.
const KEY_REACTION_MS = 50;
// A box for part of a code, a date or a card number is no larger than one of these.
const LONGEST_SEGMENT = 6;
const WIDEST_SEGMENT = 120;
const FORMATTING =
  "b, strong, i, em, s, del, u, code, pre, a, hr, li, blockquote, h1, h2, h3, h4, h5, h6";

/** @type {Map<Element, string>} Each field that got a key, and its value before the page's say. */
const typedFields = new Map();
// What the field has handed over as tags, with the keys that ended them.
let tagsTaken = "";
/** @type {{field: HTMLInputElement, text: string, key: string} | undefined} */
let tagEnded;
// Whether a character was pressed while no field had the focus.
let keysWentAstray = false;

function forgetTyping() {
  typedFields.clear();
  tagsTaken = "";
  tagEnded = undefined;
  keysWentAstray = false;
}

function collectTag() {
  const { field, text = "", key = "" } = tagEnded ?? {};
  tagEnded = undefined;
  if (field?.value !== "") return;
  const around = /** @type {Document} */ (field.getRootNode());
  const words = (around.body ?? around).textContent?.toLowerCase();
  if (words?.includes(text.trim().toLowerCase())) tagsTaken += text + key;
}

function watchTyping() {
  addEventListener("keydown", noteKey, true);
  addEventListener("input", noteInput, true);
}

/** @param {KeyboardEvent} event */
function noteKey({ isTrusted, key }) {
  const field = focusedElement();
  if (!isTrusted || !field) return;
  collectTag();
  keysWentAstray ||= key.length === 1 && isWholePage(field);
  if (!typedFields.has(field)) typedFields.set(field, "");
  if (field instanceof HTMLInputElement && /^[,; ]$/.test(key)) {
    tagEnded = { field, text: field.value, key };
  }
}

/** @param {Event} event */
function noteInput({ isTrusted }) {
  const field = focusedElement();
  if (isTrusted && (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) {
    typedFields.set(field, field.value);
  }
}

/** @param {Element} field */
function isSegment(field) {
  const { maxLength } = /** @type {HTMLInputElement} */ (field);
  return field.getBoundingClientRect().width <= WIDEST_SEGMENT ||
    (maxLength > 0 && maxLength <= LONGEST_SEGMENT);
}

/**
 * For a field that does not hold what was typed.
 * @param {number} ref
 */
function recallTyping(ref) {
  const field = elementOf(ref);
  const value = heldBy(field);
  const last = typedFields.get(field) ?? "";
  collectTag();
  let taken = value;
  if (typedFields.size > 1 && [...typedFields.keys()].every(isSegment)) {
    taken = [...typedFields].map(([each, held]) => heldBy(each) || held).join("");
  } else if (tagsTaken) {
    taken = tagsTaken + value;
  } else if (last.length > 1 && !isEditor(field) && (value === "" || field.matches(PICKERS))) {
    taken = last;
  }
  const formats = isEditingHost(field) && field.querySelector(FORMATTING) !== null;
  return { taken, formats, editor: isEditor(field), concealed: isPassword(field) };
}

/** Tells whether keys must come one at a time, because the page acts between them. */
async function awaitKey() {
  const { reacted } = await awaitReaction(KEY_REACTION_MS);
  const focused = focusedElement();
  const passesFocus = focused !== null && (!typedFields.has(focused) || typedFields.size > 1);
  return { slowly: reacted || passesFocus };
}

function describeFocus() {
  const field = focusedElement();
  return { takesProse: field instanceof HTMLTextAreaElement && !isEditor(field) };
}

/**
 * An editor keeps a selection of its own, which only its keys are sure to move.
 * @param {Element} editor
 * @param {"all" | "end"} caret
 */
function keysToPrepare(editor, caret) {
  if (editor.matches("[role=spinbutton]") || heldBy(editor) === "") return [];
  const isMac = navigator.platform.startsWith("Mac");
  if (caret === "end") return [isMac ? "Meta+ArrowDown" : "Control+End"];
  // A bracket that is typed over a selection would go round it.
  return [isMac ? "Meta+a" : "Control+a", "Backspace"];
}

/**
 * @param {number} ref
 * @param {"unchanged" | "all" | "end"} caret
 * @returns {Promise<{keys?: string[]}>} With the chords that are to be pressed next.
 */
async function focus(ref, caret) {
  const element = elementOf(ref);
  if (isDisabled(element)) throw new Blocked("it is disabled");
  // A page may pass the focus on at once, which is its own affair unless text is to follow.
  let arrived = false;
  element.addEventListener("focus", () => (arrived = true), { once: true });
  element.focus();
  // A mask may rewrite its text, or move the caret, a moment after it gets the focus.
  if (caret !== "unchanged") await awaitReaction(KEY_REACTION_MS);
  if (!encloses(element, focusedElement()) && !(arrived && caret === "unchanged")) {
    throw new Blocked("it does not take the focus");
  }
  if (caret === "unchanged") return {};
  if (surfaceOfEditor(element) || editContextOf(element)) {
    return { keys: keysToPrepare(element, caret) };
  }
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    element.select();
  } else if (heldBy(element) !== "" || !element.contains(getSelection()?.anchorNode ?? null)) {
    getSelection()?.selectAllChildren(element);
  }
  if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
  return { keys: isEditingHost(element) ? keysToPrepare(element, caret) : [] };
}

/** @param {number} ref 0 for the focus. */
function readValue(ref) {
  if (ref && keysWentAstray && !elementsByRef.get(ref)?.isConnected) {
    throw new Refused("it left the page before it had all of the text");
  }
  const element = ref ? elementOf(ref) : focusedElement();
  if (!element || (!ref && !isEditable(element))) {
    throw new Blocked("nothing that takes text has the focus");
  }
  return { value: heldBy(element) };
}

/**
 * For a protocol that can only press keys. The page gets a trusted input event.
 * @param {string} text
 */
function insertText(text) {
  document.execCommand("insertText", false, text);
  return {};
}

/**
 * For a key that a protocol cannot press. The page may still turn its character down.
 * @param {string} key
 * @param {boolean} down
 */
function imitateKey(key, down) {
  const isCancelled = (/** @type {string} */ type) => {
    const code = type === "keypress" ? key.codePointAt(0) : 0;
    return focusedElement()?.dispatchEvent(new KeyboardEvent(type, { key, charCode: code,
      keyCode: code, which: code, bubbles: true, cancelable: true, composed: true })) === false;
  };
  return { cancelled: (down ? ["keydown", "keypress"] : ["keyup"]).some(isCancelled) };
}
