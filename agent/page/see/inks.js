// Finds the text that has no colour, or that of what lies behind it.

const WHITE = 0xffffffff;
// What Chromium, Firefox and WebKit lay under a page in a dark colour scheme.
const DARK_CANVASES = [0x121212ff, 0x1c1b22ff, 0x1e1e1eff];
// Colours whose channels are this close look the same.
const SAME_TONE = 4;
const COLOURS = /\b(rgba?|color|(ok)?l(ab|ch))\([^()]*\)|\btransparent\b/g;
const PICTURES = /^(img|video|canvas|iframe|object|embed|input|select|progress|meter)$/;
const THICKEST_BORDER = 6;

/** @param {string} value A computed one, such as a gradient or a list of shadows. */
function coloursIn(value) {
  return (value.match(COLOURS) ?? []).map(packColour);
}

/** @param {number} colour */
function alphaOf(colour) {
  return (colour % 256) / 255;
}

/**
 * Whether painting with the colour leaves the ground as it was.
 * @param {number} colour
 * @param {number} ground
 */
function blendsInto(colour, ground) {
  return [24, 16, 8].every((shift) =>
    Math.abs((colour >>> shift & 255) - (ground >>> shift & 255)) * alphaOf(colour) <= SAME_TONE);
}

/**
 * @param {number} ground Opaque.
 * @param {number} colour
 */
function paintOver(ground, colour) {
  const alpha = alphaOf(colour);
  return [24, 16, 8].reduce((sum, shift) => sum * 256 + Math.round(
    (colour >>> shift & 255) * alpha + (ground >>> shift & 255) * (1 - alpha)), 0) * 256 + 255;
}

/**
 * @param {Window} view
 * @returns {number[]} What may lie under its document; nothing if that cannot be told.
 */
function canvasColours(view) {
  const { document: page, frameElement: owner } = view;
  const { colorScheme } = view.getComputedStyle(page.documentElement);
  const schemes = colorScheme !== "normal" ? colorScheme
    : page.getElementsByName("color-scheme")[0]?.getAttribute("content") ?? "";
  if (schemes.includes("dark") &&
      (!schemes.includes("light") || view.matchMedia("(prefers-color-scheme: dark)").matches)) {
    return view === top ? DARK_CANVASES : [];
  }
  if (!owner) return view === top ? [WHITE] : [];
  for (let at = /** @type {Element | null} */ (owner); at; at = at.parentElement) {
    const { backgroundColor, backgroundImage, position } = view.parent.getComputedStyle(at);
    const fill = packColour(backgroundColor);
    if (backgroundImage !== "none" || (fill === 0 && position !== "static")) return [];
    if (fill !== 0) return alphaOf(fill) === 1 ? [fill] : [];
  }
  return canvasColours(view.parent);
}

/**
 * Text is drawn by its fill, its outline, its shadows, and any background that is cut to it.
 * @param {Place} place
 * @param {number} ink Its fill.
 * @returns {number[] | undefined} Nothing if a picture is among them.
 */
