// Gets an element ready for real input, and sets the native widgets that take none.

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
 * @returns {Element | undefined} The element or another of its surfaces, if a press on `hit` reaches one.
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

/**
 * @param {number} ref
 * @param {boolean} mustBeEnabled
 */
async function aim(ref, mustBeEnabled) {
  await requireStill(elementOf(ref));
  const element = elementOf(ref);
  if (mustBeEnabled && isDisabled(element)) throw new Blocked("it is disabled");
  const shown = surfacesOf(element).find((each) => each.getBoundingClientRect().width > 4) ?? element;
  /** @type {(ScrollLogicalPosition | undefined)[]} */
  const alignments = [undefined, "center", "end", "start"];
  for (const block of alignments) {
    if (block) shown.scrollIntoView({ block, inline: "center", behavior: "instant" });
    const point = findPoint(element);
    if (!point) continue;
    expectedPress = { element, ...point };
    const { left, top, right, bottom } = shown.getBoundingClientRect();
    const reach = [point.x - Math.max(left, 0), point.y - Math.max(top, 0),
      Math.min(right, innerWidth) - point.x, Math.min(bottom, innerHeight) - point.y];
    return { ...point, reach, scrolled: block !== undefined };
  }
  const [middle] = pointsIn(shown);
  const cover = middle && elementAt(middle.x, middle.y);
  throw new Blocked(cover ? `it is covered by ${describeElement(cover)}` : "it is not visible");
}

/**
 * @param {number} ref
 * @param {"unchanged" | "all" | "end"} caret
 */
function focus(ref, caret) {
  const element = elementOf(ref);
  if (isDisabled(element)) throw new Blocked("it is disabled");
  // A page may pass the focus on at once, which is its own affair unless text is to follow.
  let arrived = false;
  element.addEventListener("focus", () => (arrived = true), { once: true });
  element.focus();
  if (!encloses(element, focusedElement()) && !(arrived && caret === "unchanged")) {
    throw new Blocked("it does not take the focus");
  }
  if (caret === "unchanged") return {};
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    element.select();
  } else {
    getSelection()?.selectAllChildren(element);
  }
  if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
  return {};
}

/** @param {number} ref 0 for the focus. */
function readValue(ref) {
  const element = ref ? elementOf(ref) : focusedElement();
  if (!element || (!ref && !isEditable(element))) {
    throw new Blocked("nothing that takes text has the focus");
  }
  return { value: heldBy(element) };
}

/** @param {number} ref */
function findFileField(ref) {
  const element = elementOf(ref);
  const field = element instanceof HTMLLabelElement ? element.control : element;
  if (!(field instanceof HTMLInputElement) || field.type !== "file") return {};
  if (isDisabled(field)) throw new Blocked("it is disabled");
  return { ref: refOf(field), multiple: field.multiple };
}

/**
 * For a browser that cannot read the files from its own disk.
 * @param {HTMLInputElement} field
 * @param {{name: string, mimeType: string, buffer: string}[]} files
 */
function putFiles(field, files) {
  const transfer = new DataTransfer();
  for (const { name, mimeType, buffer } of files) {
    transfer.items.add(new File([fromBase64(buffer)], name, { type: mimeType }));
  }
  field.files = transfer.files;
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
  return {};
}

/**
 * For a protocol that can only press keys. The page gets a trusted input event.
 * @param {string} text
 */
function insertText(text) {
  document.execCommand("insertText", false, text);
  return {};
}

/** @type {(() => Promise<void>) | undefined} */
let preparedChange;

/**
 * @param {number} ref
 * @param {number[]} optionRefs
 * @param {string} value
 */
function prepareNative(ref, optionRefs, value) {
  const element = /** @type {HTMLSelectElement | HTMLInputElement} */ (elementOf(ref));
  const chosen = optionRefs.map(elementOf);
  if (chosen.some(isDisabled)) throw new Blocked("that option is disabled");
  if (element instanceof HTMLInputElement) {
    const trial = /** @type {HTMLInputElement} */ (element.cloneNode());
    trial.value = value;
    if (trial.value !== value.toLowerCase() && trial.value !== value) {
      throw new Refused(`it does not accept "${value}"`);
    }
  }
  preparedChange = async () => {
    element.focus();
    if (element instanceof HTMLSelectElement) {
      for (const option of element.options) option.selected = chosen.includes(option);
    } else {
      // Through the prototype, so that a framework that tracks the value sees a change.
      Reflect.set(HTMLInputElement.prototype, "value", value, element);
    }
    const wanted = heldBy(element);
    element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    element.dispatchEvent(new Event("change", { bubbles: true }));
    if (heldBy(element) === wanted) return;
    // A framework may put the old value back until its own state has caught up.
    await awaitSettled(LONGEST_REQUEST_MS);
    if (element.isConnected && heldBy(element) !== wanted) {
      throw new Refused(`it went back to "${heldBy(element)}"`);
    }
  };
  return {};
}

async function commitNative() {
  const change = preparedChange;
  preparedChange = undefined;
  await change?.();
  return {};
}
