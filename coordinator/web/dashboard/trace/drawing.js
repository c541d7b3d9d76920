// A Screen as a picture: its boxes, colours and words, where they were.

import { element } from "../dom.js";

const MAX_SHAPES = 4000;
const WHITE = 0xffffffff;
const INK = 0x1f2330ff;
const OUTLINE = "#b4b8c5";
const TOGGLES = ["checkbox", "radio", "switch"];
const CONTROLS = ["button", "combobox", "slider", ...TOGGLES];

/** @param {number} colour As 0xRRGGBBAA. */
const hex = (colour) => `#${colour.toString(16).padStart(8, "0")}`;

/** @param {number} colour */
const lightness = (colour) =>
  (0.3 * (colour >>> 24) + 0.59 * (colour >>> 16 & 255) + 0.11 * (colour >>> 8 & 255)) / 255;

/**
 * A report leaves out the fields that are zero.
 * @param {{box?: Partial<Box>} | undefined} node
 * @returns {Box}
 */
export const boxOf = (node) => ({ x: 0, y: 0, width: 0, height: 0, ...node?.box });

/** @param {PageScreen} screen */
export const windowOf = (screen) => {
  const { width, height } = boxOf(screen.viewport ? { box: screen.viewport } : screen.nodes[0]);
  return { x: 0, y: 0, width: width || 1280, height: height || 720 };
};

/**
 * As much of the page as is worth scrolling through, around what was in view.
 * @param {PageScreen} screen
 */
export function wholePageOf(screen) {
  const view = windowOf(screen);
  const [top, bottom] = screen.nodes.map(boxOf).reduce(([least, most], { y, height }) =>
    [Math.min(least, y), Math.max(most, y + height)], [0, view.height]);
  const y = Math.max(top, -4 * view.height);
  return { ...view, y, height: Math.min(bottom, 5 * view.height) - y };
}

/**
 * A Screen has one box for a run of several lines, so its words are shared out among them.
 * @param {string} text
 * @param {number} count
 */
function intoLines(text, count) {
  const room = Math.ceil(text.length / count);
  return count < 2 ? [text]
    : text.match(new RegExp(`\\S.{0,${room + 3}}(?=\\s|$)|\\S{1,${room + 3}}`, "gu")) ?? [];
}

/**
 * @param {string} text
 * @param {Box} box
 * @param {{size: number, ink: number, bold?: boolean, fits?: boolean}} style
 */
function words(text, box, { size, ink, bold, fits }) {
  const lines = intoLines(text, fits ? Math.floor(box.height / size / 1.3 + 0.25) : 1);
  return lines.map((line, index) => element("text", {
    x: box.x, y: box.y + box.height * (index + 0.5) / lines.length + size * 0.35, "font-size": size,
    fill: hex(ink), "font-weight": bold ? 700 : undefined, lengthAdjust: "spacingAndGlyphs",
    textLength: fits && line.length > 2 && (lines.length === 1 || index < lines.length - 1) ? box.width : undefined,
  }, line.replace(/\p{Cc}|\p{Cs}|[\ufffe\uffff]/gu, " ")));
}

/**
 * A run's box takes in the spaces that part it from its neighbours.
 * @param {string} text
 * @param {Box} box
 * @param {number} size
 */
function withoutSpaces(text, box, size) {
  const [before, after] = [text.startsWith(" "), text.endsWith(" ")].map((has) => has ? size / 4 : 0);
  return { ...box, x: box.x + before, width: Math.max(box.width - before - after, 1) };
}

/**
 * @param {ScreenNode} node
 * @param {Box} box
 */
function shape(node, box) {
  const isControl = node.editable || CONTROLS.includes(node.role);
  const isOn = node.checked === "on" && TOGGLES.includes(node.role);
  const fill = isOn ? "#4f46e5" : node.fill ? hex(node.fill) : node.role === "img" && "#8a90a233";
  const stroke = node.invalid ? "#e5303f" : (node.outlined || (isControl && !node.fill) || node.editable) && OUTLINE;
  return (fill || stroke) && element("rect", { ...box, fill: fill || "none", stroke: stroke || undefined,
    rx: node.role === "radio" ? box.height / 2 : isControl ? 4 : 0, opacity: node.disabled ? 0.5 : undefined });
}

