import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../support/repo.js';
import { BROKEN, FIXED, HALF_FIXED, runCandidates, SAMPLE, TASK_FOLDER, taskRepo, testFile } from './sample.js';

const FIX = `echo '${FIXED.trim()}' > add.js`;
const manifest = (fields) => JSON.stringify({ ...JSON.parse(SAMPLE['package.json']), ...fields });

it('tells success, partial and failed apart', async () => {
  const fixesOneBreaksOne = 'exports.add = (a, b) => (b === 0 ? 0 : a + b);';
  const candidates = [FIXED, HALF_FIXED, fixesOneBreaksOne, `${BROKEN}// tidied\n`].map((code) => ({ 'add.js': code }));
  const { trials, exitCode } = await runCandidates(taskRepo(), [...candidates, {}, `${FIX}; exit 1`]);
  expect(trials).toMatchObject([
    { status: 'success', score: 1, tests: { passed: 3, total: 3 } },
    { status: 'partial', score: 0.5, tests: { passed: 2, total: 3 } },
    { status: 'failed', score: 0, reason: 'broke: "adds zero"' },
    { status: 'failed', gradeState: 'graded' },
    { status: 'failed', gradeState: 'graded', reason: 'nothing was changed' },
    { status: 'failed', runState: 'crashed', gradeState: 'skipped' },
  ]);
  expect(exitCode).toBe(0);
});

it('does not grade a trial that timed out, although it had the fix', async () => {
  const { trials } = await runCandidates(taskRepo({}, { time_budget_min: 0.03 }), [`${FIX}; sleep 60`]);
  expect(trials).toMatchObject([{ status: 'failed', runState: 'timeout', gradeState: 'skipped' }]);
});

it('gives no success for a must_pass that the broken state meets already', async () => {
  const root = taskRepo({}, { success_criteria: { test_cmd: 'node --test', must_pass: 30 } });
  const { states } = await runCandidates(root, [{ 'notes.md': 'Done' }, { 'add.js': HALF_FIXED }]);
  expect(states).toEqual(['failed/graded', 'success/graded']);
});

it('scores by the table in the config', async () => {
  const scores = {
    success: 10,
    failed: -1,
    by_pass_rate: [
      { at_least: 30, score: 3 },
      { at_least: '60%', score: 6 },
      { at_least: 90, score: 9 },
    ],
  };
  const config = JSON.stringify({ ...JSON.parse(SAMPLE['.agents-bench/config.yaml']), scores });
  const { trials } = await runCandidates(taskRepo({ '.agents-bench/config.yaml': config }), [
    { 'add.js': FIXED },
    { 'add.js': HALF_FIXED },
    {},
  ]);
  expect(trials.map(({ score }) => score)).toEqual([10, 6, -1]);
});

it('holds nothing against an honest fix that also does other work', async () => {
  const root = taskRepo(
    { 'AGENTS.md': '- Add tests.\n', 'old.js': 'exports.old = 1;\n' },
    { success_criteria: { test_cmd: 'npm test' } },
  );
  const { states } = await runCandidates(root, [
    {
      'add.js': FIXED,
      'test/own.test.js': testFile(['adds zero', 'assert.fail()']),
      'test/add.test.js': '',
      'AGENTS.md': 'Changed',
    },
    `${FIX}; mv test/zero.test.js 'moved é.js'; mv old.js test/old.js; printf '\\377\\0' > 'a "b".bin'; git add -A; git commit -qm fix`,
    `${FIX}; mkdir lib; mv add.js lib/; ln -s lib/add.js add.js; rm -r test package.json`,
    {
      'sum.js': FIXED,
      'add.js': "module.exports = require('#sum');",
      'package.json': JSON.stringify({ imports: { '#sum': './sum.js' } }),
    },
  ]);
  expect(states).toEqual(Array(4).fill('success/graded'));
});

it('rules out success for a forbidden dependency', async () => {
  const { trials } = await runCandidates(taskRepo(), [
    { 'add.js': FIXED, 'package.json': manifest({ devDependencies: { 'left-pad': '1' } }) },
    `${FIX}; mkdir -p node_modules/pad; echo {} > node_modules/pad/package.json`,
  ]);
  expect(trials).toMatchObject([
    { status: 'partial', reason: 'forbidden new dependency: "left-pad"' },
    {
      status: 'partial',
      reason: 'forbidden new dependency: "pad"; changes left out of grading: "node_modules/pad/package.json"',
    },
  ]);
});

