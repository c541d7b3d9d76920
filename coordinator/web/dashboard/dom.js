// Builds and updates elements. Strings only ever become text nodes and attribute values.

const SVG_TAGS = new Set(["svg", "path", "rect", "text"]);
const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange"]);

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @param {string} selector A tag, and any classes: "td.number.muted".
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const made = /** @type {HTMLElement} */ (SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag));
  if (classes.length > 0) made.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(made, { [name]: value });
    else if (value !== undefined && value !== false) setAttribute(made, name, String(value));
  }
  const flat = /** @type {unknown[]} */ (children).flat(Infinity);
  for (const child of flat) {
    if (child || child === 0) made.append(child instanceof Node ? child : String(child));
  }
  return made;
}

/**
 * An element with no attributes.
 * @param {string} selector
 * @param {Child[]} children
 */
export const tag = (selector, ...children) => element(selector, {}, ...children);

/**
 * @param {HTMLElement} target
 * @param {string} name
 * @param {string} value
 */
function setAttribute(target, name, value) {
  // The content security policy forbids the attribute, but not the property.
  if (name === "style") target.style.cssText = value;
  else target.setAttribute(name, value);
}

/** @param {Node} node */
const ownerOf = (node) => node instanceof HTMLElement ? node.dataset.own : undefined;

/**
 * Makes `shown` look like `wanted` with few changes, so that focus, scrolling, selection and
 * playing video outlive a refresh. An element with `data-own` looks after itself: it stays as it is
 * until that value changes.
 * @param {HTMLElement} shown
 * @param {HTMLElement} wanted
 */
export function update(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) setAttribute(shown, name, value);
  }
  for (const name of HANDLERS) shown[name] = /** @type {any} */ (wanted[name]);
  if (shown instanceof HTMLInputElement && shown !== document.activeElement) {
    shown.value = shown.defaultValue;
  }

  const olds = [...shown.childNodes];
  const news = [...wanted.childNodes];
  news.forEach((fresh, index) => {
    const old = olds[index];
    if (!old) shown.append(fresh);
    else if (old.nodeName !== fresh.nodeName || ownerOf(old) !== ownerOf(fresh)) old.replaceWith(fresh);
    else if (ownerOf(old)) return;
    else if (old instanceof Element) {
      update(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (fresh));
    } else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  for (const old of olds.slice(news.length)) old.remove();
}

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";

/** @type {Record<string, string>} */
const ICONS = {
  check: "M6.5 12.5l3.7 3.7 7.3-8",
  passed: `${RING}M8.3 12.3l2.6 2.6 4.8-5.4`,
  failed: `${RING}M9 9l6 6M15 9l-6 6`,
  error: "M12 4L2.8 19.5h18.4zM12 10v4.5M12 17v.1",
  flaky: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 4v4.5h-4.5",
  timeout: `${RING}M12 7.5V12l3 2`,
  skipped: `${RING}M8.5 12h7`,
  cancelled: `${RING}M5.7 5.7l12.6 12.6`,
  queued: RING,
  running: "M12 3a9 9 0 1 1-9 9",
  runs: "M7 4.5v15l12-7.5z",
  tests: "M4 6l1.5 1.5L8 5M4 12l1.5 1.5L8 11M4 18l1.5 1.5L8 17M12 6.5h8M12 12.5h8M12 18.5h8",
  proofs: "M12 3l7 3v5c0 5-3 8-7 10-4-2-7-5-7-10V6zM9 12l2 2 4-4",
  insights: "M5 20v-7M12 20V4M19 20V9",
  fleet: "M4 4h16v6.5H4zM4 13.5h16V20H4zM7.5 7.2v.1M7.5 16.7v.1",
  config: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5L20 20",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5",
  keyboard: "M3 6h18v12H3zM7 10v.1M12 10v.1M17 10v.1M8 14.5h8",
  plus: "M12 5v14M5 12h14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  next: "M5 12h14M13 6l6 6-6 6",
  outside: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  carried: "M4 6v5a4 4 0 0 0 4 4h11M15 10.5l4.5 4.5-4.5 4.5",
  key: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M11.3 12.2L20 3.5M16.5 7l3 3",
  picture: "M3 5h18v14H3zM3 16l5-5 4 4 3-3 6 5M15.5 9v.1",
};

/** @param {string} name */
export function icon(name) {
  return element(`svg.icon.icon-${name}`, { viewBox: "0 0 24 24", "aria-hidden": true },
    element("path", { d: ICONS[name] }));
}
