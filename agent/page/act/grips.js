// Finds the handle by which an item is dragged, and the item on which to let it go.

const LARGEST_GRIP = 64;

/** @param {Element} element */
function isGrip(element) {
  const { width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) > LARGEST_GRIP || width * height === 0) return false;
  const words = [element.getAttribute("class"), element.ariaLabel, element.getAttribute("title"),
    element.getAttribute("data-testid"),
    element.getAttributeNames().filter((name) => name.startsWith("data-"))].join(" ");
  return !/resiz/i.test(words) &&
    (/^(grab|move|all-scroll|-webkit-grab)$/.test(getComputedStyle(element).cursor) ||
      /handle(?!r)|grip|reorder|drag\b/i.test(words) ||
      element.getAttribute("draggable") === "true");
}

/**
 * Whether it is one of several like it, and so a whole item.
 * @param {Element} element
 */
function hasPeers(element) {
  if (element.matches("td, th, [role=cell], [role=gridcell]")) return false;
  return element.matches("li, tr, [role=listitem], [role=row], [draggable=true]") ||
    [...element.parentElement?.children ?? []].some((other) => other !== element &&
      other.localName === element.localName && other.classList[0] === element.classList[0] &&
      /\p{L}/u.test(other.textContent ?? ""));
}

/**
 * @param {number} ref
 * @returns {{ref: number}} The one handle of the element's own item, or else the element.
 */
function findGrip(ref) {
  const element = elementOf(ref);
  if (/^(grab|move)$/.test(getComputedStyle(element).cursor) ||
    element.matches("input, [role=slider]")) {
    return { ref };
  }
  /** @type {Element | null} */
  let item = element;
  for (let level = 0; item && !isWholePage(item) && level < 4; level++, item = parentOf(item)) {
    // A handle has no words, though it may be drawn with dots or the name of an icon.
    const grips = [...item.querySelectorAll("*")].filter((part) =>
      !/\p{L}/u.test(part.textContent?.replace(/drag_\w+/, "") ?? "") && isGrip(part));
    const outermost =
      grips.filter((grip) => !grips.includes(/** @type {Element} */ (grip.parentElement)));
    if (outermost.length === 1) return { ref: refOf(outermost[0]) };
    if (outermost.length > 1 || hasPeers(item)) break;
  }
  return { ref };
}

/**
 * @param {number} ref What is dragged.
 * @param {number} destination
 * @param {"above" | "below" | "left" | "right"} edge
 * @returns {{ref?: number}} The destination's neighbour on that side, if the drag comes from there.
 */
function findLastPassed(ref, destination, edge) {
  /** @type {Element} */
  let item = elementOf(destination);
  while (!hasPeers(item) && item.parentElement) item = item.parentElement;
  const box = item.getBoundingClientRect();
  const items = [...item.parentElement?.children ?? []].filter((each) => each.checkVisibility());
  const isBeyond = (/** @type {Element | undefined} */ other) => {
    if (!other || other === item) return false;
    const { left, top, right, bottom } = other.getBoundingClientRect();
    return { above: bottom <= box.top + 2, below: top >= box.bottom - 2,
      left: right <= box.left + 2, right: left >= box.right - 2 }[edge];
  };
  const from = items.findIndex((each) => encloses(each, elementOf(ref)));
  const at = items.indexOf(item);
  const neighbour = items[at + Math.sign(from - at)];
  return isBeyond(items[from]) && isBeyond(neighbour) && neighbour.ariaLevel === item.ariaLevel
    ? { ref: refOf(neighbour) } : {};
}