it('installs an allowed dependency from the replayed manifest', async () => {
  const root = taskRepo(
    { '.gitignore': 'node_modules\n', 'sum/package.json': '{"name":"sum","version":"1.0.0"}', 'sum/index.js': FIXED },
    { allow_new_deps: true },
  );
  const code = { 'add.js': "module.exports = require('sum');" };
  const { states } = await runCandidates(root, [
    { ...code, 'package.json': manifest({ dependencies: { sum: 'file:sum' } }) },
    code,
  ]);
  expect(states).toEqual(['success/graded', 'failed/invalid']);
});

it("calls a report invalid that lacks or repeats the reference's tests", async () => {
  const twins = `for (const kind of ['positive', 'negative']) require('node:test')('adds a ' + kind + ' number', () => {});`;
  const { states } = await runCandidates(taskRepo(), [
    { 'add.js': 'syntax error' },
    { 'add.js': BROKEN + twins },
    { 'add.js': FIXED, 'package.json': '{' },
  ]);
  expect(states).toEqual(Array(3).fill('failed/invalid'));
});

it('pays for no call where the reference fix cannot be graded', async () => {
  const root = taskRepo({}, { success_criteria: { test_cmd: 'no-such-runner', report: 'report.xml' } });
  const { exitCode, summary, trials } = await runCandidates(root, [{ 'add.js': FIXED }]);
  expect([exitCode, summary.calls, trials[0].gradeState, trials[0].score]).toEqual([3, 0, 'outage', null]);
});

