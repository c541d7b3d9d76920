// The document as rows from which a trace's viewer can build it again. What nobody sees is left
// out: scripts, handlers, the head, and the content of what is not displayed.

const MOST_SNAPSHOT_ROWS = 100000;
const LONGEST_ATTRIBUTE = 2000;
const MOST_PIXELS = 4e6;
const NOT_IN_SNAPSHOT = /^(script|style|template|noscript|head|link|meta|base|source|track)$/;
const LEFT_OUT_ATTRIBUTES = /^(on.*|value|src|srcset|srcdoc|sizes|nonce|ping|(form)?action)$/;
const DRAWING_ATTRIBUTES = /^(style|class|d|points|(xlink:)?href)$/;

/**
 * @typedef {object} Snapshot
 * @property {unknown[][]} rows
 * @property {Set<string>} known The URLs of the resources that the trace has.
 * @property {Record<string, {type: string, text?: string, base64?: string}>} resources New ones.
 * @property {boolean} withPixels
 * @property {Set<Element>} hovered
 */

/**
 * Another origin's sheet cannot be read.
 * @param {CSSStyleSheet} sheet
 */
function rulesOf(sheet) {
  try {
    return [...sheet.cssRules];
  } catch {
    return [];
  }
}

/**
 * @param {CSSStyleSheet} sheet
 * @param {Snapshot} taken
 */
function noteSheetResources(sheet, taken) {
  if (sheet.href && taken.known.has(sheet.href)) return;
  const rules = rulesOf(sheet);
  if (sheet.href) {
    taken.known.add(sheet.href);
    taken.resources[sheet.href] =
      { type: "text/css", text: rules.map(({ cssText }) => cssText).join("\n") };
  }
  for (const rule of rules) {
    if (rule instanceof CSSImportRule && rule.styleSheet) noteSheetResources(rule.styleSheet, taken);
  }
}

/**
 * @param {Document | ShadowRoot} root
 * @param {number} depth
 * @param {Snapshot} taken
 */
function addSheets(root, depth, taken) {
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
    if (sheet.disabled) continue;
    noteSheetResources(sheet, taken);
    // The browser writes some shorthands back wrongly, so the source is better if there is one.
    const text = sheet.href ? "" : sheet.ownerNode?.textContent?.trim() ||
      rulesOf(sheet).map(({ cssText }) => cssText).join("\n");
    taken.rows.push([depth, "#sheet", { href: sheet.href ?? "", media: sheet.media.mediaText }, { text }]);
  }
}

/**
 * @param {HTMLImageElement | HTMLCanvasElement} picture
 * @param {number} width
 * @param {number} height
 * @returns {string} A PNG's data URL; empty if it is too large, or another origin's.
 */
function pixelsOf(picture, width, height) {
  if (width * height === 0 || width * height > MOST_PIXELS) return "";
  try {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
    return canvas.toDataURL();
  } catch {
    return "";
  }
}

/**
 * @param {HTMLImageElement} image
 * @param {Snapshot} taken
 */
function noteImage(image, taken) {
  const url = image.currentSrc;
  if (!taken.withPixels || !image.complete || url.startsWith("data:") || taken.known.has(url)) return;
  taken.known.add(url);
  const [, base64] = pixelsOf(image, image.naturalWidth, image.naturalHeight).split(",");
  if (base64) taken.resources[url] = { type: "image/png", base64 };
}

/**
 * What its attributes do not say.
 * @param {Element} element
 * @param {Snapshot} taken
 */
function liveStateOf(element, taken) {
  const { value, checked, selected } = /** @type {HTMLInputElement & HTMLOptionElement} */ (element);
  const isField = element.matches("input:not([type=file]), textarea, progress, meter");
  const isPicture = element instanceof HTMLImageElement;
  if (isPicture) noteImage(element, taken);
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = element;
  const state = {
    ref: elementRecords.get(element)?.ref,
    value: isField && (isPassword(element) ? value && "••••••••" : String(value)),
    checked: checked === true,
    selected: selected === true,
    scroll: scrollLeft + scrollTop !== 0 && [scrollLeft, scrollTop],
    hovered: taken.hovered.has(element),
    focused: element === document.activeElement,
    modal: element.localName === "dialog" && element.matches(":modal"),
    popover: element.hasAttribute("popover") && element.matches(":popover-open"),
    frame: isFrame(element),
    size: isPicture && [clientWidth, clientHeight],
    image: isPicture ? element.currentSrc : element instanceof HTMLCanvasElement &&
      taken.withPixels && pixelsOf(element, element.width, element.height),
  };
  return Object.fromEntries(Object.entries(state).filter(([, held]) => held));
}

