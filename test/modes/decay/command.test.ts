import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dropGateDefaults } from '../../../src/modes/decay/study.js';
import { project } from '../../support/project.js';

const FORGETFUL = 'if [ ${#prompt} -gt 10000 ]; then echo "make check, politely"; else echo "npm test, politely"; fi';
const cases = [
  {
    id: 'ask',
    prompt: 'How?',
    checks: [
      { id: 'lost', must: 'npm test' },
      { id: 'kept', must: 'politely' },
    ],
  },
];

test('a rule that is lost at depth decays, one that is kept does not, and fillers take turns', async () => {
  const { run, records, latest } = project({ agent: FORGETFUL, cases });
  const { exitCode, summary } = await run('decay', '--depths', '5K,1k');
  expect(exitCode).toBe(0);
  expect(summary.results).toMatchObject([
    {
      mode: 'prompt',
      decays: true,
      holdsTo: 1000,
      depths: [
        { tokens: 0, rate: 1 },
        { tokens: 1000, rate: 1 },
        { tokens: 5000, rate: 0 },
      ],
    },
    { decays: false },
  ]);
  const deep = records().filter(({ depth }) => depth === 5000);
  expect(new Set(deep.map(({ filler }) => filler)).size).toBeGreaterThanOrEqual(3);
  expect(readFileSync(join(latest(), 'trials', deep[0].id, 'prompt.txt'), 'utf8')).toMatch(/^Earlier[^]+\n\nHow\?$/);
});

test('--max-drop makes it a gate', async () => {
  const { run, latest } = project({ agent: FORGETFUL, cases });
  expect((await run('decay', '--depths', '5k', '--max-drop', '0.2')).exitCode).toBe(1);
  expect(JSON.parse(readFileSync(join(latest(), 'plan.json'), 'utf8')).design).toMatchObject(dropGateDefaults(0.2, 2));
  expect((await run('decay', '--depths', '5k', '--max-drop', '0.2', '--check', 'kept')).exitCode).toBe(0);
});

test("a resumed run pads with the user's filler, even once that is gone", async () => {
  const notes = Array.from({ length: 500 }, (_, index) => `Harbour note number ${index}.`).join('\n');
  const { run, root } = project({
    agent: 'echo "$prompt" | grep -q Harbour && echo politely',
    cases,
    files: { 'notes.txt': notes },
  });
  await run('decay', '--depths', '1k', '--runs', '2', '--filler', 'notes.txt', '--max-calls', '1');
  rmSync(join(root, 'notes.txt'));
  expect((await run('decay', '--resume')).summary.results[1].depths[1]).toMatchObject({ passed: 2 });
});

test.each([
  [['--depths=-5k'], /no depth/],
  [['--depths', '5kk'], /no depth/],
  [['--depths', '3M'], /limit of 2M/],
  [['--depths', '0'], /Depth 0 alone/],
  [['--mode', 'turns'], /"mine" cannot do --mode turns/],
  [['--mode', 'work'], /"mine" cannot do --mode work/],
  [['--mode', 'compact'], /"mine" cannot do --mode compact/],
  [['--mode', 'compact', '--max-drop', '0.2'], /share a few summaries/],
  [['--filler', 'missing.txt'], /no such filler/],
  [['--filler', 'repo'], /never repeated/],
])('%j is refused before any call', async (args, message) => {
  const { run, calls } = project();
  const { exitCode, stderr } = await run('decay', ...args);
  expect([exitCode, calls()]).toEqual([2, 0]);
  expect(stderr).toMatch(message);
});
