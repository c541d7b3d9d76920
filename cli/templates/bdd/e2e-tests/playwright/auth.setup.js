import { test } from '@playwright/test';
import { AUTH_STATE } from '../utils/environment.js';
import { signIn } from './signIn.js';

test('sign in', async ({ page }) => {
  await signIn(page);
  await page.context().storageState({ path: AUTH_STATE, indexedDB: true });
});
