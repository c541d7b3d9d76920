// Builds a snapshot's document again. The rows came from a page and are not trusted: no markup is
// parsed, nothing that runs or loads is made, and the frame's sandbox and policy forbid both anyway.

import { FOCUSED, HOVERED, embedded, sheetText, withEmbeddedUrls } from "./snapshot_styles.js";

const POLICY = "default-src 'none'; img-src data:; font-src data:";
const LOOK_EVERY_MS = 20;
const MAX_LOOKS = 500;
const SVG = "http://www.w3.org/2000/svg";
const NEVER_MADE = /^(svg:)?(script|style|link|meta|base|noscript|template|set|animate\w*)$/i;
const MADE_EMPTY = /^(object|embed|audio|video|applet|portal|fencedframe)$/i;
const NEVER_SET = /^(on|(src|srcset|srcdoc|action|formaction|ping|poster|data|background|autofocus|is|sandbox)$)/i;
const STILL = "*, ::before, ::after { animation-duration: 0s !important; animation-delay: 0s !important; " +
  "transition: none !important; scroll-behavior: auto !important }";

/** @type {WeakMap<Element, SnapshotRow>} What each element was made from. */
export const rowsOf = new WeakMap();

/**
 * @typedef {object} Building
 * @property {Trace} trace
 * @property {Snapshot} snapshot
 * @property {Document} page
 * @property {(() => unknown)[]} afterwards What needs the whole document, laid out.
 * @property {(made: HTMLElement, row: SnapshotRow) => void} onElement
 */

/**
 * @param {Building} building
 * @param {Document | ShadowRoot} root
 * @param {string} text
 * @param {string} [media]
 */
function addSheet({ page }, root, text, media) {
  const sheet = new (/** @type {typeof globalThis} */ (page.defaultView).CSSStyleSheet)({ media });
  sheet.replaceSync(text);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

/**
 * @param {Building} building
 * @param {HTMLElement} made
 * @param {Record<string, string>} attributes
 */
function setAttributes({ trace, snapshot }, made, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (NEVER_SET.test(name) || !/^[a-z_][\w:.-]*$/i.test(name)) continue;
    if (/^style$/i.test(name)) made.style.cssText = withEmbeddedUrls(trace, value, snapshot.base);
    else if (!/href$/i.test(name)) made.setAttribute(name, value);
    else if (made.localName === "image") made.setAttribute("href", embedded(trace, value, snapshot.base));
    else made.setAttribute("href", value.startsWith("#") ? value : "#");
  }
}

/**
 * @param {Building} building
 * @param {HTMLElement} made
 * @param {ElementState} state
 */
function restoreState(building, made, state) {
  const { trace, snapshot, afterwards } = building;
  const field = /** @type {HTMLInputElement & HTMLOptionElement & HTMLDialogElement} */ (made);
  const image = state.image && embedded(trace, state.image, snapshot.base);
  made.toggleAttribute(HOVERED, Boolean(state.hovered));
  made.toggleAttribute(FOCUSED, Boolean(state.focused));
  if (state.value && field.type !== "file") field.value = state.value;
  if (made.localName === "input") field.checked = Boolean(state.checked);
  if (state.selected) afterwards.push(() => (field.selected = true));
  if (made.localName === "canvas" && image) made.style.background = `url("${image}") 0 0 / 100% 100%`;
  if (made.localName === "img" && image) made.setAttribute("src", image);
  // An image that has yet to be decoded would move what follows it.
  if (state.size?.[0]) Object.assign(made.style, { width: `${state.size[0]}px`, height: `${state.size[1]}px`, boxSizing: "border-box" });
  if (state.modal) afterwards.push(() => { made.removeAttribute("open"); field.showModal(); });
  if (state.popover) afterwards.push(() => made.showPopover());
  if (state.scroll) afterwards.push(() => made.scrollTo(state.scroll?.[0] ?? 0, state.scroll?.[1] ?? 0));
}

/**
 * @param {Building} building
 * @param {SnapshotRow} row
 */
