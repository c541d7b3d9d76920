// The page's clipboard is the session's, which the driver keeps: not the machine's.

/** @type {((text: string) => void)[]} */
const clipboardReaders = [];

/** @param {string} text */
function receiveClipboard(text) {
  for (const resolve of clipboardReaders.splice(0)) resolve(text);
  return {};
}

function selectedText() {
  const field = /** @type {HTMLInputElement | null} */ (focusedElement());
  return field?.selectionStart != null && field.type !== "password"
    ? field.value.slice(field.selectionStart, field.selectionEnd ?? undefined)
    : String(getSelection());
}

/** @param {Event} event */
function noteCopy(event) {
  const copied = selectedText();
  if (event.isTrusted && copied) tellDriver({ copied });
}

function watchCopies() {
  for (const type of ["copy", "cut"]) addEventListener(type, noteCopy, true);
}

function watchClipboard() {
  watchCopies();
  const { setData } = DataTransfer.prototype;
  /** @type {typeof setData} */
  DataTransfer.prototype.setData = function (format, copied) {
    const copying = /^(copy|cut)$/.test(window.event?.type ?? "");
    if (copying && /^text(\/plain)?$/i.test(format)) tellDriver({ copied: String(copied) });
    setData.call(this, format, copied);
  };
  // Only secure pages have the asynchronous interface.
  if (!navigator.clipboard) return;
  /** @returns {Promise<string>} */
  const readText = () => new native.Promise((resolve) => {
    clipboardReaders.push(resolve);
    tellDriver({ pasting: true });
  });
  Object.assign(Clipboard.prototype, {
    readText,
    read: async () =>
      [new ClipboardItem({ "text/plain": new Blob([await readText()], { type: "text/plain" }) })],
    writeText: async (/** @type {unknown} */ text) => tellDriver({ copied: String(text) }),
    write: async (/** @type {ClipboardItem[]} */ items) => {
      const item = items.find(({ types }) => types.includes("text/plain"));
      tellDriver({ copied: item ? await (await item.getType("text/plain")).text() : "" });
    },
  });
}

/**
 * Lets the page handle a paste at the focus. If it does not, the driver inserts the text.
 * @param {string} text
 */
function offerPaste(text) {
  const element = focusedElement();
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const paste = new ClipboardEvent("paste", { bubbles: true, cancelable: true, composed: true });
  // Firefox ignores the data that is given to the constructor.
  Object.defineProperty(paste, "clipboardData", { value: clipboardData });
  const handled = element?.dispatchEvent(paste) === false;
  if (!handled && !(element && isEditable(element))) {
    throw new Refused("nothing that takes text has the focus");
  }
  return { handled };
}
