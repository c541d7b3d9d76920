// Fills and checks forms from tables with the columns Field Name, Value and Type.
import { expect } from '@playwright/test';
import { whole, words } from './checks.js';
import { settled } from './pageHelpers.js';
import { generateShared, sharedValue } from './sharedData.js';

/** @typedef {import('./sharedData.js').Page} Page */
/** @typedef {import('@playwright/test').Locator} Locator */
/** @typedef {import('playwright-bdd').DataTable} DataTable */
/**
 * @typedef {object} Field
 * @property {string} [type] One of FIELD_TYPES.
 * @property {Locator} [locator]
 * @property {string} [testID]
 * @property {string} [selector]
 * @property {string} [placeholder]
 * @property {string} [label]
 * @property {Parameters<Page['getByRole']>[0]} [role]
 * @property {string} [name]
 */

export const FIELD_TYPES = /** @type {const} */ ({
  FILL: 'FILL',
  FILL_AND_ENTER: 'FILL_AND_ENTER',
  DROPDOWN: 'DROPDOWN',
  CLICK: 'CLICK',
  CHECKBOX_TOGGLE: 'CHECKBOX_TOGGLE',
  TOGGLE: 'TOGGLE',
  CUSTOM: 'CUSTOM',
  INPUT_VALUE: 'INPUT_VALUE',
  DROPDOWN_VALUE: 'DROPDOWN_VALUE',
  TEXT_VISIBLE: 'TEXT_VISIBLE',
  MUI_SELECT: 'DROPDOWN',
  MUI_AUTOCOMPLETE: 'AUTOCOMPLETE',
  MUI_DATE_PICKER: 'FILL',
  MUI_CHECKBOX: 'CHECKBOX_TOGGLE',
  MUI_DIALOG_CONFIRM: 'CLICK',
  MUI_TEXT_VISIBLE: 'TEXT_VISIBLE',
  MUI_SELECT_VALUE: 'DROPDOWN_VALUE',
});

/**
 * @param {Page | Locator} scope
 * @param {Field} field
 */
function locate(scope, { locator, testID, selector, placeholder, label, role, name }) {
  if (locator) return locator;
  if (role) return scope.getByRole(role, { name, exact: true });
  const found = testID ? scope.getByTestId(testID)
    : selector ? scope.locator(selector)
    : placeholder ? scope.getByPlaceholder(placeholder, { exact: true })
    : label ? scope.getByLabel(label, { exact: true }) : undefined;
  return found?.filter({ visible: true });
}

/** @param {string} name */
const snakeCase = (name) => name.trim().toLowerCase().replace(/\s+/g, '_');

/**
 * @param {Page | Locator} scope
 * @param {string} name
 */
const guess = (scope, name) => scope.getByTestId(snakeCase(name).replaceAll('_', '-'))
  .or(scope.locator(`[name=${JSON.stringify(snakeCase(name))}]`))
  .or(scope.getByPlaceholder(name, { exact: true }))
  .or(scope.getByLabel(name, { exact: true }))
  .or(scope.getByRole('textbox', { name, exact: true }))
  .filter({ visible: true });

/**
 * Yields each row's name and value, which is made or looked up only when its turn comes.
 * @param {Page} page
 * @param {DataTable} table
 * @param {Record<string, string>} mapping
 */
function* rowsOf(page, table, mapping) {
  for (const { 'Field Name': name, Value: value, Type: type } of table.hashes()) {
    const key = own(mapping, name) ?? snakeCase(name);
    if (value === '<gen_test_data>') yield [name, generateShared(page, key, { lasting: type !== 'Dynamic' })];
    else yield [name, value === '<from_test_data>' ? sharedValue(page, key) : value];
  }
}

/**
 * @template T
 * @param {Record<string, T>} record
 * @param {string} name
 */
const own = (record, name) => (Object.hasOwn(record, name) ? record[name] : undefined);

/** @param {Locator} control */
const isNativeList = (control) => control.evaluate((node) => node.localName === 'select');

/** @type {(control: Locator, value: string) => Promise<void>} */
const pickOption = (control, value) => control.page().getByRole('option', { name: value, exact: true }).click();

/** @type {(control: Locator, value: string) => Promise<void>} */
const toggle = (control, value) => control.setChecked(!/^(false|no|off|unchecked|0)$/i.test(value));

/** @type {Record<string, (control: Locator, value: string) => Promise<unknown>>} */
const ACTIONS = {
  FILL: (control, value) => control.fill(value),
  FILL_AND_ENTER: (control, value) => control.fill(value).then(() => control.press('Enter')),
  DROPDOWN: async (control, value) => (await isNativeList(control)
    ? control.selectOption({ label: value })
    : control.click().then(() => pickOption(control, value))),
  AUTOCOMPLETE: (control, value) => control.fill(value).then(() => pickOption(control, value)),
  CLICK: (control) => control.click(),
  CHECKBOX_TOGGLE: toggle,
  TOGGLE: toggle,
};

/**
 * @param {Page} page
 * @param {DataTable} table
 * @param {object} [options]
 * @param {Record<string, string>} [options.mapping] A field's name to the key of its shared value.
 * @param {Record<string, Field>} [options.fieldConfig]
 * @param {Record<string, (page: Page, value: string) => Promise<unknown>>} [options.fieldHandlers]
 * @param {Page | Locator} [options.container]
 */
export async function processDataTable(page, table, { mapping = {}, fieldConfig = {}, fieldHandlers = {}, container = page } = {}) {
  for (const [name, value] of rowsOf(page, table, mapping)) {
    const field = own(fieldConfig, name) ?? {};
    const handler = own(fieldHandlers, name);
    const action = ACTIONS[field.type ?? 'FILL'];
    if (!handler && !action) throw new Error(`The field "${name}" needs an entry in fieldHandlers.`);
    await (handler ? handler(page, value) : action(locate(container, field) ?? guess(container, name), value));
    await settled(page);
  }
}

/**
 * @param {Page} page
 * @param {DataTable} table
 * @param {object} [options]
 * @param {Record<string, string>} [options.mapping]
 * @param {Record<string, Field>} [options.validationConfig]
 * @param {Locator} [options.container]
 */
export async function validateExpectations(page, table, { mapping = {}, validationConfig = {}, container = page.locator('body') } = {}) {
  for (const [name, value] of rowsOf(page, table, mapping)) {
    const field = own(validationConfig, name) ?? {};
    const control = locate(container, field);
    if ((field.type ?? 'TEXT_VISIBLE') === 'TEXT_VISIBLE' && value.trim() !== '') {
      await expect(control ?? container).toContainText(words(value), { useInnerText: true });
    } else if (control && field.type === 'INPUT_VALUE') {
      await expect(control).toHaveValue(whole(value));
    } else if (control && field.type === 'DROPDOWN_VALUE') {
      await expect(await isNativeList(control) ? control.locator('option:checked') : control).toHaveText(whole(value));
    } else {
      throw new Error(`"${name}" cannot be checked. Give it a value, and a locator in validationConfig.`);
    }
  }
}
