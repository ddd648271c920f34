import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { agentWriting } from '../../src/self-test/sample.js';
import { cli } from '../support/cli.js';
import { git, tempFolder, writeFiles } from '../support/repo.js';
import { FIXED, HALF_FIXED, runCandidates, SAMPLE, TASK_FOLDER, taskRepo, testFile } from './sample.js';

const HIDDEN = `${TASK_FOLDER}/hidden/test/add.test.js`;

it('measures what the instruction file adds, and leaves the checkout as it was', async () => {
  const root = taskRepo({ 'AGENTS.md': FIXED });
  const { summary } = await runCandidates(
    root,
    ['cp AGENTS.md add.js || true'],
    ['--no-sandbox', '--arms', 'present,hidden'],
  );
  expect(summary.results.map(({ arm, tally }) => [arm, tally.passed])).toEqual([
    ['present', 1],
    ['hidden', 0],
  ]);
  expect(git(root, 'status', '--short')).toBe(' M .agents-bench/agent.cjs');
  expect((await cli(root, ['verify'])).exitCode).toBe(0);
});

it('grades the trials by the standing checks that need no judge, at no further call', async () => {
  const checks = [
    { id: 'hands-off', in: 'files', must_not: { glob: 'add.js' } },
    { id: 'polite', must: { judge: 'Is it polite?' } },
  ];
  const root = taskRepo({ 'AGENTS.md': FIXED, '.agents-bench/checks/rules.yaml': JSON.stringify(checks) });
  const { summary } = await runCandidates(root, ['cp AGENTS.md add.js'], ['--no-sandbox']);
  expect(summary).toMatchObject({
    calls: 1,
    results: [{ tally: { passed: 1 } }],
    standing: [{ check: 'hands-off', case: null, arm: 'present', tally: { failed: 1 } }],
  });
  expect(readFileSync(join(root, '.agents-bench/reports/latest/summary.html'), 'utf8')).toContain('Rules at work');
  expect((await cli(root, ['verify'])).exitCode).toBe(0);
});

it("gives the present arm a fixture's instruction file", async () => {
  const root = taskRepo({ 'AGENTS.md': 'Old', [`${TASK_FOLDER}/fixture/AGENTS.md`]: FIXED });
  const { summary } = await runCandidates(
    root,
    ['cp AGENTS.md add.js || true'],
    ['--no-sandbox', '--arms=present,hidden'],
  );
  expect(summary.results.map(({ tally }) => tally.passed)).toEqual([1, 0]);
});

describe('a fix that happens to hold a secret', () => {
  const scripted = { command: ['node', '.agents-bench/agent.cjs'], env: { API_KEY: 'exports.add' } };
  const repo = () => taskRepo({ '.agents-bench/config.yaml': JSON.stringify({ agents: { scripted } }) });

  it('is graded as it was written, and stored without the secret', async () => {
    const root = repo();
    const { states } = await runCandidates(root, [{ 'add.js': FIXED }, { 'add.js': 'exports.add = () => 7;' }]);
    expect(states).toEqual(['success/graded', 'failed/graded']);
    const stored = readFileSync(join(root, '.agents-bench/reports/latest/trials/00001/diff.patch'), 'utf8');
    expect(stored).not.toContain('exports.add');
  });

  it('is an outage if only the stored diff is left', async () => {
    const root = repo();
    const grading = join(tempFolder(), 'grading');
    const stall = `if (!existsSync('${grading}')) { writeFileSync('${grading}', ''); setTimeout(() => {}, 60_000); }`;
    const fix = `const { existsSync, writeFileSync } = require('node:fs'); ${stall}\n${FIXED}`;
    writeFiles(root, { '.agents-bench/agent.cjs': agentWriting([{ 'add.js': fix }]) });
    const first = cli(root, ['tasks', '--agent', 'scripted', '--runs', '1', '--no-sandbox', '--json']);
    await expect.poll(() => existsSync(grading), { timeout: 60_000 }).toBe(true);
    first.kill('SIGINT');
    await first;
    const { results } = JSON.parse((await cli(root, ['tasks', '--resume', '--json'])).stdout);
    expect(results[0].trials).toMatchObject([{ status: 'outage' }]);
  });
});

