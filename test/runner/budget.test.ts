import { setImmediate as nextTick } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from '../../src/runner/budget.js';
import { outageOf } from '../../src/runner/outages.js';
import { runTrials } from '../../src/runner/pool.js';
import { priceOf } from '../../src/runner/prices.js';
import { agentNamed } from '../report/runs.js';
import { createRun } from '../support/create-run.js';
import { tempFolder } from '../support/repo.js';
import { modeOf } from '../support/modes.js';

const completed = { kind: 'completed' };
const paidCall = (cost) => ({ usage: { input: null, cached: null, output: null, cost }, ending: completed });

/** The real pool and ledger, with an executor whose calls cost `priceFor` and take `ticksFor` ticks of the event loop. */
async function playRun({ cases, runs, priceFor, ticksFor = () => 1, concurrency, budget }) {
  const checkOf = (id, isJudged) => ({
    id,
    in: 'answer',
    quantifier: 'must',
    matcher: isJudged ? { judge: '?' } : 'x',
  });
  const ledger = createRun(tempFolder(), {
    ...{ format: 1, createdAt: new Date().toISOString(), tasks: [], delivery: {}, snapshots: {} },
    design: { kind: 'compliance', runs, maxRuns: runs },
    agents: [agentNamed('mine')],
    cases: cases.map(({ isJudged }, id) => ({ id: `${id}`, prompts: ['?'], checks: [checkOf(`${id}`, isJudged)] })),
  });
  const prices = [];
  let [running, mostAtOnce] = [0, 0];
  const call = async (subject, isJudge) => {
    const number = prices.push(priceFor(Number(subject), prices.length, isJudge)) - 1;
    mostAtOnce = Math.max(mostAtOnce, ++running);
    for (let tick = ticksFor(number); tick > 0; tick--) await nextTick();
    running--;
    return paidCall(prices[number]);
  };
  const perform = async (job, tracker) => {
    const [{ id }] = job.checks;
    tracker.callStarts();
    const paid = [await call(id, false)];
    while (paid.length <= (job.followUps?.length ?? 0)) {
      if (!(await tracker.turnStarts([...paid]))) return { ...outageOf(job, 'budget', ''), paid };
      paid.push(await call(id, false));
    }
    const blank = outageOf(job, 'setup', '');
    let result = { ...blank, evidence: { ...blank.evidence, ...paid[0] }, paid };
    tracker.callEnded(result);
    if (cases[id].isJudged) {
      await tracker.judgeStarts(result);
      result = { ...result, judges: [await call(id, true)] };
      tracker.judgeEnded(result);
    }
    return { ...result, results: { [id]: { outcome: 'passed' } } };
  };
  const jobFor = ({ agent, subject, arm }) => {
    const { checks } = ledger.run.plan.cases[subject];
    const { followUps } = cases[subject];
    return { agent, arm: { name: arm }, prompt: '', wording: { index: 0, text: '' }, checks, followUps };
  };
  const stop = await runTrials({
    method: modeOf(ledger.run.plan.design),
    ...{ ledger, source: { jobFor }, executor: { perform }, local: { agent: () => ({}) }, sharedFolders: [] },
    ...{ limits: { budget }, concurrency, fresh: true, signal: new AbortController().signal, onEvent() {} },
  });
  if (stop) ledger.recordStop(stop);
  ledger.seal();
  const spent = prices.reduce((sum, price) => sum + price, 0);
  return { stop, prices, spent, mostAtOnce, counted: new Budget({}, ledger.run) };
}

test('--budget is passed by one call at most, with prices that differ 100 times, at any concurrency', async () => {
  const cents = (min, max) => fc.integer({ min, max }).map((amount) => amount / 100);
  const followUps = fc.constantFrom(undefined, undefined, ['Yes.', 'Go on.']);
  const world = fc.record({
    cases: fc.array(fc.record({ factor: fc.constantFrom(1, 1, 7, 100, 100), isJudged: fc.boolean(), followUps }), {
      minLength: 1,
      maxLength: 6,
    }),
    cheapest: fc.oneof(cents(1, 10), cents(10, 900)),
    /** Each call costs from 1 to 2 times its case's price, as far as no call is 100 times dearer than another. */
    noise: fc.array(cents(100, 200), { minLength: 1 }),
    ticks: fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 1 }),
    concurrency: fc.integer({ min: 1, max: 32 }),
    budget: fc.oneof(cents(1, 500), cents(500, 100_000)),
  });
  let stops = 0;
  await fc.assert(
    fc.asyncProperty(world, async ({ cases, cheapest, noise, ticks, concurrency, budget }) => {
      const priceFor = (subject, number) =>
        cheapest * Math.min(100, cases[subject].factor * noise[number % noise.length]);
      const ticksFor = (number) => ticks[number % ticks.length];
      const { stop, prices, spent, counted } = await playRun({
        cases,
        runs: 3,
        priceFor,
        ticksFor,
        concurrency,
        budget,
      });
      expect(spent).toBeLessThanOrEqual(budget + Math.max(...prices) + 1e-6);
      expect([counted.calls, counted.charged]).toEqual([prices.length, expect.closeTo(spent, 6)]);
      if (!stop) return;
      stops++;
      // It stops only where one more trial with its judge might not fit.
      const mostCalls = Math.max(...cases.map(({ followUps = [] }) => 2 + followUps.length));
      expect([stop.limit, spent + mostCalls * Math.max(...prices) > budget]).toEqual(['budget', true]);
    }),
    { seed: 15, numRuns: 150 },
  );
  expect(stops).toBeGreaterThan(50);
});

test.each([
  ['a question and jobs', [0.02, 0.3, 0.3, 0.3]],
  ['jobs alone', [0.3, 0.3, 0.3]],
])('the default run of %s makes four calls at a time', async (_, costs) => {
  const cases = costs.map(() => ({}));
  const { stop, mostAtOnce } = await playRun({ cases, runs: 5, priceFor: (subject) => costs[subject], concurrency: 4 });
  expect([stop, mostAtOnce]).toEqual([undefined, 4]);
});

test('what was spent before a run counts against its budget, also where only tokens were reported', () => {
  const plan = { agents: [agentNamed('mine')], preparation: { calls: 6, cost: null, charged: 5 } };
  const kind = { agent: 'mine', subject: 'ask', arm: 'present', depth: 0 };
  expect(new Budget({ budget: 5 }, { plan, records: [] }).reserve([kind])).toBe('budget');
});

const TOKENS = { input: 1_000_000, cached: 400_000, output: 100_000, cost: null, firstInput: 20_000 };

test.each([
  ['gpt-5', 0.6 * 1.25 + 0.4 * 0.125 + 0.1 * 10],
  ['anthropic/claude-sonnet-4-5', 0.6 * 3 + 0.4 * 0.3 + 0.1 * 15],
  ['gemini-2.5-pro', 0.6 * 1.25 + 0.4 * 0.125 + 0.1 * 10],
])('the tokens of %s have its list price for short requests', (model, usd) => {
  expect(priceOf(TOKENS, model)).toBeCloseTo(usd, 6);
});

test('an unknown model is priced as the dearest that an agent could run, and a reported cost stands', () => {
  for (const model of [null, 'not-listed']) {
    expect(priceOf(TOKENS, model)).toBeCloseTo(0.6 * 10 + 0.4 * 1 + 0.1 * 50, 6);
  }
  expect(priceOf({ ...TOKENS, cost: 0.07 }, 'gpt-5')).toBe(0.07);
});
