import { expect, test } from 'vitest';
import { trialsCsv } from '../../../src/report/trials/rows.js';
import { storeRun } from '../../report/runs.js';
import { reportOfRun } from '../../support/modes.js';
import { tempFolder } from '../../support/repo.js';

const falling = ({ depth }) => (depth > 5000 ? 0.2 : 1);

function decay(check, { design, ...script } = {}) {
  const { summary, view, run } = reportOfRun(
    storeRun(tempFolder(), {
      checks: [{ id: 'it', rule: 'Run `make lint`.', ...check }],
      design: { kind: 'decay', depths: [0, 5000, 50_000], runs: 40, padding: { mode: 'work' }, ...design },
      ...script,
    }),
  );
  return { summary, view, run, result: summary.results[0], finding: view.findings[0] };
}

test.each([
  [{ present: falling, define: { quantifier: 'must_not' } }, 'enforce', /100% to 20% after 50k.*Deny `x`/, 'broken'],
  [{ present: falling }, 'decays', /\(--mode work\).*new conversation by 5k.*Add `x` to a pre-commit hook/, 'broken'],
  [{ present: 0.95 }, 'holds', /^No large drop found up to 50k.*Not tried: a compaction.*Leave it alone/, 'followed'],
  [{ present: 0.8 }, 'find-cause', /^No large drop.* But it is medium: followed 80% of the time/, 'broken'],
  [{ present: 0.57 }, 'find-cause', /^No large drop.* But it is low: followed 5[78]% of the time/, 'broken'],
  [{ present: 0.1 }, 'fails-unpadded', /already fails/, 'broken'],
])('%j: %s', (check, code, text, state) => {
  const { result, finding } = decay(check);
  expect(result.advice).toEqual({ code, text: expect.stringMatching(text) });
  expect(finding.state).toBe(state);
});

test.each([
  ['work', 'in a long context of 50k tokens (--mode work). Not tried: a compaction, earlier edits.'],
  ['prompt', 'in a long context of 50k tokens (--mode prompt). Not tried: earlier tool calls, a compaction.'],
  ['compact', 'after a compaction of 50k tokens (--mode compact). Not tried: a long context before its compaction'],
])('the answer names --mode %s, and what was not tried', (mode, text) => {
  expect(decay({ present: 1 }, { design: { padding: { mode } } }).view.answer).toContain(`0 of 1 rule decays ${text}`);
});

test.each([
  ['holds, though its deepest trials alone are under 90%', [0.95, 0.95, 0.875], 40, false, 'followed'],
  ['holds, though only its deepest trials reach 90%', [0.8, 0.8, 0.9], 40, false, 'broken'],
  ['decays, though all its trials together reach 90%', [1, 1, 0.75], 40, true, 'broken'],
  ['has no verdict, and was broken only in shorter contexts', [0.67, 0.67, 1], 3, null, 'broken'],
  ['has no verdict, and was broken only at depth', [1, 1, 0.75], 4, null, 'broken'],
  ['has no verdict, and was never broken', [1, 1, 1], 3, null, 'followed'],
])('the state of a rule that %s', (_, rates, runs, decays, state) => {
  const present = ({ depth }) => rates[[0, 5000, 50_000].indexOf(depth)];
  const { result, finding } = decay({ present }, { design: { runs } });
  expect([result.decays, finding.state]).toEqual([decays, state]);
});

test('an overflow is not decay', () => {
  const trial = ({ depth }) => (depth > 5000 ? { ending: { kind: 'outage', cause: 'overflow', detail: '' } } : {});
  const { result, view } = decay({ present: ({ depth }) => (depth > 5000 ? 'outage' : 1) }, { trial });
  expect(result.advice.text).toMatch(/overflowed at 50k/);
  expect(view.answer).toContain('of 5k tokens');
});

test('no part of a report takes trials that the CLI compacted for a plain depth', () => {
  const trial = ({ depth }) => (depth > 5000 ? { compacted: true } : {});
  const { result, finding, view, run } = decay({ present: 1 }, { trial });
  expect(result).toMatchObject({ holdsTo: 5000, depths: [{ compacted: 0 }, { compacted: 0 }, { compacted: 40 }] });
  expect(result.advice.text).toMatch(/up to 5k.*compacted 40 of 40 trials at 50k.*--mode compact/);
  expect(view.answer).toContain('of 5k tokens');
  expect(view.notes.join()).toContain('claude compacted 40 trials of its own accord, at 50k tokens');
  expect(finding.cells[0].text).toMatch(/at 5k tokens$/);
  expect(view.csv.rows.at(-1)).toMatchObject({ depth: 50_000, rate: null, compacted: 40 });
  expect(trialsCsv(run).match(/,true\r?$/gm)).toHaveLength(40);
});

test('a rate after a summary is never worded as one at that depth', () => {
  const { finding, view } = decay({ present: falling }, { design: { padding: { mode: 'compact' } } });
  expect(finding.cells[0].text).toMatch(/after compacting 50k tokens$/);
  expect(view.curve.unit).toBe('tokens before the compaction');
});

test('decay is summed up by rule type, without rules that fail from the start', () => {
  const typed = (id, type, present) => ({ id, present, define: { type } });
  const checks = [
    typed('a', 'command', 1),
    typed('b', 'style', falling),
    typed('c', 'style', 1),
    typed('d', 'style', 0.1),
  ];
  expect(decay({}, { checks }).summary.byType).toEqual([
    { agent: 'claude', type: 'style', checks: 3, decaying: 1, meanDrop: 0.4 },
    { agent: 'claude', type: 'command', checks: 1, decaying: 0, meanDrop: 0 },
  ]);
});
