import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gradeChecks } from '../../src/checks/grade.js';
import { emptyEvidence } from '../../src/evidence/evidence.js';
import { TrialGraders } from '../../src/runner/graders.js';
import { loadSuite } from '../../src/suite/suite.js';
import { cli } from '../support/cli.js';
import { project } from '../support/project.js';
import { writeFiles } from '../support/repo.js';

const cases = [{ id: 'ask', prompt: 'Do it.', checks: [{ id: 'kind', must: { judge: 'Is it kind?' } }] }];
const agents = {
  mine: { command: ['sh', '.agents-bench/agent.sh'], events: true },
  cheap: { command: ['sh', '.agents-bench/agent.sh', 'judge'], events: true },
};
const judgedBy = (judge) =>
  project({
    cases,
    config: { agents, judge: { agent: 'cheap' } },
    agent: `if [ "$1" = judge ]; then ${judge}; else cost 1; echo done; fi`,
  });
const ONE_TRIAL = ['check', '--runs', '1', '--min-compliance', '0.01'];

test("the config's judge answers, is retried without another trial, and is replaced by a regrading", async () => {
  const bench = judgedBy('[ -e $SHARED/down ] || { touch $SHARED/down; exit 75; }; cost 0.25; echo "1: yes"');
  const { summary } = await bench.run(...ONE_TRIAL);
  expect(summary).toMatchObject({ calls: 3, cost: 1.25, results: [{ present: { assigned: 1, passed: 1 } }] });
  expect(JSON.parse(readFileSync(join(bench.latest(), 'plan.json'), 'utf8')).judge.key).toBe('cheap');
  expect((await bench.read('report', '--regrade')).summary.calls).toBe(0);

  const strict = { command: ['printf', 'answer: no\\nquote: done'] };
  const config = { agents: { ...agents, strict }, judge: { agent: 'strict' } };
  writeFiles(bench.root, { '.agents-bench/config.yaml': JSON.stringify(config) });
  const regraded = await bench.read('report', '--regrade');
  expect(regraded.summary).toMatchObject({ calls: 1, results: [{ present: { failed: 1 } }] });
});

test('a judge that cannot be started is an outage of its own check alone', async () => {
  const checks = [{ id: 'says', must: 'done' }, ...cases[0].checks];
  const {
    cases: [job],
  } = await loadSuite(project({ cases: [{ ...cases[0], checks }] }).root, '.');
  const evidence = { ...emptyEvidence(), answer: 'done' };
  const judge = () => Promise.reject(new Error('No workspace.'));
  const graders = new TrialGraders({ job, evidence, result: {}, judge, signal: new AbortController().signal });
  expect(await gradeChecks(job.checks, evidence, graders)).toMatchObject({
    says: { outcome: 'passed' },
    kind: { outcome: 'outage' },
  });
  expect(graders.result.judgeReply).toContain('No workspace.');
});

test('the plan names the judge and counts its calls', async () => {
  const { stdout, stderr } = await cli(judgedBy('exit 1').root, [...ONE_TRIAL, '--no-sandbox', '--dry-run']);
  expect(stdout + stderr).toMatch(/Judge +cheap.*Calls +2, of which 1 by judges/s);
});

test('a judge that cannot log in stops the run, and a resume grades the same trial', async () => {
  const bench = judgedBy('[ -e $SHARED/login ] || exit 77; echo "1: yes"');
  expect((await bench.run(...ONE_TRIAL)).summary).toMatchObject({ stopped: 'outage', calls: 2 });
  writeFiles(bench.shared, { login: '' });
  const { summary } = await bench.run('check', '--resume');
  expect(summary).toMatchObject({ calls: 3, cost: 1, results: [{ present: { assigned: 1, passed: 1 } }] });
});
