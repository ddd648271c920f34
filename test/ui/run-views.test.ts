import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { renderBlocks } from '../../src/ui/layout/render.js';
import { liveBlocks } from '../../src/ui/run/live.js';
import { milestoneBlocks } from '../../src/ui/run/milestones.js';
import { planBlocks } from '../../src/ui/run/plan.js';
import { progressText } from '../../src/ui/run/progress.js';
import { resultBlocks } from '../../src/ui/run/result.js';
import { agentNamed, storeRun } from '../report/runs.js';
import { hostileSamples, samples } from '../report/samples.js';
import { tempFolder } from '../support/repo.js';
import { estimate, progress } from './figures.js';
import { viewOf } from '../support/modes.js';

const shown = (blocks, more) => renderBlocks(blocks, { width: 80, colour: false, ...more }).join('\n');
const live = (run, height = 21) =>
  `${shown(liveBlocks(viewOf(run), height), { clip: true })}\n${progressText(progress, run)}`;
const stored = (script) => storeRun(tempFolder(), script);

test.each([...Object.entries(samples), ...Object.entries(hostileSamples)])(
  'every view of %s fits 80 columns',
  (_, script) => {
    const run = stored(script);
    const views = [
      planBlocks(run.plan, estimate),
      milestoneBlocks('first-look', run),
      milestoneBlocks('first-rounds', run),
      resultBlocks(viewOf(run)),
    ];
    for (const view of [...views.map((blocks) => shown(blocks)), live(run)]) {
      expect(Math.max(...view.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
      expect(view).not.toMatch(/undefined|NaN|\[object|(?!\n)\p{Cc}/u);
      expect(/simulated/.test(view)).toBe(run.plan.agents[0].simulated);
    }
  },
);

describe('the result', () => {
  test('goes worst first, with both rates, the rule, an excerpt and advice', () => {
    const result = shown(resultBlocks(viewOf(stored(samples.compliance))));
    expect(result.match(/^[✗▼◆✓] [\w ]+/gm)).toEqual(['✗ Broken', '✓ Followed']);
    expect(result).toMatch(
      /\(AGENTS\.md:15\)\n +service-layer +20% 6\/30 +\[\d+–\d+%\] +\d+% \d+\/\d+ +\[\d+–\d+%\]\n/,
    );
    expect(result).toContain('src/routes/orders.ts:22: const order');
    expect(result).toContain('enforce it with a linter');
    expect(result).toMatch(/of all 30 trials: 3 met an outage/);
  });

  test('of decay has a rate and an interval at each depth', () => {
    const result = shown(resultBlocks(viewOf(stored(samples.decay))));
    expect(result).toMatch(/adds-test +0 +█{12} +100% .*\]\n +5k .*\]\n +10k .*\]\n +20k .*\]\n +50k +█+░+ .*\]/);
  });
});

test('the plan gives ranges, the padding, and what dollars mean on a subscription', () => {
  const { plan } = stored({ ...samples.decay, agents: [agentNamed('claude', { billing: 'subscription' })], limit: 0 });
  const text = shown(planBlocks(plan, estimate));
  expect(text).toContain('40 to 1,200, of which 0 to 30 by judges');
  expect(text).toContain('1.2M to 9M, of which 500k to 2M padding');
  expect(text).toContain('$4.00 to $60.00 (API-equivalent)');
  expect(text).toContain('Note: The budget stops it at $20.');
});

test('the milestones show what each check saw, and then only violations', () => {
  const checks = [
    { id: 'kept', present: 1, hidden: 0 },
    { id: 'broken', present: 0 },
    { id: 'idle', present: 'notExercised', reason: 'no commit' },
  ];
  const run = stored({ checks, design: { runs: 5 } });
  expect(shown(milestoneBlocks('first-look', run))).toMatch(
    /kept +✓ passed\n +broken +✗ failed +src\/a\.ts:3: let a: any\n +idle +- not exercised +no commit/,
  );
  expect(shown(milestoneBlocks('first-rounds', run)).split('\n').slice(1)).toEqual([
    '  broken  ✗ 5 of 5  src/a.ts:3: let a: any',
    '',
  ]);
});

describe('the live view', () => {
  test('shows the worst checks that fit the height, and counts the others', () => {
    const checks = Array.from({ length: 60 }, (_, index) => ({ id: `check-${index}`, present: index === 55 ? 0 : 1 }));
    const lines = live(stored({ checks, design: { runs: 1 } }), 9).split('\n');
    expect(lines).toHaveLength(10);
    expect(lines.slice(-3)).toEqual([
      expect.stringContaining('check-55'),
      '  and 53 more',
      expect.stringMatching(/12 of 48 trials, 14 calls, \$1\.20, ~5m 10s left$/),
    ]);
  });

  test('shows the race between rewrites', () => {
    expect(live(stored({ ...samples.improve, limit: 6 }))).toMatch(/rewrite-2 +\d+% /);
  });

  test('draws a curve for each check under decay', () => {
    expect(live(stored(samples.decay))).toMatch(/adds-test +██[▁-█]{6}[▁-▄]{2} +100% /);
    expect(live(stored({ ...samples.decay, limit: 0 }))).toMatch(/adds-test +·{10} /);
  });
});
