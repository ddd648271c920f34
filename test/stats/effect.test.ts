import { expect, test } from 'vitest';
import { claimsAt } from '../../src/stats/effect.js';
import { stoppingChances } from './exact.js';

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
