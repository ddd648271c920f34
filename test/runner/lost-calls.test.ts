import { expect, test } from 'vitest';
import { Backoff } from '../../src/runner/backoff.js';
import { Budget } from '../../src/runner/budget.js';

const usage = { input: null, cached: null, output: null, cost: null };
const trial = { type: 'trial', agent: 'mine', depth: 0, calls: 1, cost: null, usage, startedAt: '2020-01-01' };
const outage = (cause, slot = 0) => ({ ...trial, slot, ending: { kind: 'outage', cause, detail: '' } });

test.each(['worker', 'harness'])('a call lost to a %s outage takes its share of the budget', (cause) => {
  const plan = { agents: [{ key: 'mine', kind: 'command', reportsCost: true }] };
  const records = [{ ...trial, cost: 1, usage: { ...usage, cost: 1 }, ending: { kind: 'completed' } }, outage(cause)];
  expect(new Budget({ budget: 2.5 }, { plan, records }).reserve([trial])).toBe('budget');
});

test('a large worker that dies neither slows nor stops the run, but a rate limit halves what the workers take', () => {
  const backoff = new Backoff(1000);
  for (let slot = 0; slot < 50; slot++) backoff.observe(outage('worker', slot), 12);
  expect([backoff.concurrency, backoff.isHopeless]).toEqual([1000, false]);
  backoff.observe(outage('rate-limit'), 12);
  expect(backoff.concurrency).toBe(6);
});
