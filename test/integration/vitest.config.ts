import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['test/integration/*.test.ts'],
    exclude: [],
    testTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