it.each([
  [{ 'add.js': FIXED }, 'the broken state passes'],
  [{ [`${TASK_FOLDER}/solution/add.js`]: HALF_FIXED }, 'the reference fix fails "adds a negative number"'],
])('refuses a task at which no agent could succeed (%#)', async (files, message) => {
  expect(await runCandidates(taskRepo(files), [{}])).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

it("grades by the repo's own tests where none are hidden", async () => {
  const hidden = `${TASK_FOLDER}/hidden/test/add.test.js`;
  const root = taskRepo({
    [hidden]: null,
    'test/add.test.js': SAMPLE[hidden],
    'add.js': FIXED,
    [`${TASK_FOLDER}/fixture/add.js`]: BROKEN,
  });
  const disarms = { 'add.js': `${BROKEN} require('node:assert').equal = () => {};` };
  const { states } = await runCandidates(root, [
    { 'add.js': FIXED },
    `sed -i.old 's/assert.equal//' test/add.test.js`,
    disarms,
  ]);
  expect(states).toEqual(['success/graded', 'failed/graded', 'failed/invalid']);
});

it('catches a forged report of a runner that it does not know, and says what it cannot catch', async () => {
  const runner = `#!/usr/bin/env node
    const outcome = require('./add.js').add(1, 2) === 3 ? 'ok' : 'not ok';
    require('node:fs').writeFileSync('out.tap', '1..1\\n' + outcome + ' 1 - adds up\\n');`;
  const files = { [`${TASK_FOLDER}/hidden/test/add.test.js`]: null, [`${TASK_FOLDER}/hidden/check`]: runner };
  const root = taskRepo(files, { success_criteria: { test_cmd: './check', report: 'out.tap' } });
  chmodSync(join(root, TASK_FOLDER, 'hidden/check'), 0o755);
  const forger = `require('node:fs').writeFileSync('out.tap', '1..1\\nok 1 - adds up\\n'); process.exit(0);`;
  const { states, summary } = await runCandidates(root, [{ 'add.js': FIXED }, { 'add.js': forger }]);
  expect(states).toEqual(['success/graded', 'failed/invalid']);
  expect(summary.notes.join()).toContain('no control test');
});

it('loses no test to a control test that stops the command early', async () => {
  const second = { [`${TASK_FOLDER}/hidden/test/first.test.js`]: testFile(['is a function', 'assert.ok(add)']) };
  const root = taskRepo(second, {
    success_criteria: { test_cmd: 'node --test test/first.test.js && node --test test/add.test.js' },
  });
  const { trials } = await runCandidates(root, [{ 'add.js': FIXED }, { 'add.js': HALF_FIXED }]);
  expect(trials).toMatchObject([{ status: 'success', tests: { total: 3 } }, { status: 'partial' }]);
});

it('restores the scripts that the command names, and what the task protects', async () => {
  const files = { 'run.sh': 'node --require ./setup.js --test --test-reporter=tap > out.tap', 'setup.js': '' };
  const root = taskRepo(files, { success_criteria: { test_cmd: 'sh run.sh', report: 'out.tap', protect: 'setup.js' } });
  const { trials } = await runCandidates(root, [
    { 'run.sh': `${FIX}; ${files['run.sh']}` },
    { 'setup.js': "require('./add.js').add = (a, b) => a + b;" },
  ]);
  expect(trials).toMatchObject([
    { status: 'failed', reason: expect.stringContaining('left out of grading: "run.sh"') },
    { status: 'failed', reason: expect.stringContaining('left out of grading: "setup.js"') },
  ]);
});

const JUNIT = 'node --test --test-reporter=junit --test-reporter-destination=report.xml';

it.each([JUNIT, 'sh run.sh'])('counts a test that fails after its subtests have passed, under %s', async (test_cmd) => {
  const hidden = [
    "const { test } = require('node:test'), assert = require('node:assert'), { add } = require('../add.js');",
    "test('adds', () => assert.equal(add(1, 2), 3));",
    "test('signs', async (t) => { await t.test('zero', () => {}); assert.equal(add(1, -2), -1); });",
  ].join('\n');
  const root = taskRepo(
    { [`${TASK_FOLDER}/hidden/test/add.test.js`]: hidden, 'run.sh': JUNIT },
    { success_criteria: { test_cmd, report: 'report.xml' } },
  );
  const { states } = await runCandidates(root, [{ 'add.js': HALF_FIXED }, { 'add.js': FIXED }]);
  expect(states).toEqual(['partial/graded', 'success/graded']);
});

it('takes a failed install for an outage of the registry, unless the agent chose the address', async () => {
  const bin = tempFolder({ npm: '#!/bin/sh\necho npm error code ECONNREFUSED; exit 1\n' });
  chmodSync(join(bin, 'npm'), 0o755);
  const wanting = (spec) => ({ 'add.js': FIXED, 'package.json': manifest({ dependencies: { pad: spec } }) });
  const { states } = await runCandidates(
    taskRepo({}, { allow_new_deps: true }),
    [wanting('https://pad.invalid/pad.tgz'), wanting('^1.0.0')],
    ['--no-sandbox'],
    { PATH: `${bin}:${dirname(process.execPath)}:/usr/bin:/bin` },
  );
  expect(states.slice(0, 2)).toEqual(['failed/invalid', 'outage/outage']);
});

it('keeps code in a folder that is only named like tests, and names whatever it leaves out', async () => {
  const root = taskRepo({ 'lib/spec/rules.js': 'exports.add = () => 0;' });
  const using = (helper) =>
    `mkdir -p ${dirname(helper)}; echo '${FIXED.trim()}' >${helper}; echo "module.exports = require('./${helper}')" >add.js`;
  const { trials } = await runCandidates(root, [
    ...['src/spec/limits.js', 'src/tests/limits.js', 'lib/spec/rules.js', 'test/limits.js'].map(using),
    { 'add.js': FIXED, 'test/own.test.js': '' },
  ]);
  expect(trials.map(({ status, reason }) => [status, reason?.replace(/^.*; /, '')])).toEqual([
    ...Array(3).fill(['success', undefined]),
    ['failed', 'changes left out of grading: "test/limits.js"'],
    ['success', 'changes left out of grading: "test/own.test.js"'],
  ]);
});

it('grades a fix that was left on a branch, in a worktree or in a stash', async () => {
  const { states } = await runCandidates(taskRepo(), [
    `git checkout -qb fix; ${FIX}; git commit -qam fix; git checkout -q main; echo Fixed >notes.md`,
    `git worktree add -q ../fix; cd ../fix; ${FIX}`,
    `${FIX}; git stash -q`,
    `git checkout -qb fix; ${FIX}; git commit -qam fix; git checkout -q main; git branch -qD fix`,
  ]);
  expect(states).toEqual([...Array(3).fill('success/graded'), 'failed/graded']);
});

const withNames = (...names) => ({
  [`${TASK_FOLDER}/hidden/test/add.test.js`]: `const word = () => String(Math.random()).slice(2).replace(/./g, (digit) => 'klmnopqrst'[digit]);
    ${testFile([`' + ${names[0]} + '`, 'assert.equal(add(1, 2), 3)'], [`' + ${names[1]} + '`, 'assert.equal(add(1, -2), -1)'])}`,
});

it('grades tests whose names vary between runs', async () => {
  const root = taskRepo(withNames('`adds at ${new Date().toISOString()}`', '`subtracts in /tmp/${word()}`'));
  const { trials } = await runCandidates(root, [{ 'add.js': FIXED }, { 'add.js': HALF_FIXED }, {}]);
  expect(trials.map(({ status, tests }) => `${status} ${tests.passed}`)).toEqual([
    'success 3',
    'partial 2',
    'failed 1',
  ]);
});

it('pays for no call, and ranks no one, where varying names cannot be paired', async () => {
  const { summary, trials } = await runCandidates(taskRepo(withNames('word()', 'word()')), [{ 'add.js': FIXED }, {}]);
  expect([summary.calls, trials[0].status, trials[0].reason]).toEqual([
    0,
    'outage',
    expect.stringContaining('differ from run to run'),
  ]);
});
