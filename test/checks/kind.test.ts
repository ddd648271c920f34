import { expect, test } from 'vitest';
import { kindsOf } from '../../src/checks/kind.js';
import { checksOf } from './trials.js';

const onReply = { must: 'npm test' };
const onCode = { in: 'code', must_not: 'any' };

test.each([
  [
    [onReply, onReply],
    ['asked', 'asked'],
  ],
  [
    [onReply, onCode],
    ['watched', 'watched'],
  ],
  [[{ ...onReply, when: { must: 'test' } }], ['asked']],
  [[{ ...onReply, when: { any: [{ in: 'files', must: { glob: '*' } }] } }], ['watched']],
  [
    [{ must: { run: 'test -f a' } }, onReply],
    ['watched', 'watched'],
  ],
  [
    [{ must: { not: { judge: 'Rude?' } } }, onReply],
    ['judged', 'asked'],
  ],
  [
    [{ ...onCode, when: { must: { judge: 'Typed?' } } }, onReply],
    ['judged', 'watched'],
  ],
])('the checks %j of one case are %j', (written, kinds) => {
  expect(Object.values(kindsOf([{ checks: checksOf(...written) }]))).toEqual(kinds);
});
