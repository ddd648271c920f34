import { expect, test } from 'vitest';
import { locateQuote } from '../../src/instructions/locate.js';

const text = `# Rules

- **Never** use \`any\` in
  [new code](docs/types.md); it hides bugs
- Run \`pnpm test\` when you’re done
- Use \`any\`

> Keep prices
> in cents.

Orders live in the ledger.

- 金額は整数で
  扱うこと
`;
const files = [
  { path: 'CLAUDE.md', text: '', link: 'AGENTS.md' },
  { path: 'AGENTS.md', text },
];

test.each([
  ['Never use any in new code', 3, 4],
  ['- **Never** use `any` in\n  [new code](docs/types.md)', 3, 4],
  ['it hides bugs.', 3, 4],
  ["run pnpm test when you're done", 5, 5],
  ['Use `any`', 6, 6],
  ['Keep prices in cents', 8, 9],
  ['Orders live in the ledger', 11, 11],
  ['整数で扱う', 13, 14],
  ['it hides bugs\n- Run `pnpm test`', 3, 5],
])('finds %j', (quote, line, endLine) => {
  expect(locateQuote(files, quote)).toMatchObject({ found: { file: 'AGENTS.md', line, endLine } });
});

test.each([
  ['Run `npm test` when you are done', 5],
  ['npm test', 5],
  ['Always use `any` in new code', 3],
  ['Keep all prices in whole cents', 8],
])('names the nearest rule to the stale %j', (quote, line) => {
  expect(locateQuote(files, quote)).toMatchObject({ nearest: { line } });
});

test('has no nearest for an empty quote or no files', () => {
  expect(locateQuote(files, '**')).toEqual({ nearest: undefined });
  expect(locateQuote([], 'Use tabs')).toEqual({ nearest: undefined });
});
