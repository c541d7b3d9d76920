// Rich-text and code editors, each of which is one field whose value is its text.
// Some take their input in a hidden element, and draw the text beside it.

// Inside an editor, these are not its text.
const EDITOR_WIDGETS =
  "[role=listbox], [role=menu], [role$=dialog], [role=toolbar], [role=tooltip]";
const GUTTERS = "[class*=gutter i], [class*=line-number i], [class*=linenumber i]";
const LOWEST_LINE = 12;
const TALLEST_LINE = 48;
// These are things of their own, as well as part of it.
const PARTS_OF_EDITORS = new Set(["textbox", "spinbutton", "link", "button", "checkbox", "img"]);

/** @type {WeakRef<Element>[]} */
let editContextHosts = [];

function watchEditContexts() {
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLElement.prototype, "editContext") ?? {};
  if (!set) return;
  Object.defineProperty(HTMLElement.prototype, "editContext", {
    get,
    set(context) {
      set.call(this, context);
      editContextHosts = [...editContextHosts.filter((host) => host.deref()), new WeakRef(this)];
    },
  });
}

/**
 * @param {Element} element
 * @returns {{text: string} | undefined}
 */
function editContextOf(element) {
  if (editContextHosts.length === 0) return undefined;
  return /** @type {any} */ (element).editContext ?? undefined;
}

/** @param {Element} element */
function isEditingHost(element) {
  return element instanceof HTMLElement && (editContextOf(element) !== undefined ||
    (element.isContentEditable && !element.parentElement?.isContentEditable));
}

/** @param {Element} element */
function isHiddenInput(element) {
  const { position, visibility, color, zIndex } = recordOf(element).style;
  if (position !== "absolute" || visibility !== "visible" || !element.checkVisibility()) {
    return false;
  }
  if (!(element instanceof HTMLTextAreaElement)) {
    return editContextOf(element) !== undefined && !element.firstChild &&
      element.localName !== "canvas";
  }
  return !element.readOnly && element.tabIndex >= 0 && element.ariaHidden !== "true" &&
    (isTooFaintToUse(element) || Number(element.parentElement?.clientWidth) <= 4 ||
      (packColour(color) === 0 && parseInt(zIndex) < 0));
}

/**
 * @param {Element} input
 * @returns {Element | undefined} The box in which its text is drawn, if that is another.
 */
function surfaceOfEditor(input) {
  if ((input.localName !== "textarea" && !editContextOf(input)) || !isHiddenInput(input)) {
    return undefined;
  }
  const surface = [input.parentElement, input.parentElement?.parentElement]
    .find((up) => up && up.clientWidth > 30 && up.clientHeight > 10);
  if (!surface || isWholePage(surface) || recordOf(surface).style.position === "static") {
    return undefined;
  }
  // A form may hide a field to catch robots.
  const others = /** @type {NodeListOf<HTMLElement>} */ (
    surface.querySelectorAll("label, button, input, select, a[href], h1, h2, h3"));
  return [...others].some((other) => other.offsetParent === surface) ? undefined : surface;
}

/** @param {Element} element */
function isEditor(element) {
  return isEditingHost(element) || surfaceOfEditor(element) !== undefined;
}

/** Each hidden input, and its surface. */
function findDrawnEditors() {
  const inputs = [...observedRoots().flatMap((root) => [...root.querySelectorAll("textarea")]),
    ...editContextHosts.flatMap((host) => host.deref() ?? [])];
  return new Set(inputs.flatMap((input) => {
    const surface = surfaceOfEditor(input);
    return surface ? [input, surface] : [];
  }));
}

/**
 * The hints that are drawn inside it.
 * @param {Element} editor
 */
function placeholdersIn(editor) {
  const surface = surfaceOfEditor(editor);
  const marked = /** @type {NodeListOf<HTMLElement>} */ (
    (surface ?? editor).querySelectorAll("[contenteditable=false], [class*=placeholder i]"));
  return [...marked].filter((part) => part.checkVisibility() &&
    (getComputedStyle(part).pointerEvents === "none" ||
      ((surface || !part.isContentEditable) &&
        /placeholder/i.test(part.className + part.getAttributeNames()))));
}

