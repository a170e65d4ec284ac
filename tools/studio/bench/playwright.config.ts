import { defineConfig } from '@playwright/test';

import tests from '../playwright.config';

// Measurements rather than tests: they print figures, and CI does not run them.
export default defineConfig(tests, {
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../../../build/studio/test-results',
  timeout: 600_000,
  workers: 1,
});
