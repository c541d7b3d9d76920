// What two engines need for HTML drag and drop. Firefox runs a remote-controlled drag like a real
// one, but ends it without a drop.

/** @type {DragEvent | undefined} */
let lastDragOver;
/** @type {EventTarget | undefined} */
let dropTarget;

function watchDrags() {
  addEventListener("dragover", (event) => {
    lastDragOver = event;
    [dropTarget] = event.composedPath();
  }, true);
  for (const type of ["dragleave", "dragend", "drop"]) {
    addEventListener(type, () => (lastDragOver = undefined), true);
  }
  return {};
}

/** For just before the button is released. An element takes a drop by cancelling "dragover". */
function deliverDrop() {
  const over = lastDragOver;
  if (over?.defaultPrevented) {
    const drop = new DragEvent("drop", over);
    Object.defineProperty(drop, "dataTransfer", { value: over.dataTransfer });
    dropTarget?.dispatchEvent(drop);
  }
  return {};
}

/** WebKit would hand a drag to the desktop, whose pointer a driver does not move. */
function imitateDrags() {
  /** @type {{source: EventTarget, data: DataTransfer, over?: Element, taken?: boolean} | undefined} */
  let drag;
  /** @type {(target: EventTarget | undefined, type: string, at: MouseEvent) => boolean} */
  const isCancelled = (target, type, { clientX, clientY, screenX, screenY, buttons }) => {
    const event = new DragEvent(type,
      { bubbles: true, cancelable: true, composed: true, clientX, clientY, screenX, screenY, buttons });
    Object.defineProperty(event, "dataTransfer", { value: drag?.data });
    return target?.dispatchEvent(event) === false;
  };
  addEventListener("dragstart", (event) => {
    if (!event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    drag = { source: event.composedPath()[0], data: new DataTransfer() };
    if (isCancelled(drag.source, "dragstart", event)) drag = undefined;
  }, true);
  addEventListener("mousemove", (event) => {
    if (!drag) return;
    event.stopImmediatePropagation();
    const over = elementAt(event.clientX, event.clientY) ?? undefined;
    isCancelled(drag.source, "drag", event);
    if (over !== drag.over) {
      isCancelled(over, "dragenter", event);
      isCancelled(drag.over, "dragleave", event);
    }
    drag.over = over;
    drag.taken = isCancelled(over, "dragover", event);
  }, true);
  addEventListener("mouseup", (event) => {
    if (!drag) return;
    event.stopImmediatePropagation();
    isCancelled(drag.over, drag.taken ? "drop" : "dragleave", event);
    isCancelled(drag.source, "dragend", event);
    drag = undefined;
  }, true);
}