function inksOf(place, ink) {
  const { style } = place;
  const layers = [style.textShadow];
  if (place.element instanceof SVGElement) layers.push(style.fill, style.stroke);
  else if (style.webkitTextStrokeWidth !== "0px") layers.push(style.webkitTextStrokeColor);
  for (let at = place; alphaOf(ink) < 1 && at.up; at = at.up) {
    if (at.style.backgroundClip.includes("text")) {
      layers.push(at.style.backgroundColor, at.style.backgroundImage);
    }
  }
  const all = layers.join();
  return /url\(|paint\(|context-/.test(all) ? undefined : [ink, ...coloursIn(all)];
}

/**
 * Notes a run of text for markCamouflaged() if its colour may be that of its ground.
 * @param {Place} place
 * @param {Survey} survey
 * @returns {boolean} Whether it cannot be read on any ground.
 */
function isInkless(place, survey) {
  const { element, style, ground } = place;
  if (/disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"))) return true;
  const ink = packColour(element instanceof SVGElement ? style.fill : style.webkitTextFillColor);
  survey.canvases ??= canvasColours(window);
  const isSuspect = alphaOf(ink) < FAINTEST_OPACITY ||
    (ground !== 0 && (alphaOf(ground) < 1 || blendsInto(ink, ground))) ||
    survey.canvases.some((canvas) => blendsInto(ink, canvas));
  if (!isSuspect) return false;
  if (alphaOf(ink) < FAINTEST_OPACITY &&
      inksOf(place, ink)?.every((each) => alphaOf(each) < FAINTEST_OPACITY)) {
    return true;
  }
  survey.live.push(element);
  survey.suspects.push({ at: survey.rows.length, ink });
  return false;
}

/**
 * @param {Spot} spot
 * @param {number[]} canvases
 * @returns {{base: Place, colours: number[]}} The nearest opaque box under it, or else the window;
 *     and what that may look like through the boxes between.
 */
function groundOf({ place, box }, canvases) {
  /** @type {number[]} */
  const tints = [];
  let base = place;
  for (let inView = box; base.up; base = base.up) {
    if (base.scrolls) inView = base.box;
    const fill = packColour(base.style.backgroundColor);
    if (fill === 0 || base.style.backgroundClip.includes("text") ||
        (!isWholePage(base.element) && intersect(base.box, inView) === NOWHERE)) {
      continue;
    }
    if (alphaOf(fill) === 1) return { base, colours: [tints.reduceRight(paintOver, fill)] };
    tints.push(fill);
  }
  return { base, colours: canvases.map((canvas) => tints.reduceRight(paintOver, canvas)) };
}

/**
 * Whether anything but its plain background could set off text of the ground's colour.
 * @param {CSSStyleDeclaration} style
 * @param {number} ground
 */
function isPatterned(style, ground) {
  const image = style.backgroundClip.includes("text") ? "none" : style.backgroundImage;
  return /url\(|paint\(/.test(image) ||
    coloursIn(image).some((colour) => !blendsInto(colour, ground)) ||
    style.boxShadow.includes("inset") || style.mixBlendMode !== "normal" ||
    style.filter.includes("drop-shadow") || style.backdropFilter?.includes("(") ||
    style.borderImageSource !== "none" ||
    style.borderWidth.split(" ").some((width) => parseFloat(width) > THICKEST_BORDER);
}

/**
 * @param {Element} element
 * @param {number} ground
 */
function hasPaintedOrnament(element, ground) {
  return ornamentsOf(element).some(({ style }) => style.content.includes("url(") ||
    isPatterned(style, ground) || !blendsInto(packColour(style.backgroundColor), ground));
}

/**
 * @param {Place} place
 * @param {number} ground
 */
function standsOut({ element, style, opacity, shown }, ground) {
  return shown && opacity >= FAINTEST_OPACITY && (PICTURES.test(element.localName) ||
    (element instanceof SVGElement && !/^(g|text|tspan)$/.test(element.localName)) ||
    !blendsInto(packColour(style.backgroundColor), ground) || isPatterned(style, ground) ||
    hasPaintedOrnament(element, ground));
}

/**
 * Whether the text lies over the box, now or at some point of scrolling.
 * @param {Spot} text
 * @param {Place} other
 * @param {boolean} isTextPinned
 */
function mayLieOver({ box }, other, isTextPinned) {
  const reach = other.position === "sticky" ? other.up?.box ?? other.box : other.box;
  if (reach.right <= box.left + 1 || reach.left >= box.right - 1) return false;
  return (reach.bottom > box.top + 2 && reach.top < box.bottom - 2) ||
    (isPinned(other) ? other.box.height > innerHeight / 2 : isTextPinned);
}

/**
 * Whether something may lie between a run of text and its ground.
 * @param {number} row
 * @param {Place} base
 * @param {number} ground
 * @param {Survey} survey
 */
function isSetOff(row, base, ground, survey) {
  const text = survey.spots[row];
  let [isLifted, isTextPinned] = [false, false];
  for (let at = text.place; at.up; at = at.up) {
    if (isPatterned(at.style, ground) || hasPaintedOrnament(at.element, ground)) return true;
    if (at === base) break;
    isLifted ||= at.position !== "static";
    isTextPinned ||= at.position === "fixed" || at.position === "sticky";
  }
  // A box from elsewhere can come between them only if the text is in a higher layer.
  const [from, to] = isLifted && base.position === "static" ? [0, Infinity]
    : [base.at, base.end];
  for (let at = from; at < Math.min(to, survey.spots.length); at++, survey.comparisons++) {
    const { place, isText } = survey.spots[at];
    const isAncestor = at < row && row < place.end;
    if (!isText && !isAncestor && mayLieOver(text, place, isTextPinned) &&
        standsOut(place, ground)) {
      return true;
    }
  }
  return false;
}

/** @param {Survey} survey */
function markCamouflaged(survey) {
  for (const { at, ink } of survey.suspects) {
    if (survey.comparisons > MOST_COMPARISONS * 10) return;
    const spot = survey.spots[at];
    const { base, colours } = groundOf(spot, survey.canvases ?? []);
    const ground = colours.find((colour) => blendsInto(ink, colour) &&
      inksOf(spot.place, ink)?.every((each) => blendsInto(each, colour)));
    if (ground !== undefined && !isSetOff(at, base, ground, survey)) {
      survey.rows[at][COLUMN.flags] = "t";
    }
  }
}
