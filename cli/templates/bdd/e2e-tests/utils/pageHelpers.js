import { expect } from '@playwright/test';

/** @typedef {import('@playwright/test').Page} Page */

// A request that lasts longer is taken for a stream or a long poll.
const LONGEST_REQUEST_MS = 5000;

/** @type {WeakMap<Page, Map<object, number>>} */
const requestsOf = new WeakMap();

/**
 * Starts following the page's requests, for settled().
 * @param {Page} page
 */
export function watch(page) {
  const requests = requestsOf.get(page) ?? new Map();
  if (!requestsOf.has(page)) {
    requestsOf.set(page, requests);
    page.on('request', (request) => {
      if (/^(document|script|fetch|xhr)$/.test(request.resourceType())) requests.set(request, Date.now());
    });
    page.on('requestfinished', (request) => requests.delete(request));
    page.on('requestfailed', (request) => requests.delete(request));
    // A request of the document that was left may never be heard of again.
    page.on('load', () => requests.forEach((_, request) => request.isNavigationRequest() && requests.delete(request)));
  }
  return requests;
}

/**
 * Waits until the page's requests have been answered and drawn. Without that, a check that
 * something is absent would pass before it had time to appear.
 * @param {Page} page
 */
export async function settled(page) {
  const requests = watch(page);
  const isIdle = () => [...requests.values()].every((start) => Date.now() - start > LONGEST_REQUEST_MS);
  const isDrawn = () => page
    .evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true)))))
    .catch(() => false);
  await expect
    .poll(async () => isIdle() && await isDrawn() && isIdle(), { intervals: [25], timeout: 30000, message: 'the page to settle' })
    .toBe(true);
}

/**
 * @param {import('@playwright/test').Locator} control A file field, or what opens the chooser.
 * @param {string[]} files
 */
export async function upload(control, files) {
  if (await control.getAttribute('type') === 'file') return control.setInputFiles(files);
  const [chooser] = await Promise.all([control.page().waitForEvent('filechooser'), control.click()]);
  return chooser.setFiles(files);
}
