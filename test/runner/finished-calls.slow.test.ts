import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { commandAgent } from '../../src/agents/command.js';
import { compliancePlanner } from '../../src/modes/compliance/planner.js';
import { openProject } from '../../src/pipeline/project.js';
import { runExperiment } from '../../src/pipeline/run.js';
import { OBEDIENT, project } from '../support/project.js';
import { git, tempFolder, writeFiles } from '../support/repo.js';

const until = (isSo) => vi.waitFor(() => expect(isSo()).toBe(true), { timeout: 60_000 });

/** `wait` is a shell command that blocks until `open()`. */
function gate() {
  const folder = tempFolder();
  return {
    wait: `touch ${folder}/waiting; while [ -d ${folder} ] && [ ! -e ${folder}/open ]; do sleep 0.05; done`,
    reached: () => until(() => existsSync(join(folder, 'waiting'))),
    open: () => writeFiles(folder, { open: '' }),
  };
}

/** Starts a run of one trial in each arm, ends it at the gate, and resumes it. */
async function stopAndResume(bench, { reached, open }, signal, [command, ...args] = ['compliance']) {
  const child = bench.start(command, ...args, '--runs', '1', '--concurrency', '1');
  await reached();
  child.kill(signal);
  const { stdout } = await child;
  expect(readFileSync(join(bench.latest(), 'trials/00001/stdout.txt'), 'utf8')).toContain('done');
  if (signal === 'SIGINT') {
    expect(JSON.parse(stdout)).toMatchObject({ stopped: 'interrupted', calls: bench.calls() });
    expect((await bench.read('verify')).exitCode).toBe(0);
  }
  open();
  const { summary, stderr } = await bench.run(command, '--resume');
  expect(summary, stderr).toMatchObject({ stopped: null, calls: bench.calls() });
  expect((await bench.read('verify')).exitCode).toBe(0);
  return summary;
}

const caseWith = (...checks) => [{ id: 'ask', prompt: 'Do it.', checks }];
const judgeOr = (judge, work) => `case $prompt in *"You are grading"*) ${judge};; *) ${work};; esac`;

describe.each(['SIGINT', 'SIGKILL'])('after %s in grading, a resume repeats no finished call', (signal) => {
  test('in a run matcher, which then gets the diff', async () => {
    const stall = gate();
    const cases = caseWith({ id: 'made', must: { run: `test -e made || exit 77; ${stall.wait}` } });
    const bench = project({ agent: 'cost 0.5; touch made; echo done', cases });
    const summary = await stopAndResume(bench, stall, signal);
    expect(summary).toMatchObject({ calls: 2, cost: 1, results: [{ present: { assigned: 1, passed: 1 } }] });
  });

  test("in the judge's call, which alone is made again", async () => {
    const stall = gate();
    const cases = caseWith({ id: 'kind', must: { judge: 'Is it kind?' } });
    const bench = project({ agent: judgeOr(`${stall.wait}; echo "1: yes"`, 'echo done'), cases });
    const summary = await stopAndResume(bench, stall, signal);
    expect(summary).toMatchObject({ calls: 5, results: [{ present: { assigned: 1, passed: 1 } }] });
  });

  test("in a task's hidden tests", async () => {
    const stall = gate();
    const task = '.agents-bench/tasks/fix';
    const spec = { task_id: 'fix', difficulty: 'L1', requirements: ['Export 2.'] };
    const bench = project({
      agent: `echo 'require("child_process").execSync("${stall.wait}"); module.exports = 2;' >two.js; echo done`,
      files: {
        'two.js': 'module.exports = 1;',
        [`${task}/task.yaml`]: JSON.stringify({ ...spec, success_criteria: { test_cmd: 'node --test two.test.js' } }),
        [`${task}/solution/two.js`]: 'module.exports = 2;',
        [`${task}/hidden/two.test.js`]:
          "require('node:test').test('two', () => require('node:assert').equal(require('./two.js'), 2));",
      },
    });
    const summary = await stopAndResume(bench, stall, signal, ['tasks']);
    expect(summary).toMatchObject({ calls: 1, results: [{ tally: { assigned: 1, passed: 1 } }] });
  });
});

test("a judge's stored reply is used again", async () => {
  const stall = gate();
  const when = { in: 'answer', must: { judge: 'Is it kind?' } };
  const cases = caseWith({ id: 'made', when, must: { run: `test -e made || exit 77; ${stall.wait}` } });
  const bench = project({ agent: judgeOr('echo "1: yes"', 'touch made; echo done'), cases });
  expect(await stopAndResume(bench, stall, 'SIGKILL')).toMatchObject({
    calls: 4,
    results: [{ present: { passed: 1 } }],
  });
});

test('a command is not tried on a diff that lacks some of what the agent left', async () => {
  const stall = gate();
  const cases = caseWith(
    { id: 'built', must: { run: `test -e built.log || exit 1; ${stall.wait}` } },
    { id: 'said', must: 'done' },
  );
  const bench = project({ agent: 'touch built.log; echo done', cases, files: { '.gitignore': '*.log\n' } });
  expect((await stopAndResume(bench, stall, 'SIGINT')).results).toMatchObject([
    { present: { notExercised: 1, failed: 0 }, hidden: { passed: 1 } },
    { present: { passed: 1 } },
  ]);
});

