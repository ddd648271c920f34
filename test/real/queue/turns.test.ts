import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { project } from '../../support/project.js';
import { writeFiles } from '../../support/repo.js';
import { expectVerified, redisFor, running, workerIn } from './rig.js';

const checks = [
  { id: 'second', turn: 2, must: 'Turn 2' },
  { id: 'kind', must: { judge: 'Is it kind?' } },
];
const cases = [{ id: 'talk', turns: ['Add the file.', 'Yes.', 'Thanks.'], checks }];
const agentThat = (work) =>
  `cost 0.5; case $prompt in *"You are grading"*) echo "1: yes";; *) ${work}; echo "Turn $AGENTS_BENCH_TURN";; esac`;
const ONCE = ['compliance', '--runs', '1', '--concurrency', '1'];
const PASSED = checks.map(() => ({ present: { passed: 1 }, hidden: { passed: 1 } }));

test('a worker asks the budget before each turn', async () => {
  const redis = await redisFor();
  const { root, run, calls } = project({ agent: agentThat('true'), cases });
  await workerIn(root, redis, '--no-sandbox');

  const stopped = await run(...ONCE, '--budget', '0.9', '--queue', redis.url);
  expect([stopped.summary.stopped, stopped.summary.calls, calls()]).toEqual(['budget', 2, 2]);
  const { summary } = await run('compliance', '--resume', '--queue', redis.url);
  expect(summary).toMatchObject({ stopped: null, calls: 10, cost: 5, results: PASSED });
  expect(calls()).toBe(10);
  await expectVerified(root);
});

test('of a conversation whose worker is killed, just the turns that started count', async () => {
  const redis = await redisFor();
  const stall = `if [ $AGENTS_BENCH_TURN = 2 ] && mkdir "$SHARED/waiting"; then
    while [ -d "$SHARED" ] && [ ! -e "$SHARED/open" ]; do sleep 0.05; done; fi`;
  const { root, shared, start, calls, records } = project({ agent: agentThat(stall), cases });
  const doomed = (await workerIn(root, redis, '--no-sandbox')).process;
  const run = running(start(...ONCE, '--queue-wait', '10', '--queue', redis.url));
  await vi.waitFor(() => expect(existsSync(join(shared, 'waiting'))).toBe(true), { timeout: 60_000 });
  doomed.kill('SIGKILL');
  writeFiles(shared, { open: '' });
  await workerIn(root, redis, '--no-sandbox');

  expect(JSON.parse((await run).stdout)).toMatchObject({ calls: 10, results: PASSED });
  expect(calls()).toBe(10);
  expect(records()[0]).toMatchObject({ calls: 2, cost: 0.5, retried: true, ending: { cause: 'worker' } });
  await expectVerified(root);
});
