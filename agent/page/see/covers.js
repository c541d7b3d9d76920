// Finds the opaque boxes that may lie over others.

const OPAQUE_ALPHA = 0.95;

/** @param {CSSStyleDeclaration} style */
function hasOpaqueImage({ backgroundImage, backgroundSize }) {
  if (backgroundImage.includes("url(")) {
    return backgroundSize === "cover" && /\.jpe?g\b|image\/jpeg/i.test(backgroundImage);
  }
  return backgroundImage.includes("gradient(") && /^(auto|auto auto|cover)$/.test(backgroundSize) &&
    !/rgba\(|transparent|\//.test(backgroundImage);
}

/**
 * @param {Place} place
 * @param {number} fill
 */
function isOpaque({ style, position, opacity, mask }, fill) {
  const alpha = position !== "static" && hasOpaqueImage(style) ? 1 : (fill % 256) / 255;
  return alpha * opacity >= OPAQUE_ALPHA && !mask && style.mixBlendMode === "normal" &&
    !style.backgroundClip.includes("text") && !style.maskImage.includes("(");
}

/** @param {Place} place */
function mayOverlap({ position, style, up }) {
  return position !== "static" || up?.display.endsWith("grid") || style.transform !== "none";
}

/**
 * @param {Place} place
 * @param {number} fill
 * @param {Survey} survey
 */
function noteCover(place, fill, survey) {
  if (isOpaque(place, fill)) noteSolid(place, survey);
}

/**
 * @param {Place} solid
 * @param {Survey} survey
 */
function noteSolid(solid, survey) {
  let place = solid;
  place.isSolid = true;
  // A box that is filled by an opaque child is opaque.
  while (!mayOverlap(place) && place.up?.up && spans(place.box, place.up.box)) {
    place = place.up;
    place.isSolid = true;
  }
  if (mayOverlap(place) && place.position !== "sticky" && place.display !== "inline" &&
      !place.replaced && !isWholePage(place.element) && areaOf(place.box) > 200) {
    survey.covers.push(place);
    survey.live.push(solid.element);
  }
}

/**
 * @param {CSSStyleDeclaration} style A ::before's or an ::after's.
 * @param {Box} box
 */
function liesFlatOn(style, box) {
  const { left, top, width, height, transform, scale, translate, clipPath, filter } = style;
  return [transform, scale, translate, clipPath, filter].every((each) => each === "none") &&
    Math.abs(parseFloat(left)) <= 2 && Math.abs(parseFloat(top)) <= 2 &&
    parseFloat(width) >= box.width - 4 && parseFloat(height) >= box.height - 4;
}

/**
 * A veil is a pseudo-element that fills its element, as on a skeleton, or else the window.
 * @param {Place} host
 * @param {Survey} survey
 */
function noteVeils(host, survey) {
  const { element } = host;
  if (host.position === "static" && !isWholePage(element)) return;
  // Each is painted as if its row stood there.
  const veils = isInTopLayer(element) ? { backdrop: host.at - 0.5 }
    : { before: host.at + 0.5, after: host.end + 0.5 };
  for (const [which, at] of Object.entries(veils)) {
    const style = getComputedStyle(element, `::${which}`);
    const isGenerated = which === "backdrop" || style.content === '""';
    if (!isGenerated || style.display === "none" || style.visibility !== "visible") continue;
    const { position } = style;
    const box = position === "fixed" ? new DOMRect(0, 0, innerWidth, innerHeight) : host.box;
    const opacity = host.opacity * Number(style.opacity);
    const veil = { ...host, style, up: host, position, box, opacity, at, end: at };
    if (floats(veil) && liesFlatOn(style, box) &&
        isOpaque(veil, packColour(style.backgroundColor))) {
      survey.covers.push(veil);
      survey.live.push(element);
    }
  }
}
