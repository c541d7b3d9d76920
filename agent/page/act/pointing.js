// For a person who uses the page from afar: what is under their pointer, and their wheel.

/**
 * @param {Element} frame
 * @param {number} x
 * @param {number} y
 */
function pointInFrame(frame, x, y) {
  const place = placeOfFrame(frame);
  return { owner: refOf(frame), x: (x - place.x) / place.scale, y: (y - place.y) / place.scale };
}

/**
 * The element at a point and those around it; at a frame, also where the point lies in that.
 * @param {number} x
 * @param {number} y
 */
function findAt(x, y) {
  const hit = elementAt(x, y);
  const refs = [];
  for (let element = hit; element; element = parentOf(element)) refs.push(refOf(element));
  return hit && isFrame(hit) ? { refs, ...pointInFrame(hit, x, y) } : { refs };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} across
 * @param {number} down
 */
function turnWheel(x, y, across, down) {
  const hit = elementAt(x, y);
  if (hit && isFrame(hit)) return pointInFrame(hit, x, y);
  const turn = new WheelEvent("wheel", { clientX: x, clientY: y, deltaX: across, deltaY: down,
    bubbles: true, cancelable: true, composed: true });
  if (hit?.dispatchEvent(turn) === false) return {};
  const sideways = Math.abs(across) > Math.abs(down);
  // A box that is at its end passes the turn on to the one around it.
  for (let inner = hit; ; ) {
    const box = scrollerAround(inner, sideways);
    const { scrollLeft, scrollTop } = box;
    box.scrollBy({ left: across, top: down, behavior: "instant" });
    if (box === pageScroller() || box.scrollLeft !== scrollLeft || box.scrollTop !== scrollTop) {
      return {};
    }
    inner = parentOf(box);
  }
}

/**
 * Names with digits or a hash in them are often made afresh by each build or visit.
 * @param {Element} element
 */
function marksOf(element) {
  const tag = CSS.escape(element.localName);
  const isPlain = (/** @type {string | null} */ name) => /^[a-z][a-z_-]*$/i.test(name ?? "");
  return [
    ...(isPlain(element.getAttribute("id")) ? [`#${element.getAttribute("id")}`] : []),
    ...["data-testid", "name"].filter((name) => /^[\w.[\]-]+$/.test(element.getAttribute(name) ?? ""))
      .map((name) => `${tag}[${name}='${element.getAttribute(name)}']`),
    ...[...element.classList].filter((name) => isPlain(name) && !/hover|focus|active|open/.test(name))
      .map((name) => `${tag}.${name}`),
  ];
}

/**
 * CSS that finds the element and no other in this document; empty if there is none.
 * @param {number} ref
 */
function findSelector(ref) {
  let below = "";
  for (let element = /** @type {Element | null} */ (elementOf(ref)); element; ) {
    const { localName, parentElement } = element;
    const like = [...(element.parentNode?.children ?? [])].filter((each) => each.localName === localName);
    const step = CSS.escape(localName) +
      (like.length > 1 ? `:nth-of-type(${like.indexOf(element) + 1})` : "");
    const selector = [...marksOf(element), ...(parentElement ? [] : [step])]
      .map((mark) => mark + below).find((each) => String(select(each).refs) === String(ref));
    if (selector) return { selector };
    below = ` > ${step}${below}`;
    element = parentElement;
  }
  return { selector: "" };
}
