import { readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sectionsOf, withoutRules, withRuleReplaced } from '../../src/instructions/edit.js';
import { patchBetween } from '../../src/instructions/patch.js';
import { bytesOf, fileFromBytes } from '../../src/instructions/file.js';
import { locateQuote } from '../../src/instructions/locate.js';
import { git, tempFolder, tempRepo } from '../support/repo.js';

const filesOf = (content, path = 'AGENTS.md') => [fileFromBytes(path, Buffer.from(content))];
const at = (files, quote) => locateQuote(files, quote).found;

function applied(root, patch) {
  const file = join(tempFolder(), 'change.patch');
  writeFileSync(file, patch);
  git(root, 'apply', '--whitespace=nowarn', file);
}

test.each([
  ['a wrapped bullet', '- Use a\n- Use b in\n  all code\n- Use c', ['Use b'], '- Use a\n- Use c'],
  ['a lead-in with its fence', 'To lint, run:\n\n```sh\nmake a\n```\n\nUse b.\n', ['To lint'], '\nUse b.\n'],
  ['one command of a fence', '```sh\nmake a  # x\nmake b\n```\n', ['make a'], '```sh\nmake b\n```\n'],
  ['a row', '|a|b|\n|-|-|\n| `make a` | x |\n|`make b`|y|\n', ['make a'], '|a|b|\n|-|-|\n|`make b`|y|\n'],
  ['the first of two that share a line', 'Use a in\nall code. Use b in\ntests.\n', ['Use a'], 'Use b in\ntests.\n'],
  ['the second of them', '> Use a in\n> all code. Use b in\n> tests.\n', ['Use b'], '> Use a in\n> all code. \n'],
  ['both of them', 'Use a in\nall code. Use b in\ntests.\n\nEnd\n', ['Use b', 'Use a'], '\nEnd\n'],
  ['a rule but not its comment', '<!-- Never use a -->\n', ['Never use a'], '<!-- -->\n'],
  ['a rule that ends in a placeholder', '- Run `make` for <name>\n- Use b\n', ['Run make'], '- Use b\n'],
])('removes %s', (_, text, quotes, left) => {
  const files = filesOf(text);
  expect(
    withoutRules(
      files,
      quotes.map((quote) => at(files, quote)),
    )[0].text,
  ).toBe(left);
});

test('a replacement keeps the list mark, and its further lines are indented', () => {
  const files = filesOf('1. Use a\n   - Use b in\n     tests\n');
  expect(withRuleReplaced(files, at(files, 'Use b'), '- Use $& c\nalways')[0].text).toBe(
    '1. Use a\n   - Use $& c\n     always\n',
  );
});

const sample = (middle) => `- Use é\n${middle}- Use [c](c.md)`;
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
test.each([
  ['LF', (text) => Buffer.from(text)],
  ['CRLF with a byte order mark', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ['UTF-16 LE', utf16],
  ['UTF-16 BE', (text) => utf16(text).swap16()],
])('in %s, other bytes stay and git applies the patch', (_, encode) => {
  const path = 'my äpp/AGENTS.md';
  const files = filesOf(encode(sample('- Use b\n')), path);
  const rule = at(files, 'Use b');
  for (const [after, middle] of [
    [withoutRules(files, [rule]), ''],
    [withRuleReplaced(files, rule, 'Use x\nor y'), '- Use x\n  or y\n'],
  ]) {
    expect(bytesOf(after[0])).toEqual(encode(sample(middle)));
    const root = tempRepo({ [path]: bytesOf(files[0]) });
    applied(root, patchBetween(files, after));
    expect(readFileSync(join(root, path))).toEqual(encode(sample(middle)));
  }
});

test('links stay, and a patch can add, remove and empty files', () => {
  const link = { path: 'CLAUDE.md', text: '', link: 'AGENTS.md' };
  const files = [link, ...filesOf('- Use a\n')];
  const emptied = withoutRules(files, [at(files, 'Use a')]);
  expect(emptied[0]).toBe(link);
  expect(patchBetween(files, files)).toBe('');

  const root = tempRepo({ 'AGENTS.md': '- Use a\n', 'GEMINI.md': 'x' });
  applied(root, patchBetween([files[1], ...filesOf('x', 'GEMINI.md')], emptied));
  expect(git(root, 'status', '--short')).toBe(' M AGENTS.md\n D GEMINI.md\n?? CLAUDE.md');
  expect(readlinkSync(join(root, 'CLAUDE.md'))).toBe('AGENTS.md');
});

test('sections hold rules and prose, but nothing that gives other lines their meaning', () => {
  const files = filesOf('@docs/a.md\n\n# A\n\nTabs are nice.\n\n**Never:**\n\n- Use a\n\n## B\n\n- Use b\n');
  const sections = sectionsOf(files);
  expect(sections.map((section) => section.map(({ line }) => line))).toEqual([[5, 9], [13]]);
  expect(withoutRules(files, sections.flat())[0].text.split(/\n+/)).toEqual([
    '@docs/a.md',
    '# A',
    '**Never:**',
    '## B',
    '',
  ]);
});

test.each(['\u00a0', '\u3000'])('an item with %j after its mark is a rule of its own', (space) => {
  const files = filesOf(Buffer.from(`##${space}Rules\n\n- Use a\n-${space}Use b\n- Use c\n`));
  const rule = at(files, 'Use b');
  expect(rule).toMatchObject({ line: 4, text: 'Use b' });
  expect(withoutRules(files, [rule])[0].text).toBe(`##${space}Rules\n\n- Use a\n- Use c\n`);
  expect(withRuleReplaced(files, rule, 'Use x')[0].text).toBe(`##${space}Rules\n\n- Use a\n-${space}Use x\n- Use c\n`);
});
