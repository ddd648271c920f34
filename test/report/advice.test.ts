import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { titleOf } from '../../src/report/view/rules.js';
import { tempFolder } from '../support/repo.js';
import { agentNamed, storeRun } from './runs.js';
import { samples } from './samples.js';
import { reportOfRun, summarize } from '../support/modes.js';

function adviceFor(check, { others = [], design = { runs: 150 }, ...script } = {}) {
  const checks = [{ id: 'it', rule: 'Do it.', ...check }, ...others];
  return summarize(storeRun(tempFolder(), { checks, design, ...script })).results[0].advice;
}

const removal = /take the rule out|--prune/;

test.each([
  [{ present: 1, hidden: 0 }, 'leave', /^Leave it alone/],
  [{ present: 0.8, hidden: 0, rule: 'Write clean code.' }, 'make-concrete', /make it concrete.*improve it`\.$/],
  [{ present: 0.8, hidden: 0, rule: 'Run `make lint` where appropriate.' }, 'find-cause', /ablate it`\.$/],
  [{ present: 0.6, hidden: 0, rule: 'Never use pip.' }, 'find-cause', /ablate it`\.$/],
  [{ present: 0.6, hidden: 0 }, 'find-cause', /ablate it/],
  [{ present: 0.4, hidden: 0 }, 'enforce', /CI check\. Keep the rule too.* Add `x` to a pre-commit hook/],
  [{ present: 0.05, hidden: 0.05 }, 'enforce-and-remove', removal],
  [{ present: 0.3, hidden: 1 }, 'harms', /better without/],
  [{ present: 1, hidden: 1 }, 'redundant', /costs about 12 tokens.*--prune/],
  [{ present: 1, hidden: 1, define: { quantifier: 'must_not' } }, 'unprovoked', /no reason to delete/],
  [{ present: 1, hidden: 1, define: { type: 'prohibition' } }, 'redundant', /Keep it: it is a prohibition/],
  [{ present: 'outage', reason: 'overloaded' }, 'outages', /150 of 150 trials met an outage \(overloaded\)/],
  [{ present: 'notExercised', reason: 'no line was added' }, 'not-exercised', /no line was added/],
  [{ present: 1, hidden: 1, define: { expectedWithoutInstructions: false } }, 'redundant', /did in 150 of 150/],
])('%j: %s', (check, code, text) => {
  expect(adviceFor(check)).toMatchObject({ code, text: expect.stringMatching(text) });
});

test('a check that never passed in either arm is doubted first, with an excerpt', () => {
  const { code, text } = adviceFor({ present: 0, hidden: 0, excerpt: { text: 'Use pnpm test', place: 'answer' } });
  expect(code).toBe('never-passed');
  expect(text).toMatch(/^This check never passed, with or without the file.*"Use pnpm test"/);
  expect(text).not.toMatch(removal);
  expect(adviceFor({ present: 0, hidden: 0.05 }).code).not.toBe('never-passed');
});

test('an undelivered rule is never called ignored, though its case ran for another check', () => {
  const delivery = { claude: { proven: true, undelivered: { it: 'it is past the cut at 32 KiB' } } };
  const others = [{ id: 'other', case: 'it', present: 1 }];
  expect(adviceFor({ present: 0 }, { delivery, others })).toEqual({
    code: 'undelivered',
    text: expect.stringMatching(/^Never delivered to claude: it is past the cut/),
  });
});

test('what the sandbox denied is named where trials failed', () => {
  const trial = () => ({ denied: ['network: localhost:5432'] });
  expect(adviceFor({ present: 0.2 }, { trial }).text).toMatch(/120 trials that did not pass.*localhost:5432/);
  expect(adviceFor({ present: 1, hidden: 0 }, { trial }).text).toBe('Leave it alone.');
});

describe('a rule is not offered for removal', () => {
  const idle = { present: 1, hidden: 1 };

  test.each([1, 0.05])('while the agent was only asked about it, at a rate of %d', (rate) => {
    const asked = { present: rate, hidden: rate, define: { in: 'answer' } };
    const watching = (rule) => ({ others: [{ id: 'second', rule, present: rate, hidden: rate }] });
    expect(adviceFor(asked).text).toMatch(/Keep it: the agent was only asked/);
    expect(adviceFor(asked, watching('Do that.')).text).not.toMatch(removal);
    expect(adviceFor(asked, watching('Do it.')).text).toMatch(removal);
  });

  test.each([1, 0.05])('where it is a step of a sequence, at a rate of %d', (rate) => {
    const instructions = [{ path: 'AGENTS.md', text: '1. Do it.\n2. Tag the commit.\n' }];
    const { text } = adviceFor({ present: rate, hidden: rate }, { instructions });
    expect(text).toMatch(/Keep it: it is one step of a sequence\./);
    expect(text).not.toMatch(removal);
  });

  test('while another check shows that it helps', () => {
    const others = [{ id: 'second', rule: 'Do it.', present: 1, hidden: 0 }];
    expect(adviceFor(idle, { others }).text).toMatch(/Keep it: claude may need it for second\.$/);
  });

  test('while another agent needs it', () => {
    const check = { present: 1, hidden: ({ agent }) => Number(agent === 'claude') };
    expect(adviceFor(check, { agents: ['claude', 'codex'].map((key) => agentNamed(key)) }).text).toMatch(
      /codex may need/,
    );
  });

  test('on a drafted check', () => {
    expect(adviceFor(idle, { drafted: true }).text).not.toMatch(removal);
  });

  test('on a provisional verdict or an open effect, and is never to be moved or shortened', () => {
    const rate = fc.constantFrom(0, 0.03, 0.3, 0.5, 0.7, 0.9, 0.97, 1);
    const property = fc.property(rate, rate, fc.integer({ min: 1, max: 60 }), (present, hidden, runs) => {
      const [result] = summarize(
        storeRun(tempFolder(), { checks: [{ id: 'it', present, hidden }], design: { runs } }),
      ).results;
      if (!result.settled || !['none', 'redundant'].includes(result.effect))
        expect(result.advice.text).not.toMatch(removal);
      expect(result.advice.text).not.toMatch(/\b(move|shorten)\b/i);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe('decay', () => {
  const design = { kind: 'decay', depths: [0, 5000, 50_000], runs: 40 };
  const falling = ({ depth }) => (depth > 5000 ? 0.2 : 1);

  test.each([
    [{ present: falling, define: { quantifier: 'must_not' } }, 'enforce', /100% to 20% after 50k.*Deny `x`/],
    [{ present: falling }, 'decays', /new conversation by 5k/],
    [{ present: 1 }, 'holds', /No large drop found up to 50k/],
    [{ present: 0.1 }, 'fails-unpadded', /already fails/],
  ])('%j: %s', (check, code, text) => {
    expect(adviceFor(check, { design })).toEqual({ code, text: expect.stringMatching(text) });
  });

  test.each([
    [
      0.57,
      'find-cause',
      'warn',
      /^No large drop.* But it is low: followed 5[78]% of the time/,
      '; 1 is low from the start.',
    ],
    [0.8, 'find-cause', 'fair', /^No large drop.* But it is medium: followed 80% of the time/, '.'],
    [0.95, 'holds', 'good', /^No large drop.* Leave it alone\.$/, '.'],
  ])('a rule that stays at %d does not decay, and is called what it is', (present, code, tone, text, end) => {
    const { summary, view } = reportOfRun(storeRun(tempFolder(), { checks: [{ id: 'it', present }], design }));
    const [result] = summary.results;
    expect(result).toMatchObject({ decays: false, advice: { code, text: expect.stringMatching(text) } });
    expect(view.findings[0].standing.tone).toBe(tone);
    expect(view.answer).toMatch(/^0 of 1 check decays /);
    expect(view.answer).toContain(`)${end} Not tried`);
  });

  test('an overflow is not decay', () => {
    const trial = ({ depth }) => (depth > 5000 ? { ending: { kind: 'outage', cause: 'overflow', detail: '' } } : {});
    const { text } = adviceFor({ present: ({ depth }) => (depth > 5000 ? 'outage' : 1) }, { design, trial });
    expect(text).toMatch(/overflowed at 50k/);
  });

  test('is summed up by rule type, without rules that fail from the start', () => {
    const typed = (id, type, present) => ({ id, present, define: { type } });
    const checks = [
      typed('a', 'command', 1),
      typed('b', 'style', falling),
      typed('c', 'style', 1),
      typed('d', 'style', 0.1),
    ];
    expect(summarize(storeRun(tempFolder(), { checks, design })).byType).toEqual([
      { agent: 'claude', type: 'style', checks: 3, decaying: 1, meanDrop: 0.4 },
      { agent: 'claude', type: 'command', checks: 1, decaying: 0, meanDrop: 0 },
    ]);
  });
});

test('ablate names the conflicting line', () => {
  const [{ advice }] = summarize(storeRun(tempFolder(), samples.ablate)).results;
  expect(advice).toEqual({ code: 'conflict', text: expect.stringContaining('AGENTS.md:17') });
});

describe('improve', () => {
  const improved = (change) => {
    const { summary, view } = reportOfRun(
      storeRun(tempFolder(), { ...samples.improve, checks: samples.improve.checks.map(change) }),
    );
    return { ...summary, view, advice: summary.results.find(({ check }) => check === 'service-layer').advice };
  };

  test('gives the winner and its wording', () => {
    const { advice, rewrites, view } = improved((check) => check);
    expect(advice.code).toBe('improved');
    expect(titleOf(view.overview.cards[0].rule)).toContain('never import `prisma`');
    expect(rewrites['rewrite-1']).toBe('Handlers stay thin.');
  });

  test('says when no rewrite did better', () => {
    expect(improved((check) => ({ ...check, 'rewrite-2': undefined })).advice.code).toBe('no-gain');
  });

  test('warns off a winner that makes another check worse', () => {
    const { advice, view } = improved((check) => (check.id === 'typescript' ? { ...check, 'rewrite-2': 0 } : check));
    expect(advice).toEqual({ code: 'regressed', text: expect.stringContaining('typescript worse') });
    expect(view.answer).toMatch(/at the cost of other rules/);
  });
});

test.each([
  [{ kind: 'compare', runs: 150 }, 'unchanged'],
  [{ kind: 'check', minCompliance: 0.3, runs: 150 }, 'gate-passed'],
])('good news under %j does not hide a low rate', (design, code) => {
  expect(adviceFor({ present: 0.6 }, { design })).toEqual({ code, text: expect.stringContaining('low: followed 60%') });
  expect(adviceFor({ present: 1 }, { design })).toEqual({ code, text: expect.not.stringContaining('low') });
});