test('a trial whose call spends the budget waits for its judge until the resume', async () => {
  const cases = caseWith({ id: 'kind', must: { judge: 'Is it kind?' } });
  const { run, calls } = project({ agent: `cost 3; ${judgeOr('echo "1: yes"', 'echo done')}`, cases });
  const first = await run('compliance', '--runs', '1', '--budget', '1');
  expect([first.summary.stopped, first.summary.cost, calls()]).toEqual(['budget', 3, 1]);
  const { summary } = await run(.../Resume: agents-bench (.*)/.exec(first.stderr)[1].split(' '));
  expect([summary.stopped, summary.cost, calls(), summary.results[0].present.passed]).toEqual([null, 12, 4, 1]);
});

test('six build files of 10 MB are listed, and the rest of the work is graded', async () => {
  const agent = 'for n in 1 2 3 4 5 6; do head -c 10000000 /dev/urandom >build-$n; done; echo "x = 1" >a.py';
  const { run, calls } = project({ agent, cases: caseWith({ id: 'code', in: 'code', must: 'x = 1' }) });
  const { summary } = await run('check', '--runs', '1', '--min-compliance', '0.01');
  expect([calls(), summary.results[0].present]).toMatchObject([1, { passed: 1, outages: 0 }]);
});

/** Runs one trial in each arm in this process, with `sabotage` between the agent's call and the runner. */
async function runWith(bench, sabotage, options = {}) {
  const opened = await openProject(bench.root);
  const script = commandAgent({ key: 'mine', config: opened.config.agents.mine, root: bench.root });
  const agent = { ...script, call: async (...args) => sabotage(await script.call(...args)) };
  const quiet = async () => true;
  await runExperiment(compliancePlanner(), {
    project: { ...opened, simulatedAgents: [agent] },
    options: { runs: 1, concurrency: 1, yes: true, ...options },
    display: { showPlan: quiet, confirm: quiet, onEvent() {}, showResult: quiet },
    signal: new AbortController().signal,
  });
  return JSON.parse(readFileSync(`${bench.latest()}/summary.json`, 'utf8'));
}

const fail = (properties) => {
  throw Object.assign(new Error('Broken.'), properties);
};

test.each([
  ['in the adapter', () => fail(), false],
  ['in reading the evidence', (reply) => ({ ...reply, unredacted: fail }), true],
  ['in the checks', (reply) => ({ ...reply, unredacted: () => ({ answer: 5 }) }), true],
])('an exception %s is an outage that is counted and not repeated', async (_, sabotage, keepsOutput) => {
  const bench = project();
  const summary = await runWith(bench, sabotage);
  expect([summary.calls, bench.calls(), summary.results[0].present]).toMatchObject([2, 2, { assigned: 1, outages: 1 }]);
  expect(readdirSync(join(bench.latest(), 'trials/00001')).includes('stdout.txt')).toBe(keepsOutput);
});

test('a call that meets a full disk is counted and stops the run, and a resume fills its slot', async () => {
  const bench = project();
  expect(await runWith(bench, () => fail({ code: 'ENOSPC' }))).toMatchObject({ stopped: 'outage', calls: 1 });
  const resumed = await runWith(bench, (reply) => reply, { resume: true });
  expect(resumed).toMatchObject({ stopped: null, calls: 3, results: [{ present: { passed: 1 } }] });
});

test('a pause for longer than the timeout is not the time of the agent', async () => {
  const stall = gate();
  const bench = project({ agent: `${stall.wait}; sleep 0.3; ${OBEDIENT}` });
  const child = bench.start('compliance', '--runs', '1', '--timeout', '3');
  await stall.reached();
  child.kill('SIGSTOP');
  await sleep(3200);
  stall.open();
  child.kill('SIGCONT');
  await child;
  expect(bench.records().map(({ ending }) => ending.kind)).toEqual(['completed', 'completed']);
});

test.each(['a call', 'prepare'])(
  'git clean during %s ends the run with a plain error, and no more calls',
  async (at) => {
    const stall = gate();
    const bench = project(at === 'prepare' ? { config: { prepare: stall.wait } } : { agent: stall.wait });
    const child = bench.start('compliance', '--runs', '3', '--concurrency', '1');
    await stall.reached();
    git(bench.root, 'clean', '-fdx');
    stall.open();
    const { exitCode, stderr } = await child;
    expect([exitCode, bench.calls()]).toEqual([2, at === 'prepare' ? 0 : 1]);
    expect(stderr).toMatch(/was deleted while the run was going.*\n.*git clean[^\n]*$/);
  },
);

test('of resumes that start together after a kill, one takes the run', async () => {
  const [first, second] = [gate(), gate()];
  const bench = project({ agent: `if [ $(wc -l <"$SHARED/calls") = 1 ]; then ${first.wait}; else ${second.wait}; fi` });
  const killed = bench.start('compliance', '--runs', '1');
  await first.reached();
  killed.kill('SIGKILL');
  await killed;
  const ended = [];
  const resumes = [1, 2, 3].map(async () => ended.push(await bench.run('compliance', '--resume')));
  await until(() => ended.length === 2);
  second.open();
  await Promise.all(resumes);
  expect(ended.map(({ stderr }) => stderr.includes('is still going'))).toEqual([true, true, false]);
  expect([ended[2].summary.calls, bench.calls()]).toEqual([3, 3]);
});