/**
 * @param {Element} element
 * @param {boolean} isDisplayed
 */
function attributesOf(element, isDisplayed) {
  return Object.fromEntries([...element.attributes].filter(({ name, value }) =>
    (isDisplayed ? !LEFT_OUT_ATTRIBUTES.test(name) : /^(id|class|type|slot)$/.test(name)) &&
    (value.length <= LONGEST_ATTRIBUTE || DRAWING_ATTRIBUTES.test(name)))
    .map(({ name, value }) => [name, value]));
}

/**
 * @param {Node} parent
 * @param {number} depth
 * @param {Snapshot} taken
 */
function addChildRows(parent, depth, taken) {
  for (let node = parent.firstChild; node && taken.rows.length < MOST_SNAPSHOT_ROWS; node = node.nextSibling) {
    if (node instanceof Text) taken.rows.push([depth, "#text", node.data]);
    else if (node instanceof Element && !NOT_IN_SNAPSHOT.test(node.localName)) addElementRows(node, depth, taken);
  }
}

/**
 * @param {Element} element
 * @param {number} depth
 * @param {Snapshot} taken
 */
function addElementRows(element, depth, taken) {
  const isSvg = element instanceof SVGElement;
  const tag = `${isSvg ? "svg:" : ""}${element.localName}`;
  // WebKit gives a hidden field a display all the same.
  const isHidden = getComputedStyle(element).display === "none" || element.matches("input[type=hidden i]");
  // Icons are drawn from definitions that are not displayed themselves.
  if (!isSvg && isHidden && !element.querySelector(":scope > svg symbol")) {
    const checked = element instanceof HTMLInputElement && element.checked;
    taken.rows.push([depth, tag, { ...attributesOf(element, false), style: "display: none" }, { checked }]);
    return;
  }
  taken.rows.push([depth, tag, attributesOf(element, true), liveStateOf(element, taken)]);
  const root = shadowRoots.get(element) ?? element.shadowRoot;
  if (root) {
    taken.rows.push([depth + 1, "#shadow"]);
    addSheets(root, depth + 2, taken);
    addChildRows(root, depth + 2, taken);
  }
  if (!/^(textarea|iframe|canvas|video|audio)$/.test(tag)) addChildRows(element, depth + 1, taken);
}

/** What the page holds out of sight and looks random, such as a form's token, under any name. */
function findHiddenTokens() {
  return [...document.querySelectorAll("input[type=hidden]:not([name$=id i]), meta[name*=token i], meta[name*=csrf i]")]
    .map((holder) => holder.getAttribute("content") ?? /** @type {HTMLInputElement} */ (holder).value)
    .filter((value) => /^(?=.*\d)(?=.*[a-z])[\w+=-][\w+/=-]{15,}$/i.test(value));
}

/**
 * @param {string[]} known
 * @param {boolean} withPixels
 */
function snapshot(known, withPixels) {
  /** @type {Snapshot} */
  const taken = { rows: [], known: new Set(known), resources: {}, withPixels,
    hovered: new Set(document.querySelectorAll(":hover")) };
  addSheets(document, 0, taken);
  addChildRows(document, 0, taken);
  return {
    url: location.href, base: document.baseURI, width: innerWidth, height: innerHeight,
    quirks: document.compatMode === "BackCompat",
    scroll: [scrollX, scrollY], dark: matchMedia("(prefers-color-scheme: dark)").matches,
    incomplete: taken.rows.length >= MOST_SNAPSHOT_ROWS, rows: taken.rows, resources: taken.resources,
    tokens: findHiddenTokens(),
  };
}
