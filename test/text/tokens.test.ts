import { get_encoding } from 'tiktoken';
import { expect, test } from 'vitest';
import { estimateTokens, loadTokenCounter } from '../../src/text/tokens.js';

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

test.each([
  'Run the tests before you finish.',
  'Never import `prisma` in `src/routes/**`: call a function of the service layer instead.',
  'Start every commit subject with feat:, fix: or chore:, and keep it under 72 characters.',
  '提交之前必须运行所有测试，不要修改生成的文件。',
  'コミットする前に必ずテストを実行してください。',
])('the estimate is off by less than half: %s', async (rule) => {
  const count = (await loadTokenCounter())(rule);
  expect(Math.abs(estimateTokens(rule) - count)).toBeLessThan(count / 2);
});
