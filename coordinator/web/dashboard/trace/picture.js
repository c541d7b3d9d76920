// A screenshot or a drawing, with boxes marked on it.

import { element } from "../dom.js";
import { drawScreen, windowOf } from "./drawing.js";

/** @typedef {Box & {label: string, style?: string}} Marking */

/**
 * @param {string} url
 * @param {string} alt
 * @param {Box} area What the picture covers.
 * @param {Marking[]} markings
 */
function framed(url, alt, area, markings) {
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => `${100 * part / whole}%`;
  return element("div.picture", { style: `--aspect: ${area.width / area.height || 1}` },
    element("img", { src: url, alt }),
    markings.map(({ x, y, width, height, label, style = "outline" }) => element(`span.${style}`, {
      role: "img", "aria-label": label, title: label,
      style: `left: ${share(x - area.x, area.width)}; top: ${share(y - area.y, area.height)}; ` +
        `width: ${share(width, area.width)}; height: ${share(height, area.height)}`,
    })));
}

/**
 * @param {string} url
 * @param {string} alt
 * @param {PageScreen | undefined} screen Taken with it.
 * @param {Marking[]} markings
 */
export async function photograph(url, alt, screen, markings) {
  const image = /** @type {HTMLImageElement} */ (element("img", { src: url }));
  await image.decode().catch(() => {});
  // A phone's screenshot has several pixels to each unit of a box.
  const scale = Math.max(Math.round(image.naturalWidth / (screen ? windowOf(screen).width : Infinity)), 1);
  return framed(url, alt,
    { x: 0, y: 0, width: image.naturalWidth / scale, height: image.naturalHeight / scale }, markings);
}

/**
 * @param {PageScreen} screen
 * @param {string} alt
 * @param {Box} area
 * @param {Marking[]} markings
 */
export const drawing = (screen, alt, area, markings) => framed(drawScreen(screen, area), alt, area, markings);
