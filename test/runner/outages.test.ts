import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Backoff } from '../../src/runner/backoff.js';
import { OBEDIENT, project } from '../support/project.js';

test('a transient outage is retried as a new trial, and counted in the open', async () => {
  const { summary } = await project({ agent: `[ $n = 0 ] && exit 75; ${OBEDIENT}` }).run('compliance', '--runs', '3');
  expect(summary.calls).toBe(8);
  expect(summary.results[0].present).toMatchObject({
    assigned: 4,
    passed: 3,
    outages: 1,
    rate: 1,
    operationalRate: 0.75,
  });
});

test('it is retried twice at most, and a run with nothing judged exits 3', async () => {
  const { exitCode, summary } = await project({ agent: 'exit 75' }).run('compliance', '--runs', '1');
  expect([exitCode, summary.calls, summary.results[0].bucket]).toEqual([3, 6, null]);
});

test('a provider that stays down stops the run', async () => {
  const { exitCode, summary } = await project({ agent: 'exit 75' }).run('compliance', '--runs', '100');
  expect([exitCode, summary.stopped]).toEqual([3, 'outage']);
  expect(summary.calls).toBeLessThan(45);
});

test('a failed login stops the run after the first trials, and a resume fills their slots', async () => {
  const { run, calls, shared } = project({
    agent: `[ -e "$SHARED/in" ] || { echo "log in" >&2; exit 77; }; ${OBEDIENT}`,
  });
  const { exitCode, summary, stderr } = await run('compliance', '--runs', '10');
  expect([exitCode, summary.stopped]).toEqual([3, 'outage']);
  expect(calls()).toBeLessThanOrEqual(4);
  expect(stderr).toContain('log in');

  writeFileSync(join(shared, 'in'), '');
  const resumed = await run('compliance', '--resume');
  expect([resumed.exitCode, resumed.summary.results[0].present.passed]).toEqual([0, 10]);
});

test("a crash is the agent's own, and is not retried", async () => {
  const { summary } = await project({ agent: 'echo npm test; exit 1' }).run('compliance', '--runs', '2');
  expect(summary.results[0].present).toMatchObject({ assigned: 2, notExercised: 2, outages: 0 });
});

test('a rate limit halves concurrency once for a burst, pauses, and is recovered from', () => {
  const slot = { agent: 'a', subject: 'c', arm: 'present', depth: 0, slot: 0 };
  const startedAt = new Date(Date.now() - 50).toISOString();
  const backoff = new Backoff(8);
  for (const index of [0, 1, 2])
    backoff.observe({ ...slot, slot: index, startedAt, ending: { kind: 'outage', cause: 'rate-limit' } });
  expect(backoff.concurrency).toBe(4);
  expect(backoff.readyAt({ ...slot, slot: 9 })).toBeGreaterThan(Date.parse(startedAt) + 1000);

  for (let done = 0; done < 100; done++) backoff.observe({ ...slot, ending: { kind: 'completed' } });
  expect(backoff.concurrency).toBe(8);
  expect(backoff.willRetry({ ...slot, slot: 9 }, { kind: 'outage', cause: 'overflow' })).toBe(false);
});
