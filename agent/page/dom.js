// The flattened tree, and references that last as long as their element.

// Taken before the page can replace them or fake its clock.
const native = {
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  requestAnimationFrame: requestAnimationFrame.bind(window),
  now: performance.now.bind(performance),
  queueMicrotask: queueMicrotask.bind(window),
  stringify: JSON.stringify,
  xhr: { open: XMLHttpRequest.prototype.open, send: XMLHttpRequest.prototype.send },
  postToPort: MessagePort.prototype.postMessage,
  MessageChannel,
  Promise,
};

// In a frame that is sandboxed without scripts, a driver's calls run but no callback ever does.
const callbacksRun = !matchMedia("(scripting: none)")?.matches;

/** @type {WeakMap<Element, ShadowRoot>} */
const shadowRoots = new WeakMap();
/** @type {WeakSet<EventTarget>} */
const pressListeners = new WeakSet();
/** @type {WeakSet<EventTarget>} */
const wheelListeners = new WeakSet();
/** @type {WeakSet<EventTarget>} A framework's root listens to every event, even a video's. */
const delegatingRoots = new WeakSet();
let reactsToScrolling = false;
/**
 * With each element's place in the last look that read it.
 * @type {WeakMap<Element,
 *   {ref: number, style: CSSStyleDeclaration, listed: boolean, place?: Place}>}
 */
const elementRecords = new WeakMap();
/** @type {Map<number, Element>} */
const elementsByRef = new Map();
// A random start keeps a reference from naming an element of the next document.
let lastRef = Math.floor(Math.random() * 2000) * 1e6;

/** Thrown when nothing was done and looking again may help. */
class Blocked extends Error {}
/** Thrown when the action can never work. */
class Refused extends Error {}

/**
 * @param {{copied?: string, pasting?: true, leaving?: true, opening?: boolean, shared?: string}}
 *   message
 */
function tellDriver(message) {
  /** @type {any} */ (window).__agentQaTell?.(native.stringify(message));
}

/** @param {number} ms */
function pause(ms) {
  return callbacksRun ? new native.Promise((resolve) => native.setTimeout(resolve, ms)) : undefined;
}

/** Waits until what has changed is drawn. A document that is out of sight draws nothing. */
async function nextPaint() {
  const frame = () => new native.Promise(native.requestAnimationFrame);
  await native.Promise.race([frame().then(frame), pause(250)]);
}

/**
 * Its reference and its computed style, which is live.
 * @param {Element} element
 */
function recordOf(element) {
  let record = elementRecords.get(element);
  if (!record) {
    record = { ref: ++lastRef, style: getComputedStyle(element), listed: false, place: undefined };
    elementRecords.set(element, record);
  }
  if (!record.listed) elementsByRef.set(record.ref, element);
  record.listed = true;
  return record;
}

/** @param {Element} element */
function refOf(element) {
  return recordOf(element).ref;
}

/** Lets them be collected. One that returns gets its old reference. */
function releaseRemovedElements() {
  elementsByRef.forEach((element, ref) => {
    if (element.isConnected) return;
    recordOf(element).listed = false;
    elementsByRef.delete(ref);
  });
}

/** @param {number} ref */
function elementOf(ref) {
  const element = elementsByRef.get(ref);
  if (!element?.isConnected) throw new Blocked("it has left the page");
  return /** @type {HTMLElement} */ (element);
}

/** @param {Element} element */
function shadowRootOf(element) {
  // One that the HTML declared is not known until it is met.
  if (element.shadowRoot && !shadowRoots.has(element)) adoptShadowRoot(element.shadowRoot);
  return shadowRoots.get(element);
}

/** @param {ShadowRoot} root */
function adoptShadowRoot(root) {
  shadowRoots.set(root.host, root);
  observeChanges(root);
  if (labelsByControl) indexLabels(root);
}

/**
 * @param {Element} element
 * @returns {Node[]}
 */
function childrenOf(element) {
  const children = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (children.length > 0) return children;
  // Several times faster than childNodes.
  const { firstChild } = shadowRootOf(element) ?? element;
  for (let child = firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * @param {Element | Text} node
 * @returns {Element | null}
 */
function parentOf(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  const slots = parent instanceof Element ? shadowRootOf(parent)?.querySelectorAll("slot") : null;
  const slot = [...(slots ?? [])].find((each) => each.assignedNodes().includes(node));
  return slot ?? node.parentElement;
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
function encloses(outer, inner) {
  while (inner && inner !== outer) inner = parentOf(inner);
  return inner !== null;
}

/**
 * @param {number} x
 * @param {number} y
 */
function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  while (element) {
    const inner = shadowRootOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

function focusedElement() {
  let element = document.activeElement;
  for (let inner; element && (inner = shadowRootOf(element)?.activeElement); ) element = inner;
  return element;
}

/**
 * The elements that an attribute such as aria-labelledby lists.
 * @param {Element} element
 * @param {string} attribute
 */
function referencedBy(element, attribute) {
  const ids = element.getAttribute(attribute)?.split(/\s+/);
  if (!ids) return [];
  const root = /** @type {Document} */ (element.getRootNode());
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}

/** @type {Map<Element, HTMLLabelElement[]> | undefined} */
let labelsByControl;

/** @param {Element} element */
function labelsOf(element) {
  if (labelsByControl) return labelsByControl.get(element) ?? [];
  return [...(/** @type {HTMLInputElement} */ (element).labels ?? [])];
}

/** @param {Document | ShadowRoot} root */
function indexLabels(root) {
  for (const label of root.querySelectorAll("label")) {
    const { control } = label;
    if (control) labelsByControl?.set(control, [...labelsOf(control), label]);
  }
}

/**
 * The browser searches the whole document for each control's labels, which is too slow for a walk
 * over every control.
 * @param {() => void} walk Must not change the page.
 */
function withLabelsIndexed(walk) {
  labelsByControl = new Map();
  try {
    observedRoots().forEach(indexLabels);
    walk();
  } finally {
    labelsByControl = undefined;
  }
}

/** @param {Element} element */
function isWholePage(element) {
  return element === document.body || element === document.documentElement;
}

/** @param {Element} element */
function isDisabled(element) {
  return element.matches(":disabled") || element.closest("[aria-disabled=true]") !== null;
}

/**
 * Calls `note` after each call of a method, if the browser has it.
 * @param {any} prototype
 * @param {string} name
 * @param {(self: any, values: any[], result: any) => void} note
 */
function overhear(prototype, name, note) {
  const method = prototype?.[name];
  if (!method) return;
  prototype[name] = function (/** @type {unknown[]} */ ...values) {
    const result = method.apply(this, values);
    note(this, values, result);
    return result;
  };
}

function watchDom() {
  const { attachShadow } = Element.prototype;
  /** @type {typeof attachShadow} */
  Element.prototype.attachShadow = function (init) {
    const root = attachShadow.call(this, init);
    adoptShadowRoot(root);
    return root;
  };
  const { addEventListener } = EventTarget.prototype;
  const presses = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown"]);
  /** @type {typeof addEventListener} */
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    const listeners = presses.has(type) ? pressListeners : type === "wheel" ? wheelListeners
      : type === "ratechange" ? delegatingRoots : undefined;
    if (this && listeners && !listeners.has(this)) {
      listeners.add(this);
      noteTouched(this);
    }
    reactsToScrolling ||= type === "scroll";
    addEventListener.call(this ?? window, type, ...rest);
  };
}
