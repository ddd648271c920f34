import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claimsAt, settleDifference } from '../../src/stats/effect.js';
import { countOf, stoppingChances } from './exact.js';

const adaptive = (cap) => [Array.from({ length: cap }, (_, index) => [index + 1, index + 1]), 'last'];
const fixed = (runs) => [[[runs, runs]], 'only'];

// Other checks of a case can keep both arms running, so no other claim is allowed to end a path here.
test.each([
  ...[6, 12, 20, 30, 45, 100].map((cap) => [`a cap of ${cap}`, ...adaptive(cap)]),
  ...[3, 5, 10, 14, 30].map((runs) => [`${runs} fixed runs`, ...fixed(runs)]),
])('false claims about the effect keep within their risk with %s', (_, sizes, ending) => {
  const chanceOfClaim = (wanted) =>
    stoppingChances(sizes, (a, b, isLast) =>
      claimsAt({ a, b, kind: isLast ? ending : 'interim' }).some(wanted) ? 'made' : undefined,
    );
  const [differs, close] = [chanceOfClaim((claim) => claim !== 'close'), chanceOfClaim((claim) => claim === 'close')];
  for (const rate of [0.5, 0.6, 0.7, 0.8, 0.9]) expect(differs(rate, rate).made ?? 0).toBeLessThanOrEqual(0.05);
  for (const rate of [1, 0.97, 0.92, 0.8, 0.6]) expect(close(rate, rate - 0.2).made ?? 0).toBeLessThanOrEqual(0.05);
});

test('passing over old looks asks for the same further trials as working each one out', () => {
  const pairs = fc.array(fc.tuple(fc.boolean(), fc.boolean()), { minLength: 1, maxLength: 40, size: 'max' });
  const property = fc.property(pairs, (results) => {
    const looks = results.map((_, index) => {
      const trials = index + 1;
      const [a, b] = [0, 1].map((arm) => countOf(results.slice(0, trials).filter((pair) => pair[arm]).length, trials));
      return { a, b, trials, unjudged: 0, kind: 'interim' };
    });
    // The newest look is always worked out, so this covers each look once.
    const each = looks.map(({ trials }) => settleDifference(looks.slice(0, trials)).wanted);
    expect(Math.max(looks.length, settleDifference(looks).wanted)).toBe(Math.max(looks.length, ...each));
  });
  fc.assert(property, { seed: 1 });
});
