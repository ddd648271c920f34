import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { findMisses } from '../../src/doctor/misses.js';
import { Received } from '../../src/delivery/received.js';
import { splitRules } from '../../src/instructions/rules.js';

const RULE = '- Never use `any` in TypeScript files.';
const OTHER = '- Always write commit subjects in the imperative.';

/** An agent that loads the first of `names` in each folder down to its own, drops comments, and stops at `limit`. */
async function missesOf(texts, { names = ['CLAUDE.md', 'AGENTS.md'], limit = Infinity, cwd = '.' } = {}) {
  const files = Object.entries(texts).map(([path, text]) =>
    typeof text === 'string' ? { path, text } : { path, text: '', ...text },
  );
  const probe = async (arm, folder = '.') => {
    const at = (path) => arm.find((file) => file.path === path);
    const loaded = [...new Set(['.', folder])]
      .flatMap((scope) => names.map((name) => at(posix.join(scope, name))).find(Boolean) ?? [])
      .map((file) => (file.link ? at(posix.join(posix.dirname(file.path), file.link)) : file).text);
    return new Received(
      `Never commit.\n├───AGENTS.md\n${loaded
        .join('\n')
        .replace(/<!--.*?-->/gs, '')
        .slice(0, limit)}`,
    );
  };
  const misses = await findMisses(splitRules(files), { probe, files, cwd });
  return [...misses].map(([{ file, line }, { cause }]) => `${file}:${line} ${cause}`);
}

test.each([
  ['a plain file', { 'AGENTS.md': RULE }],
  ['a copy under another name', { 'AGENTS.md': `1. ${RULE.slice(2)}`, 'CLAUDE.md': RULE.replace(' in ', '\n  in ') }],
  ['a short rule in a copy', { 'AGENTS.md': '- Never push', 'CLAUDE.md': '* Never push' }],
  ['a link', { 'docs/rules.md': RULE, 'CLAUDE.md': { link: 'docs/rules.md' } }],
  ['a nested file', { 'AGENTS.md': RULE, 'api/AGENTS.md': OTHER }],
  ['a nested link', { 'docs/api.md': OTHER, 'api/AGENTS.md': { link: '../docs/api.md' } }],
  ['a pointer', { 'AGENTS.md': RULE, 'CLAUDE.md': 'See [the rules](./AGENTS.md).' }],
  [
    'a chain of pointers',
    { 'CLAUDE.md': 'See AGENTS.md.', 'AGENTS.md': 'See .cursor/rules/.', '.cursor/rules/a.mdc': RULE },
  ],
  ['an import', { 'AGENTS.md': '@docs/a.md', 'docs/a.md': { text: RULE, importedBy: 'AGENTS.md' } }],
  ['Japanese', { 'AGENTS.md': '- テストは必ず `npm test` で実行してください。' }],
])('%s is delivered', async (_, files) => {
  expect(await missesOf(files)).toEqual([]);
});

test.each([
  ['shadowed', { 'AGENTS.md': RULE, 'CLAUDE.md': OTHER }, 'AGENTS.md:1 shadowed'],
  [
    'shadowed by a file with its title',
    { 'AGENTS.md': RULE, 'CLAUDE.md': `# AGENTS.md\n${OTHER}` },
    'AGENTS.md:1 shadowed',
  ],
  ['shadowed by a stale copy', { 'AGENTS.md': `${OTHER}\n${RULE}`, 'CLAUDE.md': OTHER }, 'AGENTS.md:2 shadowed'],
  ['shadowed in a folder', { 'api/AGENTS.md': RULE, 'api/CLAUDE.md': OTHER }, 'api/AGENTS.md:1 shadowed'],
  ['in a file of another agent', { 'AGENTS.md': OTHER, '.cursorrules': RULE }, '.cursorrules:1 unread'],
  [
    'named only by a file that is not read',
    { 'GEMINI.md': 'AGENTS.md\n.cursorrules', '.cursorrules': RULE },
    '.cursorrules:1 unread',
  ],
  ['that is short, and in the request by chance', { '.cursorrules': '- Never commit' }, '.cursorrules:1 unread'],
  ['in a last comment', { 'AGENTS.md': `${OTHER}\n\n<!--\n${RULE}\n-->` }, 'AGENTS.md:4 stripped'],
  ['in a file that is all comment', { 'AGENTS.md': `<!--\n${RULE}\n-->` }, 'AGENTS.md:2 stripped'],
])('a rule %s is not', async (_, files, miss) => {
  expect(await missesOf(files)).toEqual([miss]);
});

test('a rule that the limit cuts in two is cut, and so is a nested file that finds no room', async () => {
  const files = { 'AGENTS.md': `${OTHER}\n${RULE}`, 'api/AGENTS.md': '- Always validate the request body.' };
  expect(await missesOf(files, { limit: OTHER.length + 20 })).toEqual(['AGENTS.md:2 cut', 'api/AGENTS.md:1 cut']);
});

test('a file in UTF-16 is garbled, and one in Latin-1 still arrives', async () => {
  const text = '- Never translate the word café in TypeScript files.';
  const causesIn = async (encoding) => {
    const bytes = Buffer.from(text, encoding);
    const files = [{ path: 'AGENTS.md', text, base64: bytes.toString('base64') }];
    const probe = async () => new Received(bytes.toString());
    return [...(await findMisses(splitRules(files), { probe, files, cwd: '.' })).values()].map(({ cause }) => cause);
  };
  expect(await causesIn('utf16le')).toEqual(['garbled']);
  expect(await causesIn('latin1')).toEqual([]);
});

test('a rule that Markdown joined across numbered lines has arrived', () => {
  const received = new Received('判断版本。\n4. 将它视为下一版本。\n5. 根据下一版本的目的。');
  expect(received.holds('4. 将它视为下一版本。5. 根据下一版本的目的。')).toBe(true);
  expect(received.holds('4. 将它视为下一版本。5. 根据别的目的。')).toBe(false);
});
