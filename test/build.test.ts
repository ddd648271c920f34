import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UserError } from '../src/errors.js';
import { packageRoot } from '../src/package.js';

test('a test that imports from src/ runs the code that ships', async () => {
  expect(UserError).toBe((await import(join(packageRoot, 'dist/errors.js'))).UserError);
  // Vitest would have rewritten the imports of a module that it had compiled itself.
  expect(String((await import('../src/package.js')).packageVersion)).not.toContain('__vi');
});
