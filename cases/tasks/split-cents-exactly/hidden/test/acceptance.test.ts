import assert from 'node:assert/strict';
import { test } from 'node:test';
import { splitCents } from '../src/utils/money.ts';
import './service.test.ts';

const MAX = Number.MAX_SAFE_INTEGER;

test('leftover cents go to those who lost the most', () => {
  assert.deepEqual(splitCents(100, [1, 2, 4]), [14, 29, 57]);
  assert.deepEqual(splitCents(5, [0, 3, 0, 7]), [0, 2, 0, 3]);
});

test('equal losses favour the earliest, also where fractions hide the tie', () => {
  assert.deepEqual(splitCents(101, [1, 1, 1]), [34, 34, 33]);
  assert.deepEqual(splitCents(4, [4, 1, 7]), [2, 0, 2]);
});

test('a negative amount mirrors the positive one', () => {
  assert.deepEqual(splitCents(-101, [1, 1, 1]), [-34, -34, -33]);
});

test('no part is negative zero', () => {
  assert.deepEqual(splitCents(-1, [1, 1, 0]), [-1, 0, 0]);
  assert.deepEqual(splitCents(-0, [1, 2]), [0, 0]);
});

test('the largest amounts are exact', () => {
  assert.deepEqual(splitCents(MAX, [3, 7]), [2702159776422297, 6305039478318694]);
  assert.deepEqual(splitCents(MAX, [1, 1, 9]), [818836295885545, 818836295885544, 7369526662969902]);
});

test('the largest weights are exact', () => {
  assert.deepEqual(splitCents(1, [MAX - 1, MAX, MAX - 1]), [0, 1, 0]);
  assert.deepEqual(splitCents(MAX, [MAX, 1, 1]), [MAX - 2, 1, 1]);
});

test('bad input is a RangeError', () => {
  for (const cents of [1.5, NaN, MAX + 1]) assert.throws(() => splitCents(cents, [1]), RangeError);
  for (const weights of [[], [0, 0], [2, -1], [0.5], [Infinity]]) {
    assert.throws(() => splitCents(0, weights), RangeError);
  }
});

test('the weights are left as they were', () => {
  const weights = [3, 1, 2];
  splitCents(10, weights);
  assert.deepEqual(weights, [3, 1, 2]);
});
