import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const dist = fileURLToPath(new URL('dist/', import.meta.url));

/** A test that imports from src/ gets the built module, loaded by Node itself, so the tests run what ships. */
const onBuiltCode = {
  alias: [{ find: /^(\.\.\/)+src\//, replacement: dist }],
  server: { deps: { external: [/\/dist\//] } },
};

const needsOnlyNode = { ...onBuiltCode, testTimeout: 120_000, hookTimeout: 120_000 };
const SLOW = 'test/**/*.slow.test.ts';
const NOT_OWN = ['test/real/**', '**/fixtures/**'];

export default defineConfig({
  test: {
    // Vitest would keep a core free, though most tests only wait on a child process.
    maxWorkers: '100%',
    globalSetup: ['test/support/build.ts'],
    projects: [
      { test: { ...needsOnlyNode, name: 'unit', include: ['test/**/*.test.{ts,tsx}'], exclude: [...NOT_OWN, SLOW] } },
      { test: { ...needsOnlyNode, name: 'slow', include: [SLOW], exclude: NOT_OWN } },
      {
        test: {
          ...onBuiltCode,
          name: 'real',
          include: ['test/real/**/*.test.ts'],
          testTimeout: 300_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
