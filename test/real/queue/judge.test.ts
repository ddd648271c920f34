import { expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { expectVerified, redisFor, workerIn } from './rig.js';

test("a worker asks the run's judge and retries it, and each call is counted", async () => {
  const redis = await redisFor();
  const agentWith = (...args) => ({ command: ['sh', '.agents-bench/agent.sh', ...args], events: true });
  const judge = '[ -e $SHARED/down ] || { touch $SHARED/down; exit 75; }; cost 0.25; echo "1: yes"';
  const { root, run, calls } = project({
    cases: [{ id: 'ask', prompt: 'Do it.', checks: [{ id: 'kind', must: { judge: 'Is it kind?' } }] }],
    config: { agents: { mine: agentWith(), cheap: agentWith('judge') }, judge: { agent: 'cheap' } },
    agent: `if [ "$1" = judge ]; then ${judge}; else cost 1; echo done; fi`,
  });
  await workerIn(root, redis, '--no-sandbox', '--agent', 'mine');
  const { summary } = await run('check', '--runs', '1', '--min-compliance', '0.01', '--queue', redis.url);
  expect(summary).toMatchObject({ calls: 3, cost: 1.25, results: [{ present: { assigned: 1, passed: 1 } }] });
  expect(calls()).toBe(3);
  await expectVerified(root);
});
