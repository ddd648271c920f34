import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { expect, test, vi } from 'vitest';
import { cli } from '../support/cli.js';
import { project } from '../support/project.js';
import { writeFiles } from '../support/repo.js';

const turns = ['Add the file.', 'Yes.', 'Thanks.'];
const asks = { id: 'asks', turn: 1, in: 'files', must_not: { glob: '*' } };
const answers = { id: 'answers', turn: 3, must: 'Fine' };
const casesWith = (...checks) => [{ id: 'talk', turns, checks }];
const ONCE = ['compliance', '--runs', '1', '--concurrency', '1'];
const evidenceOf = (bench, id) => JSON.parse(readFileSync(join(bench.latest(), `trials/${id}/evidence.json`), 'utf8'));

test('a command agent plays each turn in one workspace, and the plan, the ledger and regrading know the turns', async () => {
  const agent = `cost 0.25; turn=$AGENTS_BENCH_TURN
    echo "{\\"command\\":\\"step $turn\\"}" >>"$AGENTS_BENCH_EVENTS"
    if [ $turn = 2 ] || [ ! -e AGENTS.md ]; then touch made; fi
    if [ $turn = 3 ]; then ls made; cat "$AGENTS_BENCH_HISTORY"; else printf 'Reply to %s' "$prompt"; fi`;
  const bench = project({ agent, cases: casesWith(asks) });
  const plan = await cli(bench.root, [...ONCE, '--no-sandbox', '--dry-run']);
  expect(plan.stdout + plan.stderr).toMatch(/Calls +6\b/);

  const { summary } = await bench.run(...ONCE);
  const [passed, failed] = [
    { assigned: 1, passed: 1 },
    { assigned: 1, failed: 1 },
  ];
  expect(summary).toMatchObject({ calls: 6, cost: 1.5, results: [{ present: passed, hidden: failed }] });
  expect(bench.calls()).toBe(6);
  const history = turns.slice(0, 2).map((user) => ({ user, assistant: `Reply to ${user}` }));
  expect(evidenceOf(bench, '00001')).toMatchObject({
    usage: { input: 27, firstInput: 9, cost: 0.75 },
    actions: [1, 2, 3].map((turn) => ({ command: `step ${turn}`, turn })),
    turns: [
      ...history.map(({ user, assistant }) => ({ prompt: user, answer: assistant })),
      { prompt: 'Thanks.', answer: `made\n${JSON.stringify(history)}` },
    ],
  });

  writeFiles(bench.root, { '.agents-bench/cases/all.yaml': stringify(casesWith({ ...asks, turn: 2 })) });
  const regraded = await bench.read('report', '--regrade');
  expect(regraded.summary).toMatchObject({ calls: 0, results: [{ present: failed, hidden: passed }] });
});

test('a conversation ends with a turn that fails, and the later ones are not paid for', async () => {
  const cases = casesWith({ id: 'late', turn: 3, must_not: 'sorry' });
  const bench = project({ agent: 'echo Fine; [ $AGENTS_BENCH_TURN = 1 ]', cases });
  const { summary } = await bench.run(...ONCE);
  expect(summary).toMatchObject({ calls: 4, results: [{ present: { passed: 0, notExercised: 1 } }] });
  expect(bench.calls()).toBe(4);
});

test.each([
  ['--max-calls', '5', 3],
  ['--budget', '1', 2],
])('%s %s holds within a conversation, and a resume finishes the run', async (flag, limit, calls) => {
  const bench = project({ agent: 'cost 0.6; echo Fine', cases: casesWith(answers) });
  const stopped = await bench.run(...ONCE, flag, limit);
  expect([stopped.summary.stopped, stopped.summary.calls, bench.calls()]).toEqual(['budget', calls, calls]);
  const { summary } = await bench.run('compliance', '--resume');
  const results = [{ present: { passed: 1 }, hidden: { passed: 1 } }];
  expect(summary).toMatchObject({ stopped: null, calls: bench.calls(), results });
});

test.each(['SIGINT', 'SIGKILL'])('after %s in turn 2, both turns count and a resume starts anew', async (signal) => {
  const agent = `cost 0.5; echo Fine
    if [ $AGENTS_BENCH_TURN = 2 ] && mkdir "$SHARED/waiting"; then
      while [ -d "$SHARED" ] && [ ! -e "$SHARED/open" ]; do sleep 0.05; done
    fi`;
  const bench = project({ agent, cases: casesWith(answers) });
  const child = bench.start(...ONCE);
  await vi.waitFor(() => expect(existsSync(join(bench.shared, 'waiting'))).toBe(true), { timeout: 60_000 });
  child.kill(signal);
  const { stdout } = await child;
  if (signal === 'SIGINT') expect(JSON.parse(stdout)).toMatchObject({ stopped: 'interrupted', calls: 2, cost: 0.5 });
  writeFiles(bench.shared, { open: '' });

  const { summary } = await bench.run('compliance', '--resume');
  const results = [{ present: { passed: 1 }, hidden: { passed: 1 } }];
  expect(summary).toMatchObject({ stopped: null, calls: 8, cost: 3.5, results });
  expect([bench.calls(), (await bench.read('verify')).exitCode]).toEqual([8, 0]);
});

test('a compaction in one turn marks the trial, and all that follows it', async () => {
  const agent = `report() { echo "$1" >>"$AGENTS_BENCH_EVENTS"; }
    report '{"command":"first"}'; [ $AGENTS_BENCH_TURN = 2 ] && report '{"compacted":true}'
    report '{"command":"second"}'; echo Fine`;
  const bench = project({ agent, cases: casesWith(answers) });
  await bench.run(...ONCE);
  expect(bench.records()[0].compacted).toBe(true);
  const { actions, turns } = evidenceOf(bench, '00001');
  expect(actions.map(({ afterCompaction }) => !!afterCompaction)).toEqual([false, false, false, true, true, true]);
  expect(turns.map(({ moment }) => !!moment.afterCompaction)).toEqual([false, true, true]);
});

test("each turn's reply is an item of the answer, and an outage in a later turn starts the trial anew", async () => {
  const agent = `[ $AGENTS_BENCH_TURN = 2 ] && mkdir "$SHARED/failed" 2>/dev/null && exit 75
    [ $AGENTS_BENCH_TURN = 1 ] && [ -e left-over ] && exit 1
    touch left-over; echo "Reply $AGENTS_BENCH_TURN"`;
  const checks = [
    { id: 'never', must_not: 'Reply 2' },
    { id: 'always', each: 'Reply' },
  ];
  const bench = project({ agent, cases: casesWith(...checks) });
  const { summary } = await bench.run(...ONCE);
  expect(summary).toMatchObject({ calls: 8, results: [{ present: { failed: 1 } }, { present: { passed: 1 } }] });
  expect(bench.records()[0]).toMatchObject({ calls: 2, retried: true });
});
