import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { commandAgent } from '../../src/agents/command.js';
import { compliancePlanner } from '../../src/modes/compliance/planner.js';
import { openProject } from '../../src/pipeline/project.js';
import { runExperiment } from '../../src/pipeline/run.js';
import { OBEDIENT, ONE_CASE, project, RULES } from '../support/project.js';
import { commitAll, writeFiles } from '../support/repo.js';

afterEach(() => vi.useRealTimers());

/** Runs the script under the identity of a CLI, since `command` agents are never reused. */
function reusable() {
  const bench = project({
    files: { '.gitignore': 'node_modules\n', 'node_modules/tool/index.js': 'broken' },
    agent: `echo "{\\"model\\":\\"$(cat "$SHARED/model")\\"}" >>"$AGENTS_BENCH_EVENTS"; ${OBEDIENT}`,
  });
  const run = async ({ version = '1.0', model = 'm1', ...options } = {}) => {
    writeFiles(bench.shared, { model });
    const opened = await openProject(bench.root);
    const script = commandAgent({ key: 'mine', config: opened.config.agents.mine, root: bench.root });
    const agent = { ...script, identity: { ...script.identity, kind: 'cli', version, simulated: true } };
    const quiet = async () => true;
    await runExperiment(compliancePlanner(), {
      project: { ...opened, simulatedAgents: [agent] },
      options: { runs: 3, concurrency: 4, yes: true, ...options },
      display: { showPlan: quiet, confirm: quiet, onEvent() {}, showResult: quiet },
      signal: new AbortController().signal,
    });
    return JSON.parse(readFileSync(`${bench.latest()}/summary.json`, 'utf8'));
  };
  return { ...bench, run };
}

test('an edit to AGENTS.md pays only for the present arm, and no trial counts twice', async () => {
  const { run, root, calls, records } = reusable();
  await run();
  writeFiles(root, { 'AGENTS.md': `${RULES}- Be brief.\n` });
  commitAll(root, 'docs: one more rule');
  const again = await run({ maxCalls: 3 });
  expect([again.calls, again.reused, again.stopped, calls()]).toEqual([3, 3, null, 9]);
  expect(again.notes.join()).toContain('Reused 3 trials');

  expect(await run({ runs: 5 })).toMatchObject({ calls: 7, reused: 3 });
  const sources = records().flatMap(({ reusedFrom }) => reusedFrom ?? []);
  expect(new Set(sources).size).toBe(3);
});

test("a reused trial is graded by today's checks", async () => {
  const { run, root } = reusable();
  await run();
  const checks = [{ id: 'other', must: 'make check' }];
  writeFiles(root, { '.agents-bench/cases/all.yaml': JSON.stringify([{ ...ONE_CASE[0], checks }]) });
  expect(await run()).toMatchObject({ reused: 3, results: [{ check: 'other', hidden: { passed: 3 } }] });
});

test.each([
  ['--fresh', () => ({ fresh: true })],
  ['another version', () => ({ version: '1.1' })],
  ['another model behind the same name', () => ({ model: 'm2' })],
  ['other code', (root) => writeFiles(root, { 'new.txt': '' })],
  [
    'another prompt',
    (root) => writeFiles(root, { '.agents-bench/cases/all.yaml': JSON.stringify([{ ...ONE_CASE[0], prompt: 'x' }]) }),
  ],
  [
    'an edit to the stored evidence',
    (root) => {
      const trials = `${root}/.agents-bench/reports/latest/trials`;
      for (const id of readdirSync(trials)) {
        const edited = readFileSync(`${trials}/${id}/evidence.json`, 'utf8').replace('make check', 'npm test');
        rmSync(`${trials}/${id}/evidence.json`);
        writeFiles(trials, { [`${id}/evidence.json`]: edited });
      }
    },
  ],
  ['an edit in a shared folder', (root) => writeFiles(root, { 'node_modules/tool/index.js': 'mended' })],
  ['a removal from a shared folder', (root) => rmSync(`${root}/node_modules/tool/index.js`)],
  ['the loss of a shared folder', (root) => rmSync(`${root}/node_modules`, { recursive: true })],
  ['eight days', () => void vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 8 * 86_400_000 })],
])('nothing is reused after %s', async (_, change) => {
  const { run, root } = reusable();
  await run();
  expect(await run(change(root))).toMatchObject({ calls: 6, reused: 0 });
});

test('trials that ran after a shared folder changed under their run are not reused', async () => {
  const { run, root } = reusable();
  await run({ maxCalls: 2 });
  writeFiles(root, { 'node_modules/tool/index.js': 'mended' });
  await run({ resume: true });
  expect(await run()).toMatchObject({ calls: 6, reused: 0 });
  expect(await run()).toMatchObject({ calls: 3, reused: 3 });
});

test('a command agent is never reused', async () => {
  const { run } = project();
  await run('compliance', '--runs', '2', '--model', 'm');
  expect((await run('compliance', '--runs', '2', '--model', 'm')).summary.calls).toBe(4);
});
