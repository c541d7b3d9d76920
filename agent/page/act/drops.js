// HTML drag and drop, for two engines. WebKit would hand a drag to the desktop, whose pointer a
// driver does not move. Firefox would put each event in the middle of its target, and never drop.

/** @typedef {{source: EventTarget, data: DataTransfer, over?: Element, taken?: boolean}} Drag */

/** @param {DataTransfer} data */
function effectOfDrop(data) {
  if (data.dropEffect !== "none") return data.dropEffect;
  return /^(copy|link)/.exec(data.effectAllowed)?.[0] ?? "move";
}

/**
 * Outside a real drag, the browser ignores what is assigned to these.
 * @param {DataTransfer} data
 * @param {string} dropEffect
 */
function withEffect(data, dropEffect) {
  return Object.defineProperties(data, {
    dropEffect: { value: dropEffect, writable: true },
    effectAllowed: { value: data.effectAllowed, writable: true },
  });
}

function imitateDrags() {
  /** @type {Drag | undefined} */
  let drag;
  /** @type {(target: EventTarget | undefined, type: string, at: MouseEvent) => boolean} */
  const isCancelled = (target, type, { clientX, clientY, screenX, screenY, buttons }) => {
    const event = new DragEvent(type, { bubbles: true, cancelable: true, composed: true,
      clientX, clientY, screenX, screenY, buttons });
    Object.defineProperty(event, "dataTransfer", { value: drag?.data });
    return target?.dispatchEvent(event) === false;
  };
  addEventListener("dragstart", (event) => {
    if (!event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    drag = { source: event.composedPath()[0], data: withEffect(new DataTransfer(), "none") };
    // A link or an image comes with its address.
    for (const type of event.dataTransfer?.types ?? []) {
      drag.data.setData(type, event.dataTransfer?.getData(type) ?? "");
    }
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
    withEffect(drag.data, drag.taken ? effectOfDrop(drag.data) : "none");
    isCancelled(drag.source, "dragend", event);
    drag = undefined;
  }, true);
  return {};
}
