// Brings an element into reach of the pointer.

const CHANGED_BY_SCROLLING = "it changed when it was scrolled to";

/** @param {Element} element */
function describeElement(element) {
  const text = element.textContent?.replace(/\s+/g, " ").trim();
  const selector = element.localName + (element.id ? `#${element.id}` : "") +
    [...element.classList].slice(0, 2).map((name) => `.${name}`).join("");
  return text && text.length <= 80 ? `${selector} "${text}"` : selector;
}

/**
 * The middle of the element's visible part, then other points in it.
 * @param {Element} element
 */
function pointsIn(element) {
  const range = new Range();
  range.selectNodeContents(element);
  return [...element.getClientRects(), ...range.getClientRects()].slice(0, 8).flatMap((box) => {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    if (width < 1 || height < 1) return [];
    return [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.1], [0.5, 0.9]].map(([across, down]) =>
      ({ x: left + width * across, y: top + height * down }));
  });
}

/**
 * @param {Element} element
 * @param {Element | null} hit
 * @returns {Element | undefined} The surface of the element that a press on `hit` reaches.
 */
function reachedBy(element, hit) {
  // Slotted text is hit as its host.
  if (hit && shadowRootOf(hit)?.contains(element) && element.querySelector("slot")) return element;
  return surfacesOf(element).find((each) => encloses(each, hit));
}

/**
 * A point that reaches one of its surfaces, and not a control of its own inside it.
 * @param {Element} element
 */
function findPoint(element) {
  const controls = "a[href], button, input, select, textarea, [role=menu], [role=group]";
  let fallback;
  for (const point of surfacesOf(element).flatMap(pointsIn)) {
    const hit = elementAt(point.x, point.y);
    const target = reachedBy(element, hit);
    if (!target) continue;
    const inner = hit?.closest(controls);
    if (!inner || inner === element || !encloses(target, inner) ||
        inner.textContent?.trim() === target.textContent?.trim()) {
      return point;
    }
    if (target === element) fallback ??= point;
  }
  return fallback;
}

/** @param {Element} element */
async function requireStill(element) {
  const animated = document.getAnimations().some((animation) => {
    const target = /** @type {KeyframeEffect} */ (animation.effect)?.target;
    return animation.playState === "running" && target && encloses(target, element);
  });
  if (!animated && native.now() - lastMovement > ANIMATION_GAP_MS) return;
  const place = () => native.stringify(element.getBoundingClientRect());
  const before = place();
  await pause(ANIMATION_GAP_MS);
  if (place() !== before) throw new Blocked("it keeps moving");
}

/** @param {Element} element */
function coverOf(element) {
  const [middle] = pointsIn(element);
  return middle ? elementAt(middle.x, middle.y) : null;
}

/**
 * Scrolls what is around the element, from the inside out, until it has moved that far.
 * @param {Element} element
 * @param {"left" | "top"} axis
 * @param {number} distance
 */
function shift(element, axis, distance) {
  const goal = element.getBoundingClientRect()[axis] + distance;
  for (let up = parentOf(element); up; up = parentOf(up)) {
    const box = up === document.documentElement ? pageScroller() : up;
    if (!scrolls(box, axis === "left")) continue;
    box.scrollBy({ [axis]: element.getBoundingClientRect()[axis] - goal, behavior: "instant" });
  }
}

/**
 * A strip that moves its content by script would undo any other scrolling, even during the press.
 * @param {Element} element
 */
async function turnWheelTo(element) {
  for (let up = parentOf(element); up && !isWholePage(up); up = parentOf(up)) {
    if (getComputedStyle(up).overflow !== "hidden" || !followsWheel(up)) continue;
    const [box, view] = [element.getBoundingClientRect(), up.getBoundingClientRect()];
    if (spans(view, box)) return;
    const deltaX = Math.min(box.left - view.left, 0) || Math.max(box.right - view.right, 0);
    const deltaY = Math.min(box.top - view.top, 0) || Math.max(box.bottom - view.bottom, 0);
    element.dispatchEvent(
      new WheelEvent("wheel", { deltaX, deltaY, bubbles: true, cancelable: true, composed: true }));
    await awaitSettled(LONGEST_TIMER_MS);
    return;
  }
}

/**
 * Scrolls to each place in which the element might be free, in turn.
 * @param {Element} element
 */
function* placesFor(element) {
  /** @param {ScrollLogicalPosition} block */
  const align = (block) => element.scrollIntoView({ block, inline: "center", behavior: "instant" });
  for (const block of /** @type {const} */ (["center", "end", "start"])) yield align(block);
  // Between sticky bars, or beside a sticky column.
  align("center");
  let bar = coverOf(element);
  while (bar && !/^(sticky|fixed)$/.test(getComputedStyle(bar).position)) bar = parentOf(bar);
  if (!bar) return;
  const cover = bar.getBoundingClientRect();
  const box = element.getBoundingClientRect();
  for (const [axis, distance] of /** @type {const} */ ([
    ["top", cover.bottom - box.top + 2], ["top", cover.top - box.bottom - 2],
    ["left", cover.right - box.left + 2], ["left", cover.left - box.right - 2]])) {
    yield shift(element, axis, distance);
    align("center");
  }
}

/**
 * A list that reuses its rows may give the element to another item when it scrolls.
 * @param {Element} element
 */
function itemTextOf(element) {
  const item = element.closest("tr, li, [role=row], [role=listitem], [role=option]");
  const around = element.parentElement?.textContent ?? "";
  // More than a row's worth may hold a clock, which would never be the same twice.
  return item?.textContent ?? (around.length <= 200 ? around : element.textContent);
}

/** @type {{element: Element, item: string | null} | undefined} */
let scrolledTo;

/**
 * @param {number} ref
 * @param {boolean} mustBeEnabled
 * @param {boolean} again The last aim stirred the page, which has settled since.
 */
async function aim(ref, mustBeEnabled, again) {
  await requireStill(elementOf(ref));
  const element = elementOf(ref);
  if (again && scrolledTo?.element === element && scrolledTo.item !== itemTextOf(element)) {
    throw new Blocked(CHANGED_BY_SCROLLING);
  }
  if (mustBeEnabled && isDisabled(element)) throw new Blocked("it is disabled");
  const shown = surfacesOf(element).find((each) => each.getBoundingClientRect().width > 4) ??
    element;
  let point = findPoint(element);
  const scrolled = !point;
  const item = scrolled ? itemTextOf(element) : "";
  if (scrolled) {
    await turnWheelTo(shown);
    if (itemTextOf(elementOf(ref)) !== item) throw new Blocked(CHANGED_BY_SCROLLING);
    point = findPoint(element);
  }
  for (const places = placesFor(shown); !point && !places.next().done; ) point = findPoint(element);
  if (!point) {
    const cover = coverOf(shown);
    throw new Blocked(cover ? `it is covered by ${describeElement(cover)}` : "it is not visible");
  }
  expectedPress = { element, ...point };
  const { left, top, right, bottom } = shown.getBoundingClientRect();
  const reach = [point.x - Math.max(left, 0), point.y - Math.max(top, 0),
    Math.min(right, innerWidth) - point.x, Math.min(bottom, innerHeight) - point.y];
  // What comes into view may only now be drawn, or get its listeners.
  const stirred = scrolled && !again && (reactsToScrolling || window.onscroll !== null ||
    /** @type {HTMLElement} */ (scrollerAround(element)).onscroll !== null);
  if (stirred) {
    scrolledTo = { element, item };
    await nextPaint();
  }
  return { ...point, reach, scrolled, stirred };
}
