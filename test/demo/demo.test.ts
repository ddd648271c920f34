import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { tempFolder } from '../support/repo.js';

async function demo(...args) {
  const { exitCode, stdout } = await cli(tempFolder(), ['demo', ...args, '--json']);
  const summary = JSON.parse(stdout);
  expect([exitCode, summary.simulated]).toEqual([0, true]);
  return summary.results;
}

test('the demo shows all four buckets', async () => {
  expect(new Set((await demo()).map(({ bucket }) => bucket))).toEqual(new Set(['high', 'medium', 'low', 'very-low']));
});

test('demo decay shows a stable and a decaying rule', async () => {
  const decays = Object.fromEntries((await demo('decay')).map(({ check, decays }) => [check, decays]));
  expect(decays).toMatchObject({ 'test-command': false, 'generated-untouched': true });
});

test('demo ablate finds the planted conflict', async () => {
  expect(await demo('ablate')).toMatchObject([{ conflicts: [{ text: 'Keep a small feature in one file.' }] }]);
});
