import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from '../../support/farm.js';
import { OBEDIENT, project } from '../../support/project.js';
import { expectVerified, redisFor, running, workerIn } from './rig.js';

/** Its calls wait until `release()`. */
function heldProject() {
  const held = project({ agent: `until [ -e "$SHARED/go" ]; do sleep 0.1; done; ${OBEDIENT}`, events: false });
  return { ...held, release: () => writeFileSync(join(held.shared, 'go'), '') };
}
const FLAGS = ['compliance', '--runs', '3', '--queue-wait', '16', '--queue'];
const summaryOf = async (run) => JSON.parse((await run).stdout);

test('Redis loses its data while trials run, and no call is lost or repeated', async () => {
  const redis = await redisFor();
  const { root, start, calls, release } = heldProject();
  const worker = (await workerIn(root, redis, '--no-sandbox')).process;
  const run = running(start(...FLAGS, redis.url));
  await until(() => calls() === 4, 'four calls');
  await redis.stop();
  release();
  await worker.says('Trial 4 of');
  await redis.start();
  const whole = { assigned: 3, outages: 0 };
  expect(await summaryOf(run)).toMatchObject({ calls: 6, results: [{ present: whole, hidden: whole }] });
  expect(calls()).toBe(6);
  await expectVerified(root);
});

test("a killed worker's calls are counted and told of, and another worker retries its trials", async () => {
  const redis = await redisFor();
  const { root, start, calls, release, records } = heldProject();
  const doomed = (await workerIn(root, redis, '--no-sandbox', '--concurrency', '2')).process;
  const run = running(start(...FLAGS, redis.url));
  await until(() => calls() === 2, 'two calls');
  doomed.kill('SIGKILL');
  await workerIn(root, redis, '--no-sandbox');
  release();
  expect(await summaryOf(run)).toMatchObject({
    calls: 8,
    results: [{ present: { passed: 3 }, hidden: { failed: 3 } }],
  });
  expect(calls()).toBe(8);
  const lost = { calls: 1, retried: true, ending: { cause: 'worker' } };
  expect(records().filter(({ ending }) => ending.kind === 'outage')).toMatchObject([lost, lost]);
  expect(run.said()).toContain('stopped answering. Its call counts as paid for.');
  await expectVerified(root);
});

test('the waiting jobs of a killed coordinator never start, and it can be resumed', async () => {
  const redis = await redisFor();
  const [other, { root, start, run, calls, release }] = [heldProject(), heldProject()];
  const worker = (await workerIn(root, redis, '--no-sandbox', '--concurrency', '1')).process;
  // Another run keeps the worker busy, so that this one's job has to wait.
  const blocker = running(other.start('check', '--min-compliance', '0.5', '--max-calls', '50', '--queue', redis.url));
  await until(() => calls() === 1, 'a call');
  const doomed = running(start(...FLAGS, redis.url));
  await until(async () => (await redis.client.keys('*:assignment-1:lock')).length === 2, 'its job to be delivered');
  doomed.kill('SIGKILL');
  blocker.kill('SIGINT');
  expect((await blocker).exitCode).toBe(130);
  await worker.says('its coordinator stopped answering');
  expect(calls()).toBe(1);

  release();
  const { summary } = await run('compliance', '--resume', '--queue', redis.url);
  expect(summary).toMatchObject({ stopped: null, results: [{ present: { assigned: 3 }, hidden: { assigned: 3 } }] });
  await expectVerified(root);
  await expect.poll(() => redis.client.keys('*'), { timeout: 10_000 }).toEqual([]);
});

test("one worker's failed login does not stop the run", async () => {
  const redis = await redisFor();
  const { root, start, release } = heldProject();
  await workerIn(root, redis, '--no-sandbox', '--concurrency', '1');
  const run = running(start(...FLAGS, redis.url));
  await run.says('takes 1 at a time');
  await workerIn(project({ agent: 'exit 77' }).root, redis, '--no-sandbox', '--concurrency', '2');
  await run.says('Exit 77');
  release();
  expect(await summaryOf(run)).toMatchObject({
    stopped: null,
    results: [{ present: { passed: 3 }, hidden: { failed: 3 } }],
  });
});

test.each([
  ['Redis', 'has been out of reach for 6 s'],
  ['the last worker', 'No worker is there'],
])('the run stops and says why when %s is gone for good', async (who, reason) => {
  const redis = await redisFor();
  const { root, start, calls, latest } = heldProject();
  const worker = (await workerIn(root, redis, '--no-sandbox')).process;
  const run = running(start('compliance', '--runs', '3', '--queue-wait', '6', '--queue', redis.url));
  await until(() => calls() === 4, 'four calls');
  await (who === 'Redis' ? redis.stop() : worker.kill('SIGTERM'));
  expect(await summaryOf(run)).toMatchObject({ calls: 4, stopped: 'outage' });
  expect((await run).exitCode).toBe(3);
  expect(readFileSync(join(latest(), 'ledger.jsonl'), 'utf8')).toContain(reason);
  worker.kill('SIGTERM');
  expect((await worker).stderr).toContain('this worker was stopped');
});

test('a wrong password is named as such, and not shown', async () => {
  const redis = await redisFor('right-one');
  const { exitCode, stderr } = await project().run('compliance', '--queue', redis.url.replace('right', 'wrong'));
  expect(exitCode).toBe(2);
  expect(stderr).toContain('refused the login');
  expect(stderr).not.toContain('wrong-one');
});
