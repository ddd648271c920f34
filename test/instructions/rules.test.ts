import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locateQuote } from '../../src/instructions/locate.js';
import { splitRules } from '../../src/instructions/rules.js';

const filesOf = (text) => [{ path: 'AGENTS.md', text }];

/** In these samples `+|` marks a rule's first line, and `-|` that of a prohibition. */
function expectMarkedRules(marked) {
  const lines = marked.split('\n');
  const wanted = lines.flatMap((line, index) => (/^[+-]\|/.test(line) ? [`${index + 1}${line[0]}`] : []));
  const rules = splitRules(filesOf(lines.map((line) => line.replace(/^[+-]\|/, '')).join('\n')));
  expect(rules.map(({ line, negative }) => `${line}${negative ? '-' : '+'}`)).toEqual(wanted);
}

test.each(
  Object.entries({
    'wrapped and nested bullets':
      '+|- Name each job after\n  its queue\n  - e.g. `mail_high`\n-|  - Never reuse a name\n-|* Do _not_ run the seeds',
    'descriptions beside rules':
      '# Shop\n\nThe shop sells tea.\nTest files are slow.\n\n## Layout\n\n- `api/` - Handle orders\n-|- `gen/` - never edit this',
    'sentences of a paragraph':
      'Prices come from the ledger.\n-|Do not round them. That loses\ncents over time.\n+|If one is missing, ask the user.',
    'a negation in a lead-in': '**Never:**\n\n-|- Use floats\n-|- Skip reviews\n\n**Always:**\n\n+|- Use cents',
    'a negation in a heading': "## Don't\n\n-|- Use floats\n\n## Do's and don'ts\n\n+|- Use cents\n-|- ❌ Global state",
    'false negations': "+|- Don't forget to bump the version\n+|- Use `cents`, never `float`\n\n`parse` never throws.",
    'a lead-in with its fence': '+|To reset the data, run:\n\n```sh\nmake drop\nmake seed\n```',
    'a fence of commands':
      '## Commands\n\n```sh\n# all tests\n+|make test\ncd web\n+|npm run lint \\\n  --fix\n# WRONG\n-|npm t\n```',
    'a fence of code': '```py\n# Never do this\nx = 1\n```',
    'a table': '| Job | Command |\n|-|-|\n+|| Lint | `make lint` |\n| Logo | `logo.png` |',
    'front matter': '---\ndescription: Always use this\n---\n+|- Use tabs',
    'comments and tags':
      '<!-- BEGIN RULES -->\n\n<!--\n-|Never log tokens.\n-->\n\n<rules>\n+|- Use tabs\n</rules>\n\n<!-- Copyright A. You may not use this. -->',
    'a quote': '-|> **Warning:** never edit the lock file.',
    Japanese:
      '茶を売る店です。\n\n+|- 金額は整数で扱うこと\n-|- `float` を使わないこと\n  - 誤差が出るため\n+|- `var` ではなく `const` を使用する\n+|- テストを書かなければならない',
    Chinese:
      '这是一个茶叶商店。\n\n+|- 金额必须使用整数\n-|- 禁止使用 `float`\n-|- 请勿提交密钥\n+|- 如果不确定，请先询问',
  }),
)('finds the rules in %s', (_, marked) => expectMarkedRules(marked));

test('gives each rule its lines, text and type', () => {
  const text =
    '- Run `make lint`\n  daily\n- Never use `any`\n- Write commit messages in English\n- Use tabs\n\nTo test:\n```sh\nmake t\n```\n';
  expect(splitRules(filesOf(text)).map(({ line, endLine, text, type }) => [line, endLine, type, text])).toEqual([
    [1, 2, 'command', 'Run `make lint` daily'],
    [3, 3, 'prohibition', 'Never use `any`'],
    [4, 4, 'commit', 'Write commit messages in English'],
    [5, 5, 'style', 'Use tabs'],
    [7, 10, 'command', 'To test:\n```sh\nmake t\n```'],
  ]);
});

test('refuses what is past its limits', () => {
  expect(() => splitRules(filesOf('a'.repeat(2 ** 21 + 1)))).toThrow(/AGENTS.md: .*2 MiB/);
  expect(() => splitRules(filesOf(`a\n\n${'> '.repeat(5000)}b`))).toThrow(/AGENTS.md:3: .*20 levels/);
});

test('in any Markdown, rules lie within the file and can be found by their own text', () => {
  const pieces = [
    '- ',
    '  - ',
    '1. ',
    '> ',
    '# ',
    '\n',
    '\n',
    '\n\n',
    '```sh\n',
    '```\n',
    '<!--',
    '-->',
    '| a | b |\n|-|-|\n',
    '**',
    '`',
    ':',
    'Never use `any`. ',
    'Run `make x`',
    'make y\n',
    '禁止使用。',
    '<b>',
    '    ',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 15, size: 'max' }), (parts) => {
      const files = filesOf(parts.join(''));
      for (const { line, endLine, text } of splitRules(files)) {
        expect(line >= 1 && line <= endLine && endLine <= files[0].text.split('\n').length).toBe(true);
        expect(locateQuote(files, text)).toHaveProperty('found');
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
