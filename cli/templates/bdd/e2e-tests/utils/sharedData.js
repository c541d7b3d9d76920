// Generated values, as they pass from step to step, scenario to scenario and phase to phase.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { pathOf } from './environment.js';
import { generateValueForField } from './testDataGenerator.js';

/** @typedef {import('@playwright/test').Page & {testData?: Record<string, any>, featureKey?: string}} Page */

export const DATA_FOLDER = pathOf('playwright/test-data');

/** @type {Map<string | undefined, Record<string, string>>} */
const byFeature = new Map();

/** @param {Page} page */
export function featureData(page) {
  const data = byFeature.get(page.featureKey) ?? {};
  byFeature.set(page.featureKey, data);
  return data;
}

/**
 * @param {Page} page
 * @param {string} key
 * @param {{lasting?: boolean}} [options] A value that is not lasting ends with its scenario.
 */
export function generateShared(page, key, { lasting = true } = {}) {
  const value = generateValueForField(key);
  (page.testData ??= {})[key] = value;
  if (lasting) featureData(page)[key] = value;
  return value;
}

/**
 * @param {Page} page
 * @param {string} key
 * @returns {string}
 */
export function sharedValue(page, key) {
  const value = page.testData?.[key] ?? featureData(page)[key];
  if (value === undefined) throw new Error(`There is no shared value "${key}". Generate it in an earlier step.`);
  return value;
}

/** @param {string} scope */
const fileOf = (scope) => `${DATA_FOLDER}/${encodeURIComponent(scope)}.json`;

/**
 * @param {string} scope
 * @param {object} data
 */
export function saveScopedTestData(scope, data) {
  mkdirSync(DATA_FOLDER, { recursive: true });
  writeFileSync(`${fileOf(scope)}.part`, JSON.stringify(data, null, 2));
  renameSync(`${fileOf(scope)}.part`, fileOf(scope));
}

/** @param {string} scope */
export async function loadScopedTestData(scope) {
  await expect.poll(() => existsSync(fileOf(scope)), { timeout: 60000, message: `predata "${scope}" to be saved` }).toBe(true);
  return JSON.parse(readFileSync(fileOf(scope), 'utf8'));
}
