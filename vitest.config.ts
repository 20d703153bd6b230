import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Vite would hand our source graphql's ES module while Node hands the libraries its CommonJS one,
  // and graphql refuses to mix two copies of itself.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/integration/**'],
    globalSetup: 'test/kit/build.ts',
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});
