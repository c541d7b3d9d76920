// Alters what the page shows in one box, to see whether a test notices.

/** @typedef {{ x: number, y: number, width: number, height: number }} SpoiledBox */

/** @param {string} text */
function otherText(text) {
  return text.replace(/\d/g, (digit) => String((Number(digit) + 1) % 10))
    .replace(/\p{L}/gu, (letter) => (letter === "x" ? "q" : "x"));
}

/**
 * @param {DOMRect} rect
 * @param {SpoiledBox} box
 */
function isCentredIn(rect, box) {
  const x = rect.x + rect.width / 2 - box.x;
  const y = rect.y + rect.height / 2 - box.y;
  return rect.width > 0 && x >= 0 && x <= box.width && y >= 0 && y <= box.height;
}

/**
 * @param {any} node
 * @param {SpoiledBox} box
 * @param {(text: string) => string} alter
 * @returns {number} How many texts were altered.
 */
function spoilWithin(node, box, alter) {
  if (node.nodeType === Node.TEXT_NODE) {
    const range = node.ownerDocument.createRange();
    range.selectNode(node);
    const before = node.data;
    if ([...range.getClientRects()].some((rect) => isCentredIn(rect, box))) node.data = alter(before);
    return Number(node.data.trim() !== before.trim());
  }
  if (node.localName === "input" || node.localName === "textarea") {
    const before = node.value;
    if (/^(text|textarea|search|email|tel|url|number)$/.test(node.type)
      && isCentredIn(node.getBoundingClientRect(), box)) node.value = alter(before);
    return Number(node.value !== before);
  }
  if (node.localName === "iframe" && node.contentDocument) {
    const { x, y } = node.getBoundingClientRect();
    return spoilWithin(node.contentDocument, { ...box, x: box.x - x, y: box.y - y }, alter);
  }
  if (node.localName === "thead" || node.localName === "label") return 0;
  return [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])]
    .reduce((count, child) => count + spoilWithin(child, box, alter), 0);
}

/**
 * @param {SpoiledBox} box
 * @param {boolean} empties
 */
function spoilText(box, empties) {
  return { spoiled: spoilWithin(document, box, empties ? () => "" : otherText) > 0 };
}
