import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/repo.js';
import { agentNamed, storeRun } from './runs.js';
import { reportOfRun, summarize } from '../support/modes.js';

const summaryOf = (script) => summarize(storeRun(tempFolder(), script));
const good = { id: 'good', present: 1, hidden: 0 };
const bad = { id: 'bad', present: 0.1, hidden: 0 };
const gate = { kind: 'check', minCompliance: 0.8, maxRuns: 300 };

test('has the fields that scripts rely on', () => {
  const run = storeRun(tempFolder(), { checks: [{ ...good, prompts: ['a', 'b'] }], design: { runs: 20 } });
  expect(summarize(run)).toMatchObject({
    format: 1,
    mode: 'compliance',
    run: run.name,
    calls: 40,
    cost: 4,
    stopped: null,
    notes: [],
    results: [
      {
        ...{ agent: 'claude', case: 'good', check: 'good', bucket: 'high', settled: true, effect: 'helps' },
        present: { assigned: 20, passed: 20, rate: 1 },
        hidden: { assigned: 20, failed: 20, rate: 0 },
        wordings: [{ passed: 10 }, { passed: 10 }],
        advice: { code: 'leave', text: 'Leave it alone.' },
      },
    ],
  });
});

test('counts judges and abandoned calls, and not reused trials', () => {
  const trial = ({ arm }) => (arm === 'hidden' ? { calls: 0, cost: null, reusedFrom: 'older/00001' } : { calls: 2 });
  const summary = summaryOf({
    checks: [good],
    design: { runs: 3 },
    trial,
    stop: { reason: 'budget', abandonedCalls: 1 },
  });
  expect(summary).toMatchObject({ calls: 7, reused: 3, cost: 0.3 });
});

test('counts calls that were paid for before the first trial', () => {
  const preparation = { calls: 2, cost: 1 };
  expect(summaryOf({ checks: [good], design: { runs: 1 }, preparation })).toMatchObject({ calls: 4, cost: 1.2 });
});

test('an unreported cost is null, not zero', () => {
  expect(summaryOf({ checks: [good], trial: () => ({ cost: null }) }).cost).toBeNull();
});

describe('stopped', () => {
  test('a run with trials still to come and no stop record was interrupted', () => {
    expect(summaryOf({ checks: [good], limit: 3 }).stopped).toBe('interrupted');
    expect(summaryOf({ checks: [good], limit: 0 }).stopped).toBe('interrupted');
  });

  test('a run that is judged again on too few trials is unmeasured, not interrupted', () => {
    const run = storeRun(tempFolder(), { checks: [good], design: { runs: 3 } });
    const { summary, exitCode } = reportOfRun({ ...run, plan: { ...run.plan, design: gate, derivedFrom: run.name } });
    expect([summary.stopped, exitCode]).toEqual([null, 3]);
  });

  test('a stop record counts only while it is last', () => {
    const run = storeRun(tempFolder(), { checks: [good] });
    const stop = { type: 'stop', reason: 'outage', detail: 'Not logged in', abandonedCalls: 0 };
    expect(summarize({ ...run, records: [stop, ...run.records] }).stopped).toBeNull();
    expect(summarize({ ...run, records: [stop, run.records[0]] }).stopped).toBe('interrupted');
    expect(summarize({ ...run, records: [run.records[0], stop] })).toMatchObject({
      stopped: 'outage',
      notes: [expect.stringContaining('Not logged in.')],
    });
  });
});