/**
 * What a field holds, or what a control says that has no run of text.
 * @param {PageScreen} screen
 * @param {number} index
 */
function contentOf(screen, index) {
  const { role, name, value, concealed, editable } = screen.nodes[index];
  if (editable || role === "combobox") return concealed ? "••••••••" : value ?? "";
  const box = boxOf(screen.nodes[index]);
  const hasRun = screen.nodes.slice(index + 1, index + 8).some((next) => next.role === "text" &&
    boxOf(next).x >= box.x && boxOf(next).x < box.x + box.width && Math.abs(boxOf(next).y - box.y) < box.height);
  return !hasRun && (screen.platform || (role === "button" && box.width > 44)) ? name ?? "" : "";
}

/**
 * @param {PageScreen} screen
 * @param {Box} area In the coordinates of the Screen's boxes.
 */
function shapesOf(screen, area) {
  /** @type {{box: Box, fill: number}[]} */
  const grounds = [];
  // An image or a gradient is not known, and light words on it must still be read.
  const legible = (/** @type {number} */ ink, /** @type {Box} */ { x, y }) => {
    const ground = grounds.findLast(({ box }) =>
      x >= box.x && y + 2 >= box.y && x < box.x + box.width && y < box.y + box.height)?.fill ?? WHITE;
    return Math.abs(lightness(ink) - lightness(ground)) > 0.22 ? ink : lightness(ground) > 0.5 ? INK : WHITE;
  };
  let count = 0;
  return screen.nodes.map((node, index) => {
    const box = boxOf(node);
    if (node.offered || node.transparent || box.y > area.y + area.height || box.y + box.height < area.y ||
      count++ > MAX_SHAPES) return false;
    const looks = node.role === "text" && screen.nodes[node.parent ?? 0] || node;
    const size = looks.fontSize || Math.min(box.height * 0.6, screen.platform ? area.width / 28 : 14);
    if ((node.fill ?? 0) % 256 > 127) grounds.push({ box, fill: node.fill });
    const ink = legible(looks.ink || INK, box);
    if (node.role === "text") {
      return words((node.name ?? "").trim(), withoutSpaces(node.name ?? "", box, size), { size, ink, bold: looks.bold, fits: true });
    }
    const content = contentOf(screen, index).split("\n")[0].slice(0, Math.max(box.width / size * 1.8, 1));
    return [shape(node, box), content &&
      words(content, { ...box, x: box.x + 6, height: Math.min(box.height, size * 3) }, { size, ink })];
  });
}

/**
 * @param {PageScreen} screen
 * @param {Box} area
 */
function dialogOf({ dialog }, area) {
  const box = { x: area.width / 2 - 220, y: area.y + 40, width: 440, height: 96 };
  return dialog && [element("rect", { ...box, rx: 10, fill: "#f2f3f6", stroke: OUTLINE }),
    words((dialog.message ?? "").slice(0, 56), { ...box, x: box.x + 20 }, { size: 15, ink: INK })];
}

/** @type {WeakMap<PageScreen, Map<string, string>>} */
const drawn = new WeakMap();

/**
 * As an image, which can run nothing.
 * @param {PageScreen} screen
 * @param {Box} area
 * @returns {string} Its URL.
 */
export function drawScreen(screen, area) {
  const urls = drawn.get(screen) ?? new Map();
  const key = `${area.y} ${area.height}`;
  if (!urls.has(key)) {
    const { x, y, width, height } = area;
    const picture = element("svg", { viewBox: [x, y, width, height].join(" "), width, height,
      "font-family": "Inter, system-ui, Arial, sans-serif" },
    element("rect", { ...area, fill: "#fff" }), shapesOf(screen, area), dialogOf(screen, area));
    urls.set(key, `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}`);
  }
  drawn.set(screen, urls);
  return urls.get(key);
}
