import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../../src/package.js';
import { loadCases } from '../../src/suite/cases.js';
import { loadConfig } from '../../src/suite/config.js';
import { cli } from '../support/cli.js';
import { tempFolder } from '../support/repo.js';

const FIXTURES = join(packageRoot, 'test/ledger/fixtures');

/** `verify` holds the stored tallies against the ledger: first those of the old release, then those of this one. */
async function expectToOpen(run, mode) {
  const problems = async () => JSON.parse((await cli(run, ['verify', run, '--json'])).stdout).problems;
  const { calls, results } = JSON.parse(readFileSync(join(run, 'summary.json'), 'utf8'));
  expect(await problems()).toEqual([]);
  const { stdout, stderr, exitCode } = await cli(run, ['report', run, '--json']);
  expect(exitCode, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    mode,
    calls,
    stopped: null,
    results: results.map(({ agent }) => ({ agent, ...(mode !== 'tasks' && { kind: expect.any(String) }) })),
    ...(mode !== 'tasks' && { coverage: { rules: expect.any(Number) } }),
  });
  expect(await problems()).toEqual([]);
}

test('the example run says that it is simulated, verifies, and opens in report and check', async () => {
  const run = join(tempFolder(), 'example');
  cpSync(join(packageRoot, 'reports/example'), run, { recursive: true });
  for (const name of ['summary.md', 'summary.html'])
    expect(readFileSync(join(run, name), 'utf8')).toContain('Simulated');
  await expectToOpen(run, 'compliance');
  const { stdout, exitCode } = await cli(tempFolder(), ['check', run, '--json']);
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout).results.map(({ gate }) => gate)).toContain('fail');
});

test('the run of a local model names it, warns of its size, and verifies', async () => {
  const run = join(tempFolder(), 'local-model');
  cpSync(join(packageRoot, 'reports/local-model'), run, { recursive: true });
  expect(readFileSync(join(run, 'summary.md'), 'utf8')).toMatch(/smollm2.*tell nothing of larger ones/);
  await expectToOpen(run, 'compliance');
});

describe.each(readdirSync(FIXTURES))('what was stored in %s', (archive) => {
  const files = JSON.parse(gunzipSync(readFileSync(join(FIXTURES, archive))).toString());
  const unpack = (part) => {
    const entries = Object.entries(files).filter(([path]) => path.startsWith(`${part}/`));
    return join(tempFolder(Object.fromEntries(entries)), part);
  };

  test.each(['check', 'decay', 'tasks', 'ablate', 'improve', 'compare'])(
    'the %s run verifies and opens',
    async (mode) => {
      await expectToOpen(unpack(mode), mode);
    },
  );

  test('the suite loads', async () => {
    const root = unpack('repo');
    expect(await loadConfig(root)).toMatchObject({ agent: 'simulated' });
    expect(await loadCases(root)).toMatchObject([{ id: 'ask', checks: [{ id: 'names', matcher: 'npm test' }] }]);
  });
});
