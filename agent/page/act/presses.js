// Sees that a press lands on what it was aimed at.

/** @type {{element: Element, x: number, y: number, seen?: boolean, missed?: string} | undefined} */
let expectedPress;

/**
 * Swallows a press whose target has moved from under it, or been covered, since it was aimed.
 * @param {MouseEvent} event
 */
function guardPress(event) {
  const press = expectedPress;
  if (!press || !event.isTrusted) return;
  if (Math.hypot(event.clientX - press.x, event.clientY - press.y) > 3) return;
  const hit = press.seen ? null : elementAt(press.x, press.y);
  if (hit && !reachedBy(press.element, hit)) {
    press.missed = `it is covered by ${describeElement(hit)}`;
  }
  press.seen = true;
  if (!press.missed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function watchPresses() {
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "mouseup",
    "click", "dblclick", "auxclick", "contextmenu"])) {
    addEventListener(type, guardPress, true);
  }
}

function confirmPress() {
  const press = expectedPress;
  expectedPress = undefined;
  // The browser decides which frame gets a press, and may know better than the aim did.
  const lost = press && !press.seen && window !== top && callbacksRun && !isFrame(press.element);
  return { missed: press?.missed, lost };
}
