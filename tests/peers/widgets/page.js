// What each widget's page shares.

export const startingText = Array.from({ length: Number(document.currentScript?.dataset.lines ?? 0) },
  (_, index) => `line ${index}`).join("\n");

/** @param {string} html */
export function add(html) {
  document.body.insertAdjacentHTML("beforeend", html);
  return /** @type {HTMLElement} */ (document.body.lastElementChild);
}

/**
 * Adds a button that shows what the library itself holds.
 * @param {() => string} read
 */
export function report(read) {
  add("<button>Show</button>").onclick = () => (add("<p></p>").textContent = `Got [${read()}]`);
}
