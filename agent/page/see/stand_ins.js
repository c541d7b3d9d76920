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
    if (width > largest.width || height > largest.height) break;
    const others = [...up.querySelectorAll(FIELDS)].filter((other) => other !== field);
    if (others.some((other) => other.checkVisibility())) break;
    wrappers.push(up);
  }
  return wrappers.filter((wrapper) => wrapper.getBoundingClientRect().width > 4 &&
    wrapper.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
}

/**
 * The drawn box of an unlabelled checkbox, of a slider's thumb, or of a dropdown's text field.
 * @param {Element} field
 */
function wrapperOf(field) {
  if (field.matches("input[type=range]")) return wrappersOf(field, LARGEST_TOGGLE)[0];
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

/** @param {Element} element */
function isTooFaintToUse(element) {
  const { opacity, visibility } = recordOf(element).style;
  const { width, height } = element.getBoundingClientRect();
  return opacity === "0" || visibility !== "visible" || width <= 4 || height <= 4;
}

/** @param {Element} element */
function shownLabelOf(element) {
  if (!element.matches(`${TOGGLES}, input[type=file]`)) return undefined;
  return labelsOf(element).find((label) => label.checkVisibility({ visibilityProperty: true }) &&
    label.getBoundingClientRect().width > 1);
}

/**
 * What is drawn for a control, if anything is. A labelled one keeps its own box if it has one.
 * @param {Element} element
 * @param {boolean} hidden
 * @returns {{box: Element} | undefined}
 */
function standInFor(element, hidden) {
  if (element.localName !== "input") {
    const surface = surfaceOfEditor(element);
    return surface && { box: surface };
  }
  const label = shownLabelOf(element);
  if (label) return { box: hidden ? label : element };
  const wrapper = hidden || isTooFaintToUse(element) ? wrapperOf(element) : undefined;
  return wrapper && { box: wrapper };
}

/**
 * Everything that a person would press in order to press the element.
 * @param {Element} element
 * @returns {Element[]}
 */
function surfacesOf(element) {
  const surfaces = [element, ...labelsOf(element)];
  if (shownLabelOf(element)) return surfaces;
  const wrapper = element.localName === "input" ? wrapperOf(element) : surfaceOfEditor(element);
  return wrapper ? [...surfaces, wrapper] : surfaces;
}
