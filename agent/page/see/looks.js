// How an element is drawn: its colours, type, outline and scroll bars.

/** @type {Map<string, number>} */
const packedColours = new Map([["rgba(0, 0, 0, 0)", 0]]);
/** @type {CanvasRenderingContext2D | null | undefined} */
let palette;

/**
 * The browser converts any other colour space, by painting with it.
 * @param {string} colour A computed one.
 */
function channelsOf(colour) {
  const plain = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(colour);
  if (plain) return [...plain.slice(1, 4).map(Number), Math.round(Number(plain[4] ?? 1) * 255)];
  if (!CSS.supports("color", colour)) return [0, 0, 0, 0];
  palette ??= document.createElement("canvas").getContext?.("2d", { willReadFrequently: true });
  if (!palette) return [0, 0, 0, 0];
  palette.clearRect(0, 0, 1, 1);
  palette.fillStyle = colour;
  palette.fillRect(0, 0, 1, 1);
  return [...palette.getImageData(0, 0, 1, 1).data];
}

/**
 * @param {string} colour
 * @returns {number} 0xRRGGBBAA, or 0 if it is clear.
 */
function packColour(colour) {
  let packed = packedColours.get(colour);
  if (packed === undefined) {
    const channels = channelsOf(colour);
    packed = channels[3] === 0 ? 0 : channels.reduce((sum, channel) => sum * 256 + channel);
    if (packedColours.size < 5000) packedColours.set(colour, packed);
  }
  return packed;
}

/** @param {CSSStyleDeclaration} style */
function isOutlined(style) {
  if (style.boxShadow !== "none") return true;
  return style.borderTopWidth !== "0px" && style.borderLeftWidth !== "0px" &&
    style.borderBottomWidth !== "0px" && style.borderRightWidth !== "0px" &&
    packColour(style.borderBottomColor) !== 0;
}

/**
 * The colour of an icon's first shape.
 * @param {Element} svg
 */
function inkOfIcon(svg) {
  const { fill, stroke, color } =
    getComputedStyle(svg.querySelector("path, circle, rect, polygon, line, polyline, use") ?? svg);
  return packColour(fill) || packColour(stroke) || packColour(color);
}

/**
 * @param {Element} element
 * @returns {{text: string, style: CSSStyleDeclaration}[]} Its ::before and ::after, if drawn.
 */
function ornamentsOf(element) {
  return ["::before", "::after"].flatMap((which) => {
    const style = getComputedStyle(element, which);
    const { content } = style;
    if (content === "none" || content === "normal" || style.display === "none") return [];
    return [{ text: /^"((?:[^"\\]|\\.)*)"/.exec(content)?.[1].trim() ?? "", style }];
  });
}

/**
 * Whether it draws something other than text.
 * @param {Element} element
 */
function paints(element) {
  const style = getComputedStyle(element);
  if (style.opacity === "0" || !element.checkVisibility({ visibilityProperty: true })) return false;
  return /^(svg|img)$/.test(element.localName) || packColour(style.backgroundColor) !== 0 ||
    style.backgroundImage !== "none" || isOutlined(style) || ornamentsOf(element).length > 0;
}

/** @typedef {{ink: number, fill: number, size: number, glyph: string, flags: string}} Looks */

/** @type {Looks} */
const NO_LOOKS = { ink: 0, fill: 0, size: 0, glyph: "", flags: "" };

/**
 * @param {Place} place
 * @param {{own: boolean, any: boolean, struck: boolean}} text What it holds.
 * @returns {Looks}
 */
function looksOf({ element, style, fill }, text) {
  const looks = { ...NO_LOOKS, fill };
  if (isOutlined(style)) looks.flags += "l";
  if (text.own) {
    looks.ink = packColour(style.color);
    looks.size = parseFloat(style.fontSize);
    if (Number(style.fontWeight) >= 600) looks.flags += "h";
    if (text.struck) looks.flags += "x";
  } else if (element.localName === "svg") {
    looks.ink = inkOfIcon(element);
  } else if (!text.any && element instanceof HTMLElement && !NO_CHILDREN.test(element.localName)) {
    const glyphs = ornamentsOf(element).filter((each) => each.text);
    looks.glyph = glyphs.map((each) => each.text).join("");
    if (glyphs.length > 0) looks.ink = packColour(glyphs[0].style.color);
  }
  return looks;
}
