// Steps for every feature. A module's own step with the same words comes first.
import { expect } from '@playwright/test';
import { routes } from '../../../data/testConfig.js';
import { Given, Then, When } from '../../../playwright/fixtures.js';
import { signIn } from '../../../playwright/signIn.js';
import { address, mention, whole, words } from '../../../utils/checks.js';
import { settled } from '../../../utils/pageHelpers.js';
import { featureData, loadScopedTestData, saveScopedTestData } from '../../../utils/sharedData.js';

Given('I am logged in', async ({ page, storageState }) => {
  if (!storageState) await signIn(page);
});

Given('I navigate to {string}', async ({ page }, path) => {
  await page.goto(path);
  await settled(page);
});

Given('I navigate to the {string} page', async ({ page }, name) => {
  if (!Object.hasOwn(routes, name)) throw new Error(`Add "${name}" to the routes in testConfig.js.`);
  await page.goto(routes[name]);
  await settled(page);
});

for (const role of /** @type {const} */ (['link', 'button', 'tab'])) {
  When(`I click the ${role} {string}`, async ({ page }, name) => {
    await page.getByRole(role, { name, exact: true }).click();
    await settled(page);
  });
}

When('I clear browser storage', async ({ page }) => {
  await page.context().clearCookies();
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
});

Then('the URL should contain {string}', ({ page }, text) => expect(page).toHaveURL(address('contains', text)));

Then('the title should contain {string}', ({ page }, text) => expect(page).toHaveTitle(words(text)));

Then('I should see the heading {string}', ({ page }, text) =>
  expect(page.getByRole('heading', { name: whole(text) })).toBeVisible());

Then('I should see the text {string}', ({ page }, text) =>
  expect(page.locator('body')).toContainText(words(text), { useInnerText: true }));

Then('I should not see the text {string}', async ({ page }, text) => {
  await settled(page);
  await expect(page.locator('body')).not.toContainText(mention(text), { useInnerText: true });
});

const MATCHERS = /** @type {const} */ ({
  visible: 'toBeVisible', hidden: 'toBeHidden', enabled: 'toBeEnabled', disabled: 'toBeDisabled', checked: 'toBeChecked',
});
for (const [state, matcher] of Object.entries(MATCHERS)) {
  Then(`the element with test ID {string} should be ${state}`, async ({ page }, id) => {
    await settled(page);
    await expect(page.getByTestId(id))[matcher]();
  });
}

Then('I save the shared data as {string}', async ({ page }, scope) => {
  const stored = await page.evaluate(() => ({ ...localStorage }));
  const cookies = await page.context().cookies();
  saveScopedTestData(scope, { ...featureData(page), origin: new URL(page.url()).origin, localStorage: stored, cookies });
});

Given('I load predata from {string}', async ({ page }, scope) => {
  const { origin, localStorage: stored = {}, cookies = [], ...values } = await loadScopedTestData(scope);
  Object.assign(featureData(page), values);
  // A page that is kept between scenarios has newer entries of its own.
  if (page.url() !== 'about:blank') return;
  await page.context().addCookies(cookies);
  if (Object.keys(stored).length === 0) return;
  await page.goto(origin ?? '/');
  await page.evaluate((entries) => void Object.assign(localStorage, entries), stored);
});
