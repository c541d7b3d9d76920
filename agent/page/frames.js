// This document's side of its inner frames. Each of those runs a copy of the script.

/** @param {Element} element */
function isFrame(element) {
  return element.localName === "iframe" || element.localName === "frame";
}

/**
 * Where the frame's own viewport lies in this one.
 * @param {Element} frame
 */
function placeOfFrame(frame) {
  const box = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = box.width / /** @type {HTMLElement} */ (frame).offsetWidth || 1;
  return {
    x: box.x + (frame.clientLeft + parseFloat(paddingLeft)) * scale,
    y: box.y + (frame.clientTop + parseFloat(paddingTop)) * scale,
    scale,
  };
}

/**
 * @param {Element} frame
 * @param {number} row
 */
function describeFrame(frame, row) {
  // One that waits to be scrolled to would be read as empty.
  if (frame instanceof HTMLIFrameElement && frame.loading === "lazy") frame.loading = "eager";
  return { row, ...placeOfFrame(frame) };
}

function focusedFrame() {
  const element = focusedElement();
  return element && isFrame(element) ? { owner: refOf(element) } : {};
}

/**
 * Turns a point in a frame into one here, scrolling until a press there would reach the frame.
 * @param {number} ref
 * @param {{x: number, y: number, reach: number[], scrolled: boolean, stirred: boolean}} inner
 */
async function aimThroughFrame(ref, inner) {
  const frame = elementOf(ref);
  await requireStill(frame);
  const locate = () => {
    const { x, y, scale } = placeOfFrame(frame);
    return { x: x + inner.x * scale, y: y + inner.y * scale };
  };
  const reachable = () => elementAt(locate().x, locate().y) === frame;
  const scrolled = inner.scrolled || !reachable();
  if (!reachable()) {
    frame.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }
  for (const scroller of [scrollerAround(frame), pageScroller()]) {
    if (reachable()) break;
    const box = scroller === pageScroller()
      ? new DOMRect(0, 0, innerWidth, innerHeight) : scroller.getBoundingClientRect();
    const { x, y } = locate();
    scroller.scrollBy({
      left: x - box.x - box.width / 2,
      top: y - box.y - box.height / 2,
      behavior: "instant",
    });
  }
  // The browser routes input to another process by what was last drawn.
  if (!(/** @type {HTMLIFrameElement} */ (frame).contentDocument)) await nextPaint();
  const reach = inner.reach.map((length) => length * placeOfFrame(frame).scale);
  if (reachable()) return { ...inner, ...locate(), reach, scrolled };
  const cover = elementAt(locate().x, locate().y);
  throw new Blocked(cover ? `it is covered by ${describeElement(cover)}` : "it is not visible");
}
