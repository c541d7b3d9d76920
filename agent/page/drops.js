// Firefox runs a remote-controlled drag like a real one, but ends it without a drop.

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