test.each([
  ['low compliance with no gate', { checks: [bad] }, 0],
  ['a spent budget', { checks: [bad], limit: 4, stop: { reason: 'budget' } }, 0],
  ['a spent budget before any trial', { checks: [bad], limit: 0, stop: { reason: 'budget' } }, 3],
  ['no judged trial', { checks: [{ id: 'a', present: 'notExercised' }] }, 3],
  ['a fatal outage', { checks: [good], limit: 4, stop: { reason: 'outage' } }, 3],
  ['a gate that passes', { checks: [good], design: gate }, 0],
  ['a gate that fails', { checks: [good, bad], design: gate }, 1],
  ['a gate on compliance', { checks: [bad], design: { minCompliance: 0.8 } }, 1],
  ['five passes of five at 0.8', { checks: [good], design: { ...gate, runs: 5 } }, 3],
  ['a failed gate before an unmeasured one', { checks: [bad, { id: 'a', present: 'outage' }], design: gate }, 1],
  ['a failed gate before an outage', { checks: [bad], design: gate, stop: { reason: 'outage' } }, 1],
  ['an interruption before a failed gate', { checks: [bad], design: gate, stop: { reason: 'interrupted' } }, 130],
  ['only exempt checks', { checks: [{ ...bad, define: { minCompliance: 0 } }], design: gate }, 0],
  [
    'a decay gate',
    {
      checks: [{ id: 'a', present: ({ depth }) => (depth ? 0.1 : 1) }],
      design: { kind: 'decay', depths: [0, 5000], maxDrop: 0.2, maxRuns: 150 },
    },
    1,
  ],
  ['an edit that is worse', { checks: [{ id: 'a', before: 1, after: 0 }], design: { kind: 'compare' } }, 1],
  ['an edit that is better', { checks: [{ id: 'a', before: 0, after: 1 }], design: { kind: 'compare' } }, 0],
  [
    'an edit after which nothing can be judged',
    { checks: [{ id: 'a', before: 1, after: 'notExercised' }], design: { kind: 'compare' } },
    3,
  ],
  ['failed tasks', { tasks: [{ id: 'a', present: 0 }] }, 0],
  ['tasks that all met outages', { tasks: [{ id: 'a', present: 'outage' }] }, 3],
])('exit code: %s', (_, script, code) => {
  expect(reportOfRun(storeRun(tempFolder(), script)).exitCode).toBe(code);
});

test.each([
  [{ agents: [agentNamed('fake', { simulated: true })] }, /^Simulated/],
  [{ environment: { sandbox: 'none' } }, /no sandbox/],
  [{ drafted: true }, /nobody has reviewed/],
  [{ trial: () => ({ reusedFrom: 'older/00001' }) }, /Reused 4 trials from older/],
  [{ delivery: { claude: { proven: false, reason: 'it is a command agent' } } }, /No proof .* claude: it is a command/],
  [{ agents: [agentNamed('claude', { billing: 'subscription' })] }, /API-equivalent/],
  [{ checks: [{ ...good, modelJudged: true }] }, /judged by a model.*good/],
  [
    { trial: () => ({ denied: ['network: localhost:5432'] }) },
    /denied network: localhost:5432 \(4 trials\).*`network`/,
  ],
  [{ stop: { reason: 'budget', detail: 'It was $20' } }, /stopped at its limit.*partial.*\$20/],
  [{ design: gate }, /^The gate is at 80%/],
  [{ derivedFrom: 'older' }, /run older, judged again/],
  [{ warnings: ['A quote is stale.'] }, /stale/],
])('notes: %j', (script, note) => {
  expect(summaryOf({ checks: [good], design: { runs: 2 }, ...script }).notes).toEqual([expect.stringMatching(note)]);
});

test('ids that are also names of built-in properties are ids like any other', () => {
  const { results } = summaryOf({ checks: [{ ...good, id: 'constructor' }], agents: [agentNamed('toString')] });
  expect(results[0]).toMatchObject({ rule: undefined, advice: { code: 'leave' } });
});

test.each([
  [{ checks: [good] }, 'Yes, where it was tested: 1 of 1 check is followed and none is broken.'],
  [{ checks: [good], design: { runs: 7 } }, 'Yes, so far: 1 of 1 check is followed and none is broken.'],
  [
    { checks: [{ ...good, hidden: 1 }] },
    'Not shown: the file was not seen to help. So far, 1 of 1 check is followed and none is broken.',
  ],
  [{ checks: [good, bad] }, 'Partly: 1 of 2 checks is followed and 1 is broken.'],
  [{ checks: [bad] }, 'No: 0 of 1 check is followed and 1 is broken.'],
  [{ checks: [{ id: 'a', present: 'outage' }] }, 'Nothing was measured.'],
  [{ checks: [good, bad], design: gate }, '1 of 2 checks fails the gate.'],
  [{ checks: [good], design: { ...gate, runs: 5 } }, 'No verdict from the gate: 1 of 1 check is unmeasured.'],
])('the headline claims no more than was shown: %#', (script, headline) => {
  expect(reportOfRun(storeRun(tempFolder(), script)).view.answer).toBe(headline);
});
