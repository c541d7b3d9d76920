// Words that are drawn, but are not the page's text. Where they stand, and whether they can still
// be seen, is not known, so a check on them can be neither true nor false.

const MOST_PAINTED_CHARACTERS = 20000;
const LARGEST_LOGO = 200 * 200;

/** @type {WeakMap<object, string>} By canvas: what was written since it was last wiped. */
const paintedWords = new WeakMap();
/** @type {WeakSet<Element>} Canvases that are drawn in a way which shows no words to a script. */
const opaqueCanvases = new WeakSet();

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} words
 */
function notePainted(canvas, words) {
  const before = paintedWords.get(canvas) ?? "";
  if (before.length > MOST_PAINTED_CHARACTERS) opaqueCanvases.add(canvas);
  else if (words.length === 1 || !before.includes(words)) paintedWords.set(canvas, `${before} ${words}`);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} area
 */
function noteWipe(context, [x, y, width, height]) {
  const { canvas } = context;
  if (!paintedWords.has(canvas)) return;
  const { a, d, e, f } = context.getTransform();
  if (a * x + e <= 0 && d * y + f <= 0 && a * (x + width) + e >= canvas.width &&
      d * (y + height) + f >= canvas.height) {
    paintedWords.delete(canvas);
  }
}

function watchCanvases() {
  for (const type of [CanvasRenderingContext2D, window.OffscreenCanvasRenderingContext2D]) {
    for (const name of ["fillText", "strokeText"]) {
      overhear(type?.prototype, name, ({ canvas }, [text]) => notePainted(canvas, String(text)));
    }
    overhear(type?.prototype, "drawImage",
      ({ canvas }, [source]) => notePainted(canvas, paintedWords.get(source) ?? ""));
    overhear(type?.prototype, "clearRect", noteWipe);
  }
  overhear(HTMLCanvasElement.prototype, "getContext",
    (canvas, [kind], context) => context && kind !== "2d" && opaqueCanvases.add(canvas));
  overhear(HTMLCanvasElement.prototype, "transferControlToOffscreen",
    (canvas) => opaqueCanvases.add(canvas));
}

/** @param {string} address */
function wordsOfInlineDrawing(address) {
  const [, base64, data] = /^data:image\/svg\+xml[^,]*?(;base64)?,(.*)/s.exec(address) ?? [];
  if (!data) return "";
  try {
    const markup = base64 ? decodeURIComponent(escape(atob(data))) : decodeURIComponent(data);
    return [...markup.matchAll(/<text\b.*?<\/text>/gs)].join(" ").replace(/<[^>]*>/g, "");
  } catch {
    return data;
  }
}

/** @type {WeakMap<CSSStyleSheet, {count: number, selectors: string[]}>} */
const wordedRules = new WeakMap();

/**
 * @param {CSSRuleList} rules
 * @returns {string[]} For the elements to which they add words.
 */
function selectorsOfWords(rules) {
  return [...rules].flatMap((rule) => {
    const { style, selectorText, cssRules } = /** @type {CSSStyleRule} */ (rule);
    const own = selectorText && /attr\(|var\(|"[^"]*\p{L}{2}/u.test(style.content)
      ? [selectorText.replace(/::?(before|after|marker)\b/g, "")] : [];
    return cssRules?.length ? own.concat(selectorsOfWords(cssRules)) : own;
  });
}

/** @param {CSSStyleSheet} sheet */
function wordedSelectorsOf(sheet) {
  try {
    const { cssRules } = sheet;
    if (wordedRules.get(sheet)?.count !== cssRules.length) {
      const selectors = selectorsOfWords(cssRules).filter((each) => CSS.supports(`selector(:is(${each}))`));
      wordedRules.set(sheet, { count: cssRules.length, selectors });
    }
  } catch {
    // A sheet from another origin cannot be read.
  }
  return wordedRules.get(sheet)?.selectors ?? [];
}

/** The elements to which a style sheet may add words. To ask each element would take too long. */
function findWorded() {
  return new Set(observedRoots().flatMap((root) => {
    const selectors = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(wordedSelectorsOf);
    return selectors.length > 0 ? [...root.querySelectorAll(`:is(${selectors.join()})`)] : [];
  }));
}

/** @param {Element} element */
function wordsOfOrnaments(element) {
  return ["::marker", "::before", "::after"].map((which) => {
    const { content, display, visibility, opacity } = getComputedStyle(element, which);
    const isDrawn = display !== "none" && visibility === "visible" && opacity !== "0";
    return isDrawn ? [...content.matchAll(/"((?:[^"\\]|\\.)*)"|attr\(([\w-]+)/g)]
      .map(([, text, name]) => text ?? element.getAttribute(name)).join("") : "";
  }).join(" ").trim();
}

/** @param {Element} element An object or an embed. */
function documentIn(element) {
  const holder = /** @type {HTMLObjectElement} */ (element);
  try {
    return holder.contentDocument ?? holder.getSVGDocument();
  } catch {
    return null;
  }
}

/**
 * @param {Element} element
 * @returns {string} The words that it is known to have had drawn on it.
 */
function wordsPaintedOn(element) {
  switch (element.localName) {
    case "img":
      return wordsOfInlineDrawing(/** @type {HTMLImageElement} */ (element).currentSrc);
    case "canvas":
      return `${paintedWords.get(element) ?? ""} ${element.textContent}`.trim();
    case "object":
    case "embed":
      return documentIn(element)?.documentElement?.textContent?.slice(0, MOST_PAINTED_CHARACTERS) ?? "";
    case "use": {
      const id = /** @type {SVGUseElement} */ (element).href?.baseVal.slice(1);
      const model = /** @type {Document} */ (element.getRootNode()).getElementById(id);
      return model?.matches("text, :has(text)") ? model.textContent ?? "" : "";
    }
    default:
      return "";
  }
}

/**
 * It holds a document that no script can reach, and is larger than a logo.
 * @param {Place} place
 */
function isUnreadableEmbed({ element, box }) {
  return /^(object|embed)$/.test(element.localName) && areaOf(box) > LARGEST_LOGO &&
    !/^(image\/(?!svg)|video|audio)/.test(element.getAttribute("type") ?? "") &&
    element.matches("[src], [data]") && !documentIn(element);
}

/**
 * A canvas that is the page, and no backdrop to it, could be showing any words.
 * @param {Place} place
 */
function isUnreadableStage({ element, box, style }) {
  return opaqueCanvases.has(element) && areaOf(box) * 2 >= innerWidth * innerHeight &&
    window === top && element.ariaHidden !== "true" && !(parseInt(style.zIndex) < 0);
}
