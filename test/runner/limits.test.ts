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
  expect(stderr).toContain('compliance --resume --max-calls 18');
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
