import { expect, test } from 'vitest';
import { withThresholds } from '../../src/github/thresholds.js';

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
  expect(withThresholds(before, new Map([['a', 0]]))).toBe(after);
  const lowered = after.replace(NOTE, 'min_compliance: 0 # lowered until it is mended').replace(': 0', ': 0.4');
  expect(withThresholds(before, new Map([['a', 0.4]]))).toBe(lowered);
});
