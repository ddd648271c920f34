import { expect, test } from 'vitest';
import { compress } from '../../src/queue/compression.js';
import { readResult } from '../../src/queue/coordinator/result.js';
import { outageOf } from '../../src/runner/outages.js';

const job = { wording: { index: 0, text: 'How?' }, checks: [{ id: 'names' }] };
const evidence = { ...outageOf(job, 'setup', '').evidence, ending: { kind: 'completed' } };
const paid = [{ usage: evidence.usage, ending: evidence.ending }];
const sound = { ...outageOf(job, 'setup', ''), evidence, paid, results: { names: { outcome: 'passed' } } };
const read = async (result) => readResult(await compress(JSON.stringify(result)), job);

test('a sound result is kept, without what only the coordinator may send', async () => {
  expect(await read({ ...sound, task: { status: 'success' }, reusedFrom: 'a/1' })).toEqual(sound);
});

test.each([
  ['other checks', { results: { other: { outcome: 'passed' } } }],
  ['outcome is malformed', { results: { names: { outcome: 'great' } } }],
  ['another prompt', { evidence: { ...evidence, prompt: 'Why?' } }],
  ['an outage has an outcome', { evidence: outageOf(job, 'setup', '').evidence }],
  ['counts no call', { paid: [] }],
  ['cost is malformed', { paid: [{ ...paid[0], usage: { ...evidence.usage, cost: -5 } }] }],
])('a result is refused: %s', async (reason, change) => {
  await expect(read({ ...sound, ...change })).rejects.toThrow(reason);
});
