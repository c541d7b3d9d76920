// Lays black boxes over secrets for the length of a screenshot.

/** @type {HTMLElement | undefined} */
let coverSheet;
let coveredPlaces = "[]";

/**
 * The boxes of the fields and the text that hold any of these.
 * @param {string[]} secrets
 */
function findSecrets(secrets) {
  const literal = (/** @type {string} */ text) =>
    text.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s*");
  const sources = secrets.map(literal).filter(Boolean).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(sources.join("|") || "(?!)", "gi");
  /** @type {DOMRect[]} */
  const boxes = [];
  /** @type {{node: Text, start: number}[]} */
  const runs = [];
  let text = "";
  /** @param {Node} node */
  const visit = (node) => {
    if (node instanceof Text) {
      runs.push({ node, start: text.length });
      text += node.data;
    } else if (node instanceof Element && !UNRENDERED.test(node.localName)) {
      const { value, placeholder, alt } = /** @type {HTMLInputElement} */ (node);
      const listed = node instanceof HTMLSelectElement ? node.textContent : "";
      if ([value, placeholder, alt, listed, wordsPaintedOn(node)].some((held) =>
        typeof held === "string" && held.search(pattern) >= 0)) {
        boxes.push(...node.getClientRects());
      }
      for (const child of childrenOf(node)) visit(child);
    }
  };
  if (document.documentElement) visit(document.documentElement);

  // A secret may be split over several runs, as by a search's highlights.
  const range = new Range();
  let first = 0;
  for (const { index, 0: match } of text.matchAll(pattern)) {
    while (runs[first].start + runs[first].node.length <= index) first++;
    for (let at = first; at < runs.length && runs[at].start < index + match.length; at++) {
      const { node, start } = runs[at];
      range.setStart(node, Math.max(index - start, 0));
      range.setEnd(node, Math.min(index + match.length - start, node.length));
      boxes.push(...range.getClientRects());
    }
  }
  return boxes.filter((box) => box.width > 0 && box.height > 0);
}

/** @param {string} style */
function styledBox(style) {
  const box = document.createElement("div");
  const whole = `all: initial; display: block; position: fixed; pointer-events: none; ${style};`;
  box.style.cssText = whole.replaceAll(";", " !important;");
  return box;
}

function laySheet() {
  const sheet = styledBox(`inset: 0; zoom: ${1 / (document.documentElement.currentCSSZoom ?? 1)}`);
  // A popover is drawn above everything, even a modal dialog.
  sheet.popover = "manual";
  document.documentElement.append(sheet);
  sheet.showPopover();
  return sheet;
}

/** @param {string[]} secrets */
async function cover(secrets) {
  coverSheet?.remove();
  coverSheet = undefined;
  const boxes = findSecrets(secrets);
  coveredPlaces = native.stringify(boxes);
  if (boxes.length === 0) return {};
  coverSheet = laySheet();
  coverSheet.append(...boxes.map(({ x, y, width, height }) => styledBox(
    `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; background: #000;
    outline: 1px solid #000`)));
  // A frame in another process must have drawn it before the picture is taken.
  if (window !== top) await nextPaint();
  return {};
}

/**
 * Colours the first pixel, by which to know a picture that was drawn after the covers were laid.
 * @param {number[]} colour Red, green and blue.
 */
async function markCorner(colour) {
  coverSheet ??= laySheet();
  coverSheet.append(
    styledBox(`left: 0; top: 0; width: 1px; height: 1px; background: rgb(${colour.join()})`));
  await nextPaint();
  return {};
}

/** @param {string[]} secrets */
function uncover(secrets) {
  const held = native.stringify(findSecrets(secrets)) === coveredPlaces &&
    coverSheet?.isConnected !== false;
  coverSheet?.remove();
  coverSheet = undefined;
  coveredPlaces = "[]";
  if (!held) throw new Blocked("a secret on the page would not stay covered");
  return {};
}
