// What each widget's page shares.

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
