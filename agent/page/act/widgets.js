// Sets the native widgets that take no real input: file fields, lists and pickers.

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
