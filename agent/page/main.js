// The entry point that drivers call. Every answer is a JSON string, but that of "element".

const loadedUrl = location.href;

/**
 * @param {number} timeoutMs
 * @param {number} held As for encodeRows(), and so is the next. With 0, nothing is recalled.
 * @param {number} number
 * @param {string} refresh The Refresh header that the document came with.
 */
async function look(timeoutMs, held, number, refresh) {
  noteRefreshHeader(refresh);
  const settled = await awaitSettled(timeoutMs);
  if (held === 0) forgetLastLook();
  const { rows, frames, incomplete } = surveyPage();
  const departed = departedMessages(rows);
  const expecting = findExpected();
  const page = { url: location.href, title: document.title, loadedUrl, width: innerWidth,
    height: innerHeight, locale: navigator.language };
  return { ...page, ...settled, expecting, incomplete: incomplete || findDoubt(), departed, frames,
    rows: encodeRows(rows, held, number) };
}

/** Waits for a change, but not for long: values and styles can change without a mutation. */
async function changed() {
  await pause(20);
  await nextSignal(changeListeners, 130);
  return {};
}

function noteAction() {
  noteStir();
  forgetMessages();
  forgetExpectations();
  forgetTyping();
  forgetShortRepeats();
  return {};
}

function readTitle() {
  return { title: document.title };
}

/** A window may outlive its first, blank document. */
function adoptDocument() {
  observeChanges(document);
  return {};
}

/** @type {Record<string, (...values: any[]) => object>} */
const METHODS = {
  look, awaitSettled, changed, isDormant, noteAction, adoptDocument, readTitle, runScript,
  watchDepartures,
  aim, aimThroughFrame, confirmPress, findGrip, findLastPassed, awaitReaction, awaitCarry,
  scroll, select, findAt, findSelector, turnWheel,
  focus, focusedFrame, describeFocus, awaitKey, readValue, recallTyping, imitateKey,
  prepareNative, commitNative, findFileField, putFiles, insertText, offerPaste, receiveClipboard,
  spoilText,
  imitateDrags, startRelay, announceSockets,
  setClock, holdStill, revealPart, releaseStill, noteHeldRequest,
  snapshot, cover, markCorner, uncover, readStorage, writeStorage, getStorageItem, setStorageItems,
};

/**
 * @param {string} method
 * @param {any[]} values
 */
async function answer(method, values) {
  try {
    if (method === "element") return elementOf(values[0]);
    return native.stringify(await METHODS[method](...values));
  } catch (error) {
    if (error instanceof Blocked) return native.stringify({ blocked: error.message });
    if (error instanceof Refused) return native.stringify({ refused: error.message });
    throw error;
  }
}

if (Object.hasOwn(window, "__agentQa")) {
  /** @type {any} */ (window).__agentQa("adoptDocument", []);
} else {
  Object.defineProperty(window, "__agentQa", { value: answer });
  adoptDocument();
  watchDom();
  watchTouches();
  watchPresses();
  watchClipboard();
  watchTyping();
  watchEditContexts();
  watchCanvases();
  watchPlaceholders();
  watchUnannouncedMessages();
  watchForSealedRoots();
  watchTimers();
  trackWork();
  watchWakers();
}