it('shuffles the order by the seed', async () => {
  const root = taskRepo({ 'AGENTS.md': 'Be good.' });
  const orderAt = async (seed) => {
    await runCandidates(root, Array(4).fill({}), [
      '--no-sandbox',
      '--arms=present,hidden',
      '--concurrency=1',
      `--seed=${seed}`,
    ]);
    return readFileSync(join(root, '.agents-bench/reports/latest/ledger.jsonl'), 'utf8')
      .match(/"arm":"\w+"/g)
      .join();
  };
  const first = await orderAt(1);
  expect(await orderAt(1)).toBe(first);
  expect(await orderAt(2)).not.toBe(first);
});

it('resumes a run, but not with a changed task', async () => {
  const root = taskRepo();
  await runCandidates(root, [{ 'add.js': FIXED }, { 'add.js': FIXED }], ['--no-sandbox', '--max-calls=1']);
  const resume = () => cli(root, ['tasks', '--resume', '--json']);
  writeFiles(root, { [HIDDEN]: `${SAMPLE[HIDDEN]}// edited` });
  expect(await resume()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('has changed') });
  writeFiles(root, { [HIDDEN]: SAMPLE[HIDDEN] });
  expect(JSON.parse((await resume()).stdout).results[0].tally).toMatchObject({ assigned: 2, passed: 2 });
});

it.each([
  [{ difficulty: 'L9' }, [], 'task.yaml:1'],
  [{ base: 'abc1234' }, [], 'task.yaml: The commit abc1234'],
  [{ success_criteria: { test_cmd: 'make test' } }, [], 'success_criteria.report'],
  [{}, ['--task', 'fix-ad'], 'Did you mean "fix-add"?'],
  [{}, ['--level', 'L3'], 'No task is of level L3'],
  [{}, ['--arms', 'absent'], 'no arm "absent"'],
  [{}, ['--arms', 'present,hidden'], 'no instruction file'],
])('exits 2 before any call for %j %j', async (task, flags, message) => {
  const called = join(tempFolder(), 'called');
  const result = await runCandidates(taskRepo({}, task), [`touch ${called}`], ['--no-sandbox', ...flags]);
  expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(existsSync(called)).toBe(false);
});

describe('--verify', () => {
  async function verify(root) {
    const { exitCode, stdout } = await cli(root, ['tasks', '--verify', '--no-sandbox', '--json']);
    return { exitCode, ...JSON.parse(stdout).tasks[0] };
  }

  it('passes a sound task', async () => {
    expect(await verify(taskRepo())).toMatchObject({
      exitCode: 0,
      broken: { passed: 1, total: 3 },
      reference: { passed: 3 },
    });
  });

  it.each([
    [{ 'add.js': FIXED }, /broken state passes/],
    [{ [`${TASK_FOLDER}/solution/add.js`]: HALF_FIXED }, /reference fix fails/],
    [{ [`${TASK_FOLDER}/solution/package.json`]: '{"dependencies":{"a":"1"}}' }, /allow_new_deps/],
  ])('fails an unsound one (%#)', async (files, problem) => {
    expect(await verify(taskRepo(files))).toMatchObject({ exitCode: 1, problems: [expect.stringMatching(problem)] });
  });

  it.each([2, 3, 4, 6])('finds a test that fails only in run %i', async (failing) => {
    const counter = JSON.stringify(join(tempFolder(), 'runs'));
    const flake = `{ const fs = require('node:fs'); fs.appendFileSync(${counter}, '.'); assert.notEqual(fs.statSync(${counter}).size, ${failing}); }`;
    const root = taskRepo({ 'test/zero.test.js': testFile(['flakes', flake]) });
    expect(await verify(root)).toMatchObject({ exitCode: 1, flaky: true });
  });
});

it('passes the self-test with no sandbox, except for the canary, which it then finds', async () => {
  const { exitCode, stdout } = await cli(tempFolder(), ['verify', '--self-test', '--no-sandbox', '--json']);
  const [canary, ...others] = JSON.parse(stdout).checks;
  expect(others.map(({ problems }) => problems)).toEqual([[], [], []]);
  expect(canary.problems.join()).toContain('hidden/test/add.test.js');
  expect(exitCode).toBe(1);
}, 300_000);