/** @param {Element} editor */
function placeholderOfEditor(editor) {
  return editor.getAttribute("aria-placeholder") ?? editor.getAttribute("data-placeholder") ??
    editor.querySelector("[data-placeholder]")?.getAttribute("data-placeholder") ??
    placeholdersIn(editor)[0]?.textContent?.trim();
}

/**
 * The lines from the top down, which need not be their order in the document.
 * @param {Element} surface
 * @param {Element[]} hints
 */
function drawnLines(surface, hints) {
  /** @type {{top: number, bottom: number, text: string}[]} */
  const lines = [];
  const range = new Range();
  /** @param {Element} parent */
  const visit = (parent) => {
    if (NO_CHILDREN.test(parent.localName) || hints.includes(parent) ||
        parent.matches(`${EDITOR_WIDGETS}, ${GUTTERS}`) ||
        !parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })) {
      return;
    }
    for (const child of childrenOf(parent)) {
      if (child instanceof Element) visit(child);
      if (!(child instanceof Text)) continue;
      range.selectNodeContents(child);
      const { top, bottom, height } = range.getBoundingClientRect();
      const last = lines.at(-1);
      if (last && top < last.bottom - 6 && bottom > last.top + 6) last.text += child.data;
      else if (height > 0) lines.push({ top, bottom, text: child.data });
    }
  };
  visit(surface);
  return lines.sort((one, other) => one.top - other.top).map(({ text }) => text).join("\n");
}

/** @param {Element} editor */
function textOfEditor(editor) {
  const surface = surfaceOfEditor(editor);
  const hints = placeholdersIn(editor);
  const written = () => hints.reduce((rest, hint) => rest.replace(hint.innerText, ""),
    /** @type {HTMLElement} */ (editor).innerText);
  const text = surface ? drawnLines(surface, hints) : editContextOf(editor)?.text || written();
  return text.replace(/[\u200b\ufeff]/g, "").replace(/\u00a0/g, " ").trim();
}

/**
 * The heights between which it has drawn something as low as a line, from the top down.
 * @param {Element} surface
 */
function bandsOfLines(surface) {
  return [...surface.querySelectorAll("*")].filter((part) => !part.closest(GUTTERS))
    .map((part) => ({ part, box: part.getBoundingClientRect() }))
    .filter(({ part, box }) => box.height > 0 && box.width > 30 &&
      (box.height <= TALLEST_LINE || (!part.firstElementChild && part.textContent)) &&
      part.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
    .sort((one, other) => one.box.top - other.box.top);
}

/**
 * A code editor draws only the lines near its window, and leaves room for the rest.
 * @param {Element} editor
 */
function hasUndrawnLines(editor) {
  const surface = surfaceOfEditor(editor);
  if (!surface) {
    return [...editor.querySelectorAll(":is(div, span)[style]:empty")].some((gap) =>
      (gap.localName === "div" ? gap.clientHeight : gap.clientWidth) > TALLEST_LINE && !paints(gap));
  }
  const view = surface.getBoundingClientRect();
  const bands = bandsOfLines(surface);
  let [top, bottom] = [view.top, view.bottom];
  let sheet = bands.find(({ part }) => part.textContent?.trim())?.part;
  for (; sheet && sheet !== surface; sheet = sheet.parentElement ?? undefined) {
    const box = sheet.getBoundingClientRect();
    [top, bottom] = [Math.min(top, box.top), Math.max(bottom, box.bottom)];
  }
  // Room that starts inside the window is only what lies past the last line.
  const isGap = (/** @type {number} */ from, /** @type {number} */ to) =>
    to - from > LOWEST_LINE && (to <= view.top + LOWEST_LINE || from >= view.bottom - LOWEST_LINE);
  for (const { box } of bands) {
    if (isGap(top, box.top)) return true;
    top = Math.max(top, box.bottom);
  }
  return isGap(top, bottom);
}
