import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bet } from '../../src/stats/bet.js';
import { chanceOfAtLeast, logLikelihood } from '../../src/stats/binomial.js';
import { isRealDrop } from '../../src/stats/drop.js';
import { gapPValue, gapScore, showsGap } from '../../src/stats/gap.js';
import { chanceThat, countOf, steps, stoppingChances } from './exact.js';

const counts = fc
  .record({ passed: fc.nat(25), failed: fc.nat(25) })
  .filter(({ passed, failed }) => passed + failed > 0);

test('the score uses the likeliest rates that differ by the gap', () => {
  const property = fc.property(counts, counts, fc.constantFrom(-0.35, -0.2, 0, 0.1), (a, b, gap) => {
    const [sizeA, sizeB] = [a.passed + a.failed, b.passed + b.failed];
    const excess = a.passed / sizeA - b.passed / sizeB - gap;
    fc.pre(Math.abs(excess) > 1e-9);
    const fit = (rate) => logLikelihood(a, rate) + logLikelihood(b, Math.min(1, Math.max(0, rate - gap)));
    const rate = steps(Math.max(0, gap), Math.min(1, 1 + gap), 20_000).reduce((best, one) =>
      fit(one) > fit(best) ? one : best,
    );
    const error = Math.sqrt((rate * (1 - rate)) / sizeA + ((rate - gap) * (1 - rate + gap)) / sizeB);
    expect(gapScore(a, b, gap)).toBeCloseTo(excess / error, 1);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the p-value of the most extreme result has a closed form', () => {
  expect(gapPValue(countOf(5, 5), countOf(0, 5))).toBeCloseTo(0.5 ** 10, 8);
  expect(gapPValue(countOf(0, 0), countOf(0, 5))).toBe(1);
});

test('skipping the exact sum changes no answer', () => {
  const count = fc
    .record({ passed: fc.nat(60), failed: fc.nat(60) })
    .filter(({ passed, failed }) => passed + failed > 0);
  const [gaps, risks] = [fc.constantFrom(-0.35, -0.2, 0, 0.1), fc.constantFrom(0.001, 0.006, 0.015, 0.05)];
  const property = fc.property(count, count, gaps, risks, (a, b, gap, risk) => {
    expect(showsGap(a, b, gap, risk)).toBe(gapPValue(a, b, gap) <= risk);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test.each([
  [4, 4, 0],
  [30, 6, 0],
  [12, 12, -0.35],
  [20, 25, 0.1],
])('%d against %d trials at a gap of %d keep the risk', (sizeA, sizeB, gap) => {
  const chancesAt = stoppingChances([[sizeA, sizeB]], (a, b) => showsGap(a, b, gap, 0.05));
  for (const rate of steps(Math.max(0, gap) + 1e-9, Math.min(1, 1 + gap) - 1e-9, 37)) {
    expect(chancesAt(rate, rate - gap).true ?? 0).toBeLessThanOrEqual(0.0502);
  }
});

test.each([
  [{ side: 'above', gap: 0, likely: 0.35 }, 0.5, 0.5],
  [{ side: 'below', gap: 0.35, likely: 0 }, 1, 0.65],
  [{ side: 'above', gap: -0.35, likely: 0 }, 0.3, 0.65],
])('a bet on %j wins at most its risk at %d against %d, over every path', (claim, rateA, rateB) => {
  const outcomes = { wins: rateA * (1 - rateB), losses: (1 - rateA) * rateB };
  outcomes.ties = 1 - outcomes.wins - outcomes.losses;
  const chanceFrom = (looks) => {
    const bet = new Bet({ ...claim, risk: 0.2, reserve: 0 });
    if (looks.some((look) => bet.distance(look) === 0)) return 1;
    if (looks.length > 10) return 0;
    const last = looks.at(-1);
    return Object.entries(outcomes).reduce(
      (sum, [kind, chance]) => sum + (chance && chance * chanceFrom([...looks, { ...last, [kind]: last[kind] + 1 }])),
      0,
    );
  };
  const chance = chanceFrom([{ wins: 0, losses: 0, ties: 0, kind: 'interim' }]);
  expect(chance).toBeGreaterThan(0.03);
  expect(chance).toBeLessThanOrEqual(0.2);
});

test('a drop between runs needs enough trials, and more of them among many checks', () => {
  expect(isRealDrop(countOf(73, 100), countOf(55, 100))).toBe(true);
  expect(isRealDrop(countOf(73, 100), countOf(55, 100), { comparisons: 20 })).toBe(false);
  expect(isRealDrop(countOf(219, 300), countOf(165, 300), { comparisons: 20 })).toBe(true);
  expect(isRealDrop(countOf(11, 15), countOf(6, 11))).toBe(false);
  expect(isRealDrop(countOf(55, 100), countOf(73, 100))).toBe(false);
  expect(isRealDrop(countOf(9, 9), countOf(0, 0))).toBe(false);
});

test('a binomial tail is the sum of its terms', () => {
  const property = fc.property(counts, fc.integer({ min: 0, max: 20 }), (count, twentieths) => {
    const sum = chanceThat(count.passed + count.failed, twentieths / 20, ({ passed }) => passed >= count.passed);
    expect(chanceOfAtLeast(count, twentieths / 20)).toBeCloseTo(sum, 9);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
