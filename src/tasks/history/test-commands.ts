import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '../../text/escape.js';
import { scriptsIn } from '../grading/calibrate.js';
import { isTestFile, mayBeTest } from '../grading/test-paths.js';
import { type Fix, fileAt } from './fix.js';

/**
 * Returns a command for the whole suite, then one for the commit's own tests, since an old suite may fail with today's
 * dependencies.
 */
export async function testCommandsFor(root: string, fix: Fix): Promise<string[]> {
  const changed = fix.tests.filter(({ isDeleted }) => !isDeleted).map(({ path }) => path);
  const named = changed.filter((path) => isTestFile(path) || mayBeTest(path));
  const paths = named.length > 0 ? named : changed;
  const orOnly = (suite: string, separator: string, files: string[]): string[] => [
    suite,
    suite + separator + files.map(quote).join(' '),
  ];

  const python = paths.filter((path) => path.endsWith('.py'));
  if (python.length > 0) {
    const program = existsSync(join(root, '.venv/bin/python')) ? '.venv/bin/python' : 'python3';
    return orOnly(`${program} -m pytest`, ' ', python);
  }
  const scripts = paths.filter((path) => /\.[cm]?[jt]sx?$/.test(path));
  if (scripts.length === 0) return [];
  const { test } = scriptsIn(await fileAt(root, fix.parent, 'package.json'));
  return test && !test.includes('no test specified')
    ? orOnly('npm test', ' -- ', scripts)
    : orOnly('node --test', ' ', scripts);
}

function quote(path: string): string {
  return /^\w[\w./-]*$/.test(path) ? path : shellWord(`./${path}`);
}
