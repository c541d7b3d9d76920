// What can change an element's style with no mutation of it or of an ancestor: the style sheets,
// the conditions in them, the states that their selectors ask about, and its earlier siblings.

const SIMPLE_SELECTOR = String.raw`[.#]?(?:[\w-]|[^\0-\x7f]|\\[\da-f]{1,6} ?|\\.)+|` +
  String.raw`\[(?:"(?:[^"\\]|\\.)*"|\\.|[^\]])*\]`;
// The browser's own style sheet asks about these.
const BUILT_IN_STATES = ":is(:popover-open, :modal, [dir=auto]:dir(rtl), bdi:dir(rtl))";
// Each costs a pass over the page.
const MOST_STATES = 80;

/**
 * A key is the part of a compound selector that only an element's own markup decides.
 * @typedef {object} Selectors
 * @property {Map<string, Set<string>>} states Each pseudo-class, and the keys that it stands with.
 * @property {Set<string>} followers The keys that come after a sibling combinator.
 * @property {Set<string>} counting For the elements whose ornaments depend on other elements.
 * @property {Set<string>} media
 */

/**
 * @typedef {object} Influences
 * @property {string} sheets Their text.
 * @property {Selectors} selectors
 * @property {string} conditions
 * @property {Element[][]} inStates The elements that are in each state.
 */

let registeredProperties = 0;

function watchProperties() {
  overhear(CSS, "registerProperty", () => registeredProperties++);
}

/**
 * @param {string} selector
 * @param {Selectors} found
 */
function scanSelector(selector, { states, followers }) {
  const tokens = [...selector.matchAll(new RegExp(`(${SIMPLE_SELECTOR})|::?[\\w-]+\\(?|.`, "gis"))];
  const outerKeys = [];
  for (let at = 0, key = ""; at < tokens.length; at++) {
    let [token] = tokens[at];
    if (tokens[at][1]) {
      key += token;
    } else if (/^:(is|not|where|-\w+-any)\($/.test(token)) {
      outerKeys.push(key);
      key = "";
    } else if (token.startsWith(":")) {
      for (let depth = Number(token.endsWith("(")); depth > 0 && ++at < tokens.length; ) {
        const [inner, isSimple] = tokens[at];
        token += inner;
        if (!isSimple) depth += Number(inner.endsWith("(")) - Number(inner === ")");
      }
      if (token[1] !== ":") states.set(token, (states.get(token) ?? new Set()).add(key || "*"));
    } else {
      key = token === ")" ? outerKeys.pop() ?? "" : "";
      if (token === "+" || token === "~") {
        followers.add(tokens[at + 2]?.[1] && tokens[at + 3]?.[0] !== "|" ? tokens[at + 2][0] : "*");
      }
    }
  }
}

/**
 * @param {CSSRuleList} rules
 * @param {Selectors} found
 */
function scanRules(rules, found) {
  for (const rule of /** @type {Iterable<any>} */ (rules)) {
    for (const selector of [rule.selectorText, rule.start, rule.end]) {
      if (/[:+~]/.test(selector ?? "")) scanSelector(selector, found);
    }
    if (rule.selectorText && /counter|quote|url\(|var\(/.test(rule.style.content)) {
      found.counting.add(rule.selectorText.replace(/::?(before|after|marker)\b/g, ":is(*)")
        .replaceAll("&", ":is(*)"));
    }
    if (rule.media) found.media.add(rule.media.mediaText);
    if (rule.cssRules) scanRules(rule.cssRules, found);
  }
}

/**
 * @param {CSSStyleSheet} sheet
 * @returns {CSSStyleSheet[]} It and those that it imports.
 */
function withImports(sheet) {
  const sheets = [sheet];
  for (const rule of sheet.cssRules) {
    if ("style" in rule) break;
    if (rule instanceof CSSImportRule && rule.styleSheet) {
      sheets.push(...withImports(rule.styleSheet));
    }
  }
  return sheets;
}

/** @returns {CSSStyleSheet[] | undefined} Nothing if one is from another origin. */
function readableSheets() {
  try {
    return [...document.styleSheets, ...document.adoptedStyleSheets].flatMap(withImports);
  } catch {
    return undefined;
  }
}

/**
 * @param {CSSStyleSheet[]} sheets
 * @returns {Selectors}
 */
function selectorsOf(sheets) {
  const found = { states: new Map([[BUILT_IN_STATES, new Set(["*"])]]), followers: new Set(),
    counting: new Set(), media: new Set(["(prefers-color-scheme: dark)", "(forced-colors)"]) };
  for (const sheet of sheets) {
    found.media.add(sheet.media.mediaText);
    scanRules(sheet.cssRules, found);
  }
  return found;
}

/** @param {Iterable<string>} selectors Those that the browser cannot read match nothing. */
function anyOf(selectors) {
  return `:is(${[...selectors].join()})`;
}

/** @param {Selectors} selectors */
function readConditions({ media }) {
  return [innerWidth, innerHeight, devicePixelRatio, window.visualViewport?.scale,
    document.designMode, document.compatMode, Boolean(document.fullscreenElement),
    registeredProperties, getComputedStyle(document.documentElement).color, canvasColours(window),
    [...media].map((query) => matchMedia(query).matches),
    [...document.fonts].map(({ family, status }) => family + status)].join();
}

/**
 * @param {number} mostRules With more, to read them would cost more than to read the page.
 * @param {Influences} [last]
 * @returns {Influences | undefined} Nothing if they cannot all be known.
 */
function readInfluences(mostRules, last) {
  const all = readableSheets();
  if (!all || all.reduce((sum, sheet) => sum + sheet.cssRules.length, 0) > mostRules) {
    return undefined;
  }
  const sheets = all.map(({ disabled, media, cssRules }) =>
    [disabled, media.mediaText, [...cssRules].map((rule) => rule.cssText)]).join();
  const selectors = sheets === last?.sheets ? last.selectors : selectorsOf(all);
  const states = [...selectors.states];
  if (states.length > MOST_STATES || /sibling-(index|count)\(|scroll-state\(/.test(sheets) ||
      states.some(([state]) => /\(.*(&|:scope)/.test(state))) {
    return undefined;
  }
  const inStates = states.map(([state, keys]) =>
    [...document.querySelectorAll(anyOf([state]) + anyOf(keys))]);
  return { sheets, selectors, conditions: readConditions(selectors), inStates };
}

/**
 * @param {Influences} before
 * @param {Influences} now
 * @returns {Element[] | undefined} Those that have entered or left a state; nothing if any element
 *   may have another style.
 */
function compareInfluences(before, now) {
  if (before.sheets !== now.sheets || before.conditions !== now.conditions) return undefined;
  return now.inStates.flatMap((elements, state) => {
    const earlier = before.inStates[state];
    if (earlier.length === elements.length && earlier.every((each, at) => each === elements[at])) {
      return [];
    }
    const changed = new Set(earlier);
    for (const element of elements) if (!changed.delete(element)) changed.add(element);
    return [...changed];
  });
}
