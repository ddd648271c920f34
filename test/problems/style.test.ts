import { expect, test } from 'vitest';
import { emptyFiles, problemsIn } from './support.js';

const CODE = emptyFiles('cart.ts cart.py cart.rs cart.c');
const against = (rule, file, config) => problemsIn({ ...CODE, 'AGENTS.md': `- ${rule}\n`, [file]: config });
const TWO_SPACES = 'Indent TypeScript with two spaces.';

test.each([
  [TWO_SPACES, '.prettierrc', '\uFEFF{ "tabWidth": 4 }\r\n', 'an indent of 4 spaces'],
  [TWO_SPACES, 'prettier.config.js', 'export default { useTabs: true };', 'tabs'],
  [TWO_SPACES, '.editorconfig', '[*.ts]\r\nindent_size = 4\r\n', 'an indent of 4 spaces'],
  ['No semicolons in TypeScript.', 'package.json', '{ "prettier": {} }', 'semicolons'],
  ['Use single quotes in TypeScript.', 'biome.json', '{}', 'double quotes'],
  ['Python line length is 100.', 'pyproject.toml', '[tool.black]\n', 'lines of up to 88 characters'],
  ['Use double quotes in Python.', 'ruff.toml', '[format]\nquote-style = "single"\n', 'single quotes'],
  ['Indent Rust with 4 spaces.', 'rustfmt.toml', 'hard_tabs = true\n', 'tabs'],
  ['Indent C with 2 spaces.', '.clang-format', 'IndentWidth: 8\n', 'an indent of 8 spaces'],
])('%j is contradicted by %s', async (rule, file, config, actual) => {
  expect(await against(rule, file, config)).toMatchObject([
    { kind: 'style', line: 1, text: expect.stringContaining(`, but ${file} sets ${actual}.`) },
  ]);
});

test.each([
  [TWO_SPACES, '.prettierrc', '{ "tabWidth": 4, "overrides": [{ "files": "*.ts", "options": { "tabWidth": 2 } }] }'],
  [TWO_SPACES, '.editorconfig', '[*.py]\nindent_size = 4\n'],
  [TWO_SPACES, 'prettier.config.js', 'export default { ...base, tabWidth: 4 };'],
  ['Keep Python lines under 100 characters.', 'ruff.toml', 'line-length = 88\n'],
  ['Wrap Python comments at a line length of 72.', 'ruff.toml', 'line-length = 88\n'],
])('%j stands beside %s with %j', async (rule, file, config) => {
  expect(await against(rule, file, config)).toEqual([]);
});

test.each([
  [TWO_SPACES, '.prettierrc', '{ "tabWidth": 4'],
  [TWO_SPACES, '.prettierrc', '{ "tabWidth": null }'],
  [TWO_SPACES, '.prettierrc', '{ "tabWidth": "2" }'],
  ['Python line length is 100.', 'ruff.toml', 'line-length = ""\n'],
])('%j is not judged by a malformed %s: %j', async (rule, file, config) => {
  expect(await against(rule, file, config)).toEqual([]);
});
