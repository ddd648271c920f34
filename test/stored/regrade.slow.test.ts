import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { expect, test } from 'vitest';
import { carriedDelivery } from '../../src/stored/carried-delivery.js';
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

const COMMITS = 'git add -A; git commit -qm work';
test.each([
  ['mkdir out; touch out/built', 'test -f out/built', 'notExercised'],
  ['echo {} > package.json', 'test -f made.txt', 'notExercised'],
  [COMMITS, 'sh history.sh', 'notExercised'],
  [COMMITS, 'test -n "$(git log --grep work)"', 'notExercised'],
  [COMMITS, 'test -f made.txt && node --test', 'passed'],
  ['mkdir __pycache__; touch __pycache__/a.pyc', 'test -f made.txt', 'passed'],
])('after %j, the new command %j is %s', async (work, run, outcome) => {
  const files = { '.gitignore': 'out\n__pycache__\n', 'history.sh': 'git log | grep -q work' };
  const bench = project({ agent: `touch made.txt; ${work}; ${OBEDIENT}`, files });
  await bench.run('check', '--runs', '1', '--min-compliance', '0.01');
  const edited = [{ ...ONE_CASE[0], checks: [{ id: 'new', must: { run } }] }];
  writeFiles(bench.root, { '.agents-bench/cases/all.yaml': stringify(edited) });
  await bench.read('report', '--regrade');
  expect(bench.records()[0].results.new.outcome).toBe(outcome);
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

test('evidence that was edited is not sealed anew', async () => {
  const { read, latest } = await storedRun();
  const file = join(latest(), 'trials/00002/evidence.json');
  const edited = readFileSync(file, 'utf8').replace('make check', 'npm test');
  rmSync(file);
  writeFiles('/', { [file]: edited });
  expect(await read('report', '--regrade')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(file) });
});

test('a judge that cannot log in is called once', async () => {
  const { read, edit, root } = await storedRun();
  edit({ checks: [{ id: 'tone', must: { judge: 'Polite?' } }] });
  writeFiles(root, { '.agents-bench/agent.sh': 'exit 77' });
  const { exitCode, summary } = await read('report', '--regrade');
  expect([exitCode, summary.stopped, summary.calls]).toEqual([3, 'outage', 1]);
});

test('a command that cannot be started is an outage of its own check alone, in a run and in a regrading', async () => {
  const checks = [{ id: 'says', must: 'hello' }];
  const withCommand = (run) => [
    { id: 'a', prompt: 'x', cwd: 'sub', checks: [...checks, { id: 'made', must: { run } }] },
  ];
  const { run, read, root } = project({
    agent: 'rm -r ../sub; echo hello',
    cases: withCommand('true'),
    files: { 'sub/a': '' },
  });
  const results = [{ present: { passed: 1, assigned: 1 } }, { present: { outages: 1 } }];
  expect((await run('compliance', '--runs', '1')).summary).toMatchObject({ calls: 2, results });
  writeFiles(root, { '.agents-bench/cases/all.yaml': stringify(withCommand(':')) });
  expect((await read('report', '--regrade')).summary).toMatchObject({ results });
});

test('a rule that never reached the model stays undelivered under a renamed check', () => {
  const at = (line) => ({ file: 'AGENTS.md', line, endLine: line, text: `Rule ${line}` });
  const stored = {
    rules: { cut: at(900), fine: at(1) },
    delivery: { codex: { proven: true, undelivered: { cut: 'past the cut' } } },
  };
  const rules = { renamed: at(900), fine: at(1), fresh: at(901) };
  expect(
    carriedDelivery(
      stored,
      rules,
      Object.keys(rules).map((id) => ({ id })),
    ),
  ).toEqual({
    delivery: { codex: { proven: true, undelivered: { renamed: 'past the cut' } } },
    unproven: [expect.stringContaining('"fresh"')],
  });
});
