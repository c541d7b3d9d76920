// Controls that a page hides or covers in order to draw its own, and what it draws for them.

const TOGGLES = "input:is([type=checkbox], [type=radio])";
const PICKERS = "input:is([role=combobox], [aria-autocomplete], [aria-haspopup], [readonly])";
const FIELDS = "input:not([type=hidden], [aria-hidden=true]), select, textarea";
const LARGEST_TOGGLE = { width: 100, height: 64 };
const TALLEST_PICKER = 120;
const DEEPEST_WRAPPING = 4;

/**
 * The ancestors that hold no other field and are small enough to be its widget, innermost first.
 * @param {Element} field
 * @param {{width: number, height: number}} largest
 */
function wrappersOf(field, largest) {
  const wrappers = [];
  for (let up = parentOf(field); up && !isWholePage(up) && wrappers.length < DEEPEST_WRAPPING;
    up = parentOf(up)) {
    const { width, height } = up.getBoundingClientRect();
    if (width > largest.width || height > largest.height ||
        [...up.querySelectorAll(FIELDS)].some((other) => other !== field && other.checkVisibility())) {
      break;
    }
    wrappers.push(up);
  }
  return wrappers.filter((wrapper) => wrapper.checkVisibility(
    { opacityProperty: true, visibilityProperty: true }) && wrapper.getBoundingClientRect().width > 4);
}

/**
 * The drawn box of an unlabelled checkbox, or of a dropdown's text field.
 * @param {Element} field
 */
function wrapperOf(field) {
  if (field.matches(TOGGLES)) {
    return wrappersOf(field, LARGEST_TOGGLE).find((wrapper) =>
      [wrapper, ...wrapper.querySelectorAll("*")]
        .some((part) => part !== field && !/^t[dhr]$/.test(part.localName) && paints(part)));
  }
  if (!field.matches(PICKERS) || !field.checkVisibility()) return undefined;
  const wrappers = wrappersOf(field, { width: Infinity, height: TALLEST_PICKER });
  const isBordered = (/** @type {Element} */ wrapper) => {
    const style = getComputedStyle(wrapper);
    return isOutlined(style) || style.borderBottomWidth !== "0px";
  };
  return wrappers.find(isBordered) ?? wrappers.find((wrapper) => wrapper.textContent?.trim());
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
function isTooFaintToUse(style, box) {
  return style.opacity === "0" || style.visibility !== "visible" || box.width <= 4 || box.height <= 4;
}

/** @param {Element} element */
function shownLabelOf(element) {
  if (!element.matches(`${TOGGLES}, input[type=file]`)) return undefined;
  return labelsOf(element).find((label) => label.checkVisibility({ visibilityProperty: true }) &&
    label.getBoundingClientRect().width > 1);
}

/**
 * Everything that a person would press in order to press the element.
 * @param {Element} element
 * @returns {Element[]}
 */
function surfacesOf(element) {
  const surfaces = [element, ...labelsOf(element)];
  if (!(element instanceof HTMLInputElement) || shownLabelOf(element)) return surfaces;
  const wrapper = wrapperOf(element);
  return wrapper ? [...surfaces, wrapper] : surfaces;
}
