import { expect, test } from 'vitest';
import { withExemptions } from '../../src/github/exempt.js';

const NOTE = 'min_compliance: 0 # exempt from the gate until it is mended';

test.each([
  ['- id: a # mine\n  prompt: p\n  check: x\n', `- id: a # mine\n  ${NOTE}\n  prompt: p\n  check: x\n`],
  ['\uFEFFid: a\r\nprompt: p\r\ncheck: x\r\n', `\uFEFFid: a\r\n${NOTE}\r\nprompt: p\r\ncheck: x\r\n`],
  [
    'id: a\nchecks: [{ id: a, must: x }, { id: b, must: y }]',
    'id: a\nchecks: [{ id: a, min_compliance: 0, must: x }, { id: b, must: y }]',
  ],
  [
    'id: c\nchecks:\n  - { id: a, min_compliance: 90%, must: x }',
    'id: c\nchecks:\n  - { id: a, min_compliance: 0, must: x }',
  ],
])('only the threshold changes in %j', (before, after) => {
  expect(withExemptions(before, ['a'])).toBe(after);
});
