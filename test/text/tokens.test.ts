import { get_encoding } from 'tiktoken';
import { expect, test } from 'vitest';
import { loadTokenCounter } from '../../src/text/tokens.js';

test('counts long prose as the encoder does in one piece', async () => {
  const prose = 'Run the tests before you finish,\nand never use `any`. '.repeat(300);
  expect((await loadTokenCounter())(prose)).toBe(get_encoding('o200k_base').encode_ordinary(prose).length);
});

test('takes special tokens for text, and copes with one huge word', async () => {
  const count = await loadTokenCounter();
  expect(count('')).toBe(0);
  expect(count('<|endoftext|>')).toBeGreaterThan(1);
  expect(count('a'.repeat(200_000))).toBeGreaterThan(20_000);
});
