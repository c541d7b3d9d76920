// Signs the test user in. With a user in .env.testing, `agent-qa author` writes this file.

/** @type {(page: import('@playwright/test').Page) => Promise<void>} */
export const signIn = async () => {
  throw new Error('No sign-in has been recorded. Run `agent-qa author plan`, then `generate`.');
};
