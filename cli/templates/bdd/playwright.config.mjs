import { existsSync } from 'node:fs';
import { chromium, defineConfig } from '@playwright/test';
import { cucumberReporter, defineBddConfig } from 'playwright-bdd';
import { AUTH_STATE, authStrategy, env, isOn } from './e2e-tests/utils/environment.js';

const FEATURES = 'e2e-tests/features/playwright-bdd';
const SEED = 'e2e-tests/playwright/generated/seed.spec.js';

const testDir = defineBddConfig({
  featuresRoot: FEATURES,
  steps: ['e2e-tests/playwright/fixtures.js', `${FEATURES}/**/*.js`],
  outputDir: 'e2e-tests/.features-gen',
});

const browserName = /** @type {'chromium'} */ (env.BROWSER || 'chromium');
const CHROMIUMS = [chromium.executablePath(), '/usr/bin/chromium', '/usr/bin/chromium-headless-shell'];
const signsIn = authStrategy !== 'none';
const signedIn = { dependencies: signsIn ? ['setup'] : [], use: signsIn ? { storageState: AUTH_STATE } : {} };
const inOrder = { fullyParallel: false, workers: 1 };

export default defineConfig({
  testDir,
  outputDir: 'e2e-tests/reports/results',
  globalSetup: './e2e-tests/playwright/global-setup.js',
  timeout: Number(env.TEST_TIMEOUT || 90000),
  expect: { timeout: Number(env.ACTION_TIMEOUT || 10000) },
  reporter: env.CUCUMBER_REPORT_PATH
    ? [['list'], cucumberReporter('json', { outputFile: env.CUCUMBER_REPORT_PATH })]
    : 'list',
  use: {
    baseURL: env.BASE_URL || 'http://localhost:5173',
    browserName,
    headless: isOn('HEADLESS', true),
    actionTimeout: Number(env.ACTION_TIMEOUT || 10000),
    screenshot: isOn('ENABLE_SCREENSHOTS') ? 'only-on-failure' : 'off',
    trace: isOn('ENABLE_TRACING') ? 'retain-on-failure' : 'off',
    video: !isOn('ENABLE_VIDEO_RECORDING') ? 'off' : isOn('RETAIN_VIDEO_ON_SUCCESS') ? 'on' : 'retain-on-failure',
    launchOptions: {
      args: (env.CHROME_ARGS ?? '').split(',').filter(Boolean),
      executablePath: browserName === 'chromium' ? CHROMIUMS.find((path) => existsSync(path)) : undefined,
    },
  },
  projects: [
    ...signsIn ? [{ name: 'setup', testDir: 'e2e-tests/playwright', testMatch: 'auth.setup.js' }] : [],
    { name: 'auth-tests', grep: /@authentication/ },
    {
      name: 'main-e2e',
      grepInvert: /@authentication|@serial-execution|@precondition|@workflow-consumer/,
      ...signedIn,
    },
    {
      name: 'serial-execution',
      grep: /@serial-execution/,
      grepInvert: /@authentication|@precondition|@workflow-consumer/,
      ...signedIn,
      ...inOrder,
    },
    { name: 'precondition', grep: /@precondition/, ...signedIn, ...inOrder },
    { name: 'workflow-consumers', grep: /@workflow-consumer/, ...signedIn, ...inOrder, dependencies: ['precondition'] },
    { name: 'chromium', testDir: `${SEED}/..`, testMatch: SEED.slice(SEED.lastIndexOf('/') + 1) },
  ],
});
