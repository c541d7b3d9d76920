// The entry point that drivers call. Every answer is a JSON string.

/** @param {number} timeoutMs */
async function look(timeoutMs) {
  const pending = await settle(timeoutMs);
  const { rows, texts, incomplete } = surveyPage();
  const vanished = vanishedSinceAction(texts);
  return { url: location.href, title: document.title, pending, incomplete, vanished, rows };
}

/** Waits for a change, but not for long: values and styles can change without a mutation. */
async function changed() {
  await new native.Promise((resolve) => native.setTimeout(resolve, 20));
  await nextSignal(changeListeners, 130);
  return {};
}

/** @param {number} ref */
const readValue = (ref) => ({ value: valueOf(elementOf(ref)) });

/** @type {Record<string, (...values: any[]) => object>} */
const METHODS = { look, changed, aim, focus, readValue, prepareNative, commitNative, scroll };

/**
 * @param {string} method
 * @param {unknown[]} values
 */
async function answer(method, values) {
  try {
    return native.stringify(await METHODS[method](...values));
  } catch (error) {
    if (error instanceof Blocked) return native.stringify({ blocked: error.message });
    if (error instanceof Refused) return native.stringify({ refused: error.message });
    throw error;
  }
}

if (!Object.hasOwn(window, "__agentQa")) {
  Object.defineProperty(window, "__agentQa", { value: answer });
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, (event) => event.isTrusted && noteAction(), true);
  }
  observeChanges(document);
  watchDom(observeChanges);
  trackWork();
}
