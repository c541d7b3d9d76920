// The settings: .env, under the process's own, under .env.testing.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseEnv } from 'node:util';

/** @param {string} path From the folder e2e-tests. */
export const pathOf = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** @param {string} path */
function read(path) {
  const text = existsSync(pathOf(path)) ? readFileSync(pathOf(path), 'utf8') : '';
  return Object.fromEntries(Object.entries(parseEnv(text.replace(/^\uFEFF/, ''))).filter(([, value]) => value));
}

/** @type {Record<string, string | undefined>} */
export const env = { ...read('../.env'), ...process.env, ...read('.env.testing') };

export const authStrategy = env.AUTH_STRATEGY || (env.TEST_USER_EMAIL ? 'email-password' : 'none');
export const AUTH_STATE = pathOf('playwright/auth-storage/.auth/user.json');

/**
 * @param {string} name
 * @param {boolean} [otherwise]
 */
export const isOn = (name, otherwise = false) => (env[name] ? env[name] === 'true' : otherwise);

/** @param {string} name */
export function secret(name) {
  if (name === 'TEST_USER_JSON') {
    const { TEST_USER_NAME: user = '', TEST_USER_EMAIL: email = '', TEST_USER_PICTURE: picture = '' } = env;
    return JSON.stringify({ name: user, email, picture });
  }
  const value = env[name] ?? env[`AGENT_QA_SECRET_${name}`] ?? read('../.env.secrets.local')[name];
  if (value === undefined) throw new Error(`${name} is not set. Add it to e2e-tests/.env.testing.`);
  return value;
}
