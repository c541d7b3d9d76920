// Patterns that compare text as agent-qa does: Paid is not Unpaid or Not paid, and 5 is not 15.

/** @typedef {import('@playwright/test').Locator} Locator */
/** @typedef {{exactly?: boolean}} Options */

const LETTER = '[0-9A-Za-z\\u00C0-\\u052F]';
const NO_WORDS = '[^0-9A-Za-z\\u00C0-\\uFFFF]*';

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** @param {string} text */
function bounded(text) {
  const body = escaped(text.trim()).replace(/\s+/g, '[\\s:]+').replace(/['‘’]/g, "['‘’]").replace(/["“”]/g, '["“”]');
  const before = /^\d/.test(text) ? `(?<!${LETTER}|\\d[.,]|(?:^|\\s)-)` : new RegExp(`^${LETTER}`).test(text) ? `(?<!${LETTER})` : '';
  const after = /\d$/.test(text) ? `(?!${LETTER}|[.,]\\d)` : new RegExp(`${LETTER}$`).test(text) ? `(?!${LETTER})` : '';
  return before + body + after;
}

/**
 * @param {(body: string) => string} place
 * @returns {(text: string, options?: Options) => RegExp}
 */
const maker = (place) => (text, { exactly = false } = {}) => new RegExp(place(bounded(text)), exactly ? '' : 'i');

export const words = maker((body) => `(?<!\\b[Nn]ot )${body}`);
export const mention = maker((body) => body);
export const whole = maker((body) => `^${NO_WORDS}${body}${NO_WORDS}$`);
export const starting = maker((body) => `^\\s*${body}`);
export const ending = maker((body) => `${body}\\s*$`);

/**
 * A path is compared with the address's path, and with its query only if it has one.
 * @param {string} comparison
 * @param {string} text
 * @returns {(url: URL) => boolean}
 */
export const address = (comparison, text) => (url) => {
  const href = text.includes('%') ? url.href : decodeURIComponent(url.href);
  if (comparison === 'contains') return href.includes(text);
  if (comparison === 'ends') return href.endsWith(text);
  const rest = href.slice(url.origin.length);
  const found = !text.startsWith('/') ? href : /[?#]/.test(text) ? rest : rest.replace(/[?#].*/, '');
  return comparison === 'starts' ? found.startsWith(text) : found === text;
};

/** @param {string} text */
export const amountOf = (text) => Number(text.replace(/,(?=\d{3})/g, '').match(/-?\d+(\.\d+)?/)?.[0]);

/** @param {Locator} element */
export const heldBy = (element) => element.evaluate(
  (node) => String('value' in node && node.localName !== 'li' ? node.value : node.textContent));

const STATES = {
  selected: '[aria-selected=true], [aria-current]:not([aria-current=false]), :checked',
  invalid: ':user-invalid, [aria-invalid=true]',
  required: ':required, [aria-required=true]',
};

/**
 * @param {Locator} element
 * @param {keyof STATES} state
 */
export const hasState = (element, state) => element.evaluate((node, css) => node.matches(css), STATES[state]);

/** @param {Locator} scope */
export const errorsIn = (scope) => scope
  .locator('[role=alert]:not([class*=success], [class*=info]), [class~=error], [class*=-error], [class*=error-]')
  .filter({ hasText: /\S/ })
  .or(scope.locator(STATES.invalid))
  .filter({ visible: true });
