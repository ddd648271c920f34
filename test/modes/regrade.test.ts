import { stringify } from 'yaml';
import { expect, test } from 'vitest';
import { OBEDIENT, ONE_CASE, project } from '../support/project.js';
import { writeFiles } from '../support/repo.js';

async function storedRun() {
  const bench = project({ agent: `[ -f AGENTS.md ] && touch made.txt; touch other.txt; ${OBEDIENT}` });
  const { summary } = await bench.run('compliance', '--runs', '3');
  const edit = (changes) =>
    writeFiles(bench.root, { '.agents-bench/cases/all.yaml': stringify([{ ...ONE_CASE[0], ...changes }]) });
  return { ...bench, first: summary, edit };
}

test('edited checks are applied to stored evidence, as a new run, with no call', async () => {
  const { read, calls, first, edit } = await storedRun();
  edit({
    checks: [
      { id: 'names', must: 'make check' },
      { id: 'made', must: { run: 'test -f made.txt' } },
    ],
  });
  const { exitCode, summary } = await read('report', '--regrade');
  expect([exitCode, summary.calls, summary.stopped, calls()]).toEqual([0, 0, null, 6]);
  expect(summary.run).not.toBe(first.run);
  expect(summary.results).toMatchObject([
    { present: { failed: 3 }, hidden: { passed: 3 } },
    { present: { passed: 3 }, hidden: { failed: 3 } },
  ]);
  expect((await read('verify')).exitCode).toBe(0);
  expect((await read('report', first.run)).summary).toEqual(first);
});

test('a changed prompt cannot be regraded', async () => {
  const { read, edit } = await storedRun();
  edit({ prompt: 'Something else?' });
  expect(await read('report', '--regrade')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('has changed'),
  });
});

test('a new command is not run on code that the trials never saw', async () => {
  const { read, edit, root } = await storedRun();
  edit({ checks: [{ id: 'made', must: { run: 'test -f made.txt' } }] });
  writeFiles(root, { 'made.txt': '' });
  expect(await read('report', '--regrade')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('checkout has changed'),
  });
});
