import { createBdd, test as base } from 'playwright-bdd';
import { watch } from '../utils/pageHelpers.js';

/** @typedef {import('../utils/sharedData.js').Page} Page */

/** @type {Page | undefined} */
let serialPage;

export const test = base.extend({
  // A feature tagged @serial-execution keeps one page for all its scenarios.
  page: async ({ page, browser, baseURL, storageState }, use, testInfo) => {
    /** @type {Page} */
    let own = page;
    if (testInfo.tags.includes('@serial-execution')) {
      if (serialPage?.featureKey !== testInfo.file) {
        await serialPage?.close();
        serialPage = await browser.newPage({ baseURL, storageState });
      }
      own = serialPage;
    }
    watch(Object.assign(own, { testData: {}, featureKey: testInfo.file }));
    await use(own);
  },
});

export const { Given, When, Then, Before, After } = createBdd(test);
