import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mostSteps } from '../../src/checks/regex-cost.js';
import { endsWithin } from '../../src/checks/time-limit.js';

test.each([/(a+)+b/, /(?:a|a)*b/, /(a?){30}a{30}/, /(a*)\1b/, /(?<x>a)\k<x>/, new RegExp('[\\q{a|aa}]+b', 'v')])(
  'gives no bound for %s',
  (regex) => expect(mostSteps(regex, 10)).toBe(Infinity),
);

test('grows with the text, and with each repeat and choice', () => {
  expect(mostSteps(/ab/, 9)).toBe(2 * 10);
  expect(mostSteps(/a+b*/, 9)).toBe(4 * 10 ** 3);
  expect(mostSteps(/a|b?/, 9)).toBe(4 * 2 * 10 ** 2);
});

test('a regex with a small bound ends on the longest text within it', () => {
  const pieces = ['a', 'a*', 'a+', 'a?', '.*?', 'a{1,99}', '(?:a|a)', '(a+)+', '(a|a)*', '(?=a*)', '(?<=a*)', '[a-z]*'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }), (parts) => {
      const regex = new RegExp(`${parts.join('')}!`);
      let length = 0;
      while (mostSteps(regex, 2 * length + 1) <= 1e7) length = 2 * length + 1;
      expect(endsWithin(10_000, () => regex.test('a'.repeat(length)))).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});
