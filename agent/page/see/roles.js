// Roles and accessible names, close to how a screen reader has them.

/** @type {Record<string, string>} */
const TAG_ROLES = {
  article: "article", aside: "complementary", button: "button", caption: "caption",
  dd: "definition", details: "group", dialog: "dialog", dt: "term", fieldset: "group",
  figure: "figure", form: "form", h1: "heading", h2: "heading", h3: "heading", h4: "heading",
  h5: "heading", h6: "heading", hr: "separator", iframe: "iframe", img: "img", label: "label",
  legend: "legend", li: "listitem", main: "main", menu: "list", meter: "meter", nav: "navigation",
  ol: "list", optgroup: "group", option: "option", output: "status", p: "paragraph",
  progress: "progressbar", search: "search", section: "region", summary: "button", svg: "img",
  table: "table", td: "cell", textarea: "textbox", tr: "row", ul: "list",
};

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: "button", checkbox: "checkbox", file: "button", image: "button", number: "spinbutton",
  radio: "radio", range: "slider", reset: "button", search: "searchbox", submit: "button",
};

const NAMED_BY_CONTENT = new Set([
  "button", "checkbox", "columnheader", "heading", "link", "menuitem", "menuitemcheckbox",
  "menuitemradio", "option", "radio", "rowheader", "switch", "tab", "tooltip", "treeitem",
]);

/** @param {Element} element */
function roleOf(element) {
  const stated = element.getAttribute("role")?.trim().split(/\s+/)[0];
  if (stated === "region" && element.localName === "table") return "table";
  if (stated && stated !== "presentation" && stated !== "none") return stated;
  const tag = element.localName;
  if (element instanceof HTMLInputElement) return INPUT_ROLES[element.type] ?? "textbox";
  if (element instanceof HTMLSelectElement) {
    return element.multiple || element.size > 1 ? "listbox" : "combobox";
  }
  if (tag === "a") return element.hasAttribute("href") ? "link" : "generic";
  if (tag === "td" && element.parentElement?.parentElement?.localName === "thead") {
    return "columnheader";
  }
  if (tag === "th") {
    return element.parentElement?.querySelector(":scope > td:not(:empty)") &&
      !element.closest("thead") ? "rowheader" : "columnheader";
  }
  if (tag === "header" || tag === "footer") {
    if (element.closest("article, aside, main, nav, section, dialog")) return "generic";
    return tag === "header" ? "banner" : "contentinfo";
  }
  if (isEditingHost(element)) return "textbox";
  return (!stated && Object.hasOwn(TAG_ROLES, tag) && TAG_ROLES[tag]) || "generic";
}

/**
 * The words inside a node, with what its images and icons say. Nested menus and fields are not
 * part of a label.
 * @param {Node} node
 * @param {boolean} [top]
 * @returns {string}
 */
function spokenText(node, top = true) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || /^(script|style)$/.test(node.localName)) return "";
  const display = top ? "block" : getComputedStyle(node).display;
  if (!top && (display === "none" || node.ariaHidden === "true" ||
      node.matches("select, textarea, input, [role=menu], [role=group], [role=listbox]"))) {
    return " ";
  }
  const stated = node.getAttribute("aria-label") ?? node.getAttribute("alt");
  if (stated) return ` ${stated} `;
  if (node.localName === "svg") return ` ${node.querySelector("title")?.textContent ?? ""} `;
  const text = childrenOf(node).map((child) => spokenText(child, false)).join("");
  return /^(inline|contents)$/.test(display) && node.localName !== "br" ? text : ` ${text} `;
}

/** @param {Element[]} elements */
function textOfAll(elements) {
  if (elements.length === 0) return "";
  return elements.map((element) => spokenText(element)).join(" ").trim();
}

/**
 * @param {Element} element
 * @param {string} role
 */
function nameOf(element, role) {
  /** @type {string | null | undefined} */
  let name = textOfAll(referencedBy(element, "aria-labelledby")) ||
    element.getAttribute("aria-label")?.trim();
  if (!name && role !== "generic") {
    if (element instanceof HTMLInputElement && /^(button|submit|reset)$/.test(element.type)) {
      name = element.value || (element.type === "button" ? "" : element.type);
    }
    name ||= textOfAll(labelsOf(element)) || element.getAttribute("alt");
    if (element instanceof HTMLOptionElement || element instanceof HTMLOptGroupElement) {
      name ||= element.label;
    } else if (NAMED_BY_CONTENT.has(role) || element.localName === "svg") {
      name ||= spokenText(element).trim();
    } else if (/^(fieldset|table|figure|details)$/.test(element.localName)) {
      const caption = element.querySelector(":scope > :is(legend, caption, figcaption, summary)");
      name ||= caption && spokenText(caption);
    }
  }
  return name ? name.replace(/\s+/g, " ").trim() : "";
}
