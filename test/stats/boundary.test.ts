import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Boundary } from '../../src/stats/boundary.js';
import { gateMargins, gateTest } from '../../src/stats/gate.js';
import { oneArmChances } from './exact.js';

test('a false claim is made no more often than its risk, whatever the settings and the cap', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const claims = fc.record({
    side: fc.constantFrom('above', 'below'),
    rate: between(0.03, 0.97),
    risk: between(0.0005, 0.1),
    spread: between(0.05, 20),
    from: fc.nat(8),
    reserve: between(0, 0.5),
  });
  const property = fc.property(claims, fc.integer({ min: 1, max: 120 }), (claim, cap) => {
    const boundary = new Boundary(claim);
    const { made = 0 } = oneArmChances(cap, (look) => (boundary.distance(look) === 0 ? 'made' : undefined))(claim.rate);
    expect(made).toBeLessThanOrEqual(claim.risk + 1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

const THRESHOLDS = [0.01, 0.1, 0.25, 0.4, 0.5, 0.63, 0.8, 0.9, 0.95, 0.99, 1];

test.each(THRESHOLDS.flatMap((threshold) => [1, 20, 200].map((checks) => [threshold, checks])))(
  'a gate at %d over %d checks keeps both of its promises',
  (threshold, checks) => {
    const decide = gateTest(threshold, checks);
    const chancesAt = oneArmChances(300, (look) => {
      const { answer } = decide([look]);
      return answer === 'unmeasured' ? undefined : answer;
    });
    const { lower, upper } = gateMargins(threshold);
    expect(chancesAt(lower).pass).toBeLessThanOrEqual(0.05);
    expect(chancesAt(upper).pass ** checks).toBeGreaterThanOrEqual(0.95);
  },
);