function makeElement(building, row) {
  const [, tag, attributes, state = {}] = row;
  const { page, trace, onElement } = building;
  const name = MADE_EMPTY.test(tag) || !/^(svg:)?[a-z][\w.-]*$/i.test(tag) ? "span" : tag;
  const made = /^i?frame$/i.test(tag) ? snapshotFrame(trace, state.document, onElement, page)
    : /** @type {HTMLElement} */ (name.startsWith("svg:") ? page.createElementNS(SVG, name.slice(4))
      : page.createElement(name));
  setAttributes(building, made, attributes);
  restoreState(building, made, state);
  rowsOf.set(made, row);
  building.afterwards.push(() => onElement(made, row));
  return made;
}

/**
 * @param {Building} building
 * @param {Node} parent
 * @param {SnapshotRow} row
 * @returns {Node | undefined} What holds the rows below it.
 */
function addRow(building, parent, row) {
  const [, tag, content] = row;
  const { page, trace, snapshot } = building;
  if (tag === "#text") parent.appendChild(page.createTextNode(String(content)));
  else if (tag === "#shadow") return /** @type {Element} */ (parent).attachShadow({ mode: "open" });
  else if (tag === "#sheet") {
    addSheet(building, /** @type {Document} */ (parent), sheetText(trace, row, snapshot.base), content.media);
  } else if (parent === page) {
    setAttributes(building, page.documentElement, content);
    return page.documentElement;
  } else if (!NEVER_MADE.test(tag)) return parent.appendChild(makeElement(building, row));
  return undefined;
}

/**
 * A page may hold what no browser lets a script make again. The rest is still worth seeing.
 * @template T
 * @param {() => T} work
 */
function ifPossible(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** @param {Building} building */
function build(building) {
  const { page, snapshot, afterwards } = building;
  page.head.append(Object.assign(page.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: POLICY }));
  page.body.remove();
  /** @type {(Node | undefined)[]} */
  const parents = [page];
  for (const row of snapshot.rows) {
    const parent = parents[row[0]];
    parents[row[0] + 1] = parent && ifPossible(() => addRow(building, parent, row));
  }
  addSheet(building, page, STILL);
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  page.defaultView?.scrollTo(snapshot.scroll[0], snapshot.scroll[1]);
  afterwards.forEach(ifPossible);
  // A modal dialog takes the focus as it opens.
  if (document.activeElement !== focused) focused?.focus({ preventScroll: true });
}

// The only markup that the dashboard ever has parsed. Without it a frame has the layout of old pages.
const DOCTYPE = "<!doctype html>";
const blankPage = /** @type {any} */ (globalThis).trustedTypes
  ?.createPolicy("blank-page", { createHTML: () => DOCTYPE }).createHTML("") ?? DOCTYPE;

/**
 * A frame that fills itself once it is on the page.
 * @param {Trace} trace
 * @param {Snapshot | undefined} snapshot
 * @param {Building["onElement"]} onElement Told of each element, once its document is whole.
 * @param {Document} owner
 */
export function snapshotFrame(trace, snapshot, onElement, owner = document) {
  const frame = owner.createElement("iframe");
  frame.setAttribute("sandbox", "allow-same-origin");
  if (!snapshot?.quirks) frame.srcdoc = blankPage;
  if (!snapshot) return frame;
  const fill = () => frame.contentDocument &&
    build({ trace, snapshot, page: frame.contentDocument, afterwards: [], onElement });
  // Not every browser calls a listener in a document that may run no script.
  const fillWhenLoaded = (/** @type {number} */ looksLeft) => setTimeout(() => {
    const page = frame.contentDocument;
    if (page?.readyState === "complete" && (snapshot.quirks || page.doctype)) fill();
    else if (looksLeft > 0 && frame.isConnected) fillWhenLoaded(looksLeft - 1);
  }, LOOK_EVERY_MS);
  if (owner === document) frame.addEventListener("load", fill);
  else fillWhenLoaded(MAX_LOOKS);
  return frame;
}
