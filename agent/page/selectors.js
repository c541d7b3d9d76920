// Finds elements by a CSS selector that a step gives.

/** @param {string} selector */
function select(selector) {
  try {
    const found = observedRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
    return { refs: found.filter((element) => element.isConnected).map(refOf) };
  } catch {
    throw new Refused(`"${selector}" is not a CSS selector`);
  }
}
