import { expect, test } from 'vitest';
import { OBEDIENT, project } from '../support/project.js';

const threeCases = ['a', 'b', 'c'].map((id) => ({ id, prompt: `${id}?`, check: 'npm test' }));

test('--max-calls is a hard stop at which every case has had its share', async () => {
  const { run, calls } = project({ cases: threeCases });
  const { exitCode, summary, stderr } = await run('compliance', '--max-calls', '9', '--concurrency', '8');
  expect([exitCode, summary.stopped, summary.calls, calls()]).toEqual([0, 'budget', 9, 9]);
  expect(summary.results.map(({ present, hidden }) => [present.assigned, hidden.assigned])).toEqual(
    Array(3).fill([2, 1]),
  );
  const suggested = Number(/compliance --resume --max-calls (\d+)/.exec(stderr)[1]);
  const { estimate } = (await run('compliance', '--resume', '--dry-run')).summary;
  expect(suggested).toBe(9 + estimate.calls[1]);
});

test.each([
  ['0.01', '0.05', 5],
  ['0.4', '1', 2],
  ['3', '7', 2],
])('at $%s a call, --budget %s buys %i calls, also with many at a time', async (price, budget, bought) => {
  const { run, calls } = project({ agent: `cost ${price}; ${OBEDIENT}` });
  const { summary } = await run('compliance', '--runs', '20', '--budget', budget, '--concurrency', '8');
  expect([summary.stopped, calls()]).toEqual(['budget', bought]);
});

test('a cheap question does not make room for four dear cases', async () => {
  const cases = ['question', 'a', 'b', 'c', 'd'].map((id) => ({ id, prompt: id, check: 'npm test' }));
  const { run } = project({ agent: `if [ $prompt = question ]; then cost 0.02; else cost 3; fi; ${OBEDIENT}`, cases });
  expect((await run('compliance', '--budget', '1')).summary).toMatchObject({ stopped: 'budget', cost: 3.02 });
});

test.each([
  ['gpt-5', 8],
  ['not-listed', 1],
])('the tokens of %s are charged at its list price, or else the dearest', async (model, bought) => {
  const agent = `echo '{"model":"${model}","usage":{"input":100000,"output":0}}' >>"$AGENTS_BENCH_EVENTS"`;
  const { summary } = await project({ agent }).run('compliance', '--runs', '20', '--budget', '1');
  expect([summary.stopped, summary.calls]).toEqual(['budget', bought]);
});

test('the default budget holds for the first calls too', async () => {
  const { run, calls } = project({ agent: `cost 5; ${OBEDIENT}` });
  const { summary } = await run('compliance', '--runs', '20', '--concurrency', '8');
  expect([summary.stopped, summary.cost, calls()]).toEqual(['budget', 20, 4]);
});

test('a limit that is just enough is no stop', async () => {
  expect((await project().run('compliance', '--runs', '2', '--max-calls', '4')).summary.stopped).toBeNull();
});

test('an agent that reports no cost is charged an assumed price against a budget, and the plan says so', async () => {
  const { run, calls } = project();
  const { summary, stderr } = await run('compliance', '--runs', '20', '--budget', '1');
  expect([summary.stopped, calls()]).toEqual(['budget', 3]);
  expect(stderr).toContain('$0.30 a call');
});
