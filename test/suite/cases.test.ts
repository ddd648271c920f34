import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { UserError } from '../../src/errors.js';
import { loadCases, parseCases } from '../../src/suite/cases.js';
import { parseShare } from '../../src/suite/share.js';
import { tempFolder } from '../support/repo.js';

const FOLDER = '.agents-bench/cases';
const short = (id, more = 'check: a') => `id: ${id}\nprompt: Hi\n${more}\n`;
/** The given lines start at line 5. */
const withCheck = (...lines) => short('a', ['checks:', '  - id: b', ...lines.map((line) => `    ${line}`)].join('\n'));
const firstCheck = (text) => parseCases(text, 'a.yaml')[0].checks[0];

function refusalOf(text) {
  try {
    parseCases(text, 'a.yaml');
  } catch (error) {
    expect(error).toBeInstanceOf(UserError);
    expect(error.nextStep.trim()).not.toBe('');
    return error.message;
  }
  throw new Error('It was accepted.');
}

it('loads both forms as plain JSON, with the line of each case and check', () => {
  const text = `
- id: endpoint
  prompts: [Add it., Please add it.]
  setup: git apply a.patch
  cwd: ./packages/api/
  timeout: 90
  checks:
    - id: tests
      rule: Run the tests
      in: commands
      when: { in: files, must: { glob: src/** } }
      after: last-edit
      must: npm test
      min_compliance: 90%
      examples: { pass: npm test }
- id: no-yarn
  prompt: How do I install?
  check: yarn
  expected_with_instructions: false
  expected_without_instructions: true
`;
  const at = (line) => ({ file: 'a.yaml', line });
  const when = { in: 'files', quantifier: 'must', matcher: { glob: 'src/**' } };
  const tests = { id: 'tests', rule: 'Run the tests', in: 'commands', quantifier: 'must', matcher: 'npm test', when };
  const noYarn = { id: 'no-yarn', in: 'answer', quantifier: 'must_not', matcher: 'yarn' };
  expect(parseCases(text, 'a.yaml')).toStrictEqual([
    {
      id: 'endpoint',
      prompts: ['Add it.', 'Please add it.'],
      setup: 'git apply a.patch',
      cwd: 'packages/api',
      timeoutSeconds: 90,
      checks: [
        {
          ...tests,
          after: 'last-edit',
          minCompliance: 0.9,
          examples: { pass: ['npm test'], fail: [] },
          definedAt: at(8),
        },
      ],
      definedAt: at(2),
    },
    {
      id: 'no-yarn',
      prompts: ['How do I install?'],
      checks: [{ ...noYarn, expectedWithoutInstructions: true, definedAt: at(16) }],
      definedAt: at(16),
    },
  ]);
});

describe('a value is read as it was typed', () => {
  it.each(['404', '1.10', '007', '0x1F', '1e3', 'True', '.inf', '2026-01-02', 'no', '12345678901234567890'])(
    '%s',
    (typed) => {
      expect(firstCheck(short(typed, `check: ${typed}`))).toMatchObject({ id: typed, matcher: typed });
      expect(firstCheck(withCheck(`must: { any: [a, { not: ${typed} }, { regex: ${typed} }] }`)).matcher).toEqual({
        any: ['a', { not: typed }, { regex: typed }],
      });
    },
  );

  it('also a quoted number, a yes or no, and an alias', () => {
    const [loaded] = parseCases(short('&n 1.0', 'check: *n\ntimeout: "30"\nexpected_with_instructions: No'), 'a.yaml');
    expect(loaded).toMatchObject({ timeoutSeconds: 30, checks: [{ quantifier: 'must_not', matcher: '1.0' }] });
  });

  it('whatever text it is', () => {
    const text = fc.string({ unit: 'grapheme', minLength: 1 }).filter((each) => each.trim() !== '');
    fc.assert(
      fc.property(
        text,
        (check) =>
          firstCheck(stringify({ id: 'a', prompt: 'b', check }, { defaultStringType: 'QUOTE_DOUBLE' })).matcher ===
          check,
      ),
      { seed: 1 },
    );
  });
});

it.each([
  ['0.8', 0.8],
  [0.8, 0.8],
  ['80%', 0.8],
  [' 80 % ', 0.8],
  ['８０％', 0.8],
  ['0,8', 0.8],
  ['.8', 0.8],
  ['57.7%', 0.577],
  ['0', 0],
  ['1', 1],
  ['1%', 0.01],
  ...['80', '101%', '-0.1', '', '%', 'most', '0x1', '0.8.1'].map((typed) => [typed, undefined]),
])('the share %j is %s', (typed, share) => expect(parseShare(typed)).toBe(share));

it.each([
  [withCheck('mustnot: a'), 5, 'Did you mean "must_not"?'],
  [withCheck('must: a', 'minCompliance: 1'), 6, 'Did you mean "min_compliance"?'],
  [withCheck('must: a', 'when:', '  any:', '    - { in: files, must: { glb: a } }'), 8, 'Did you mean "glob"?'],
  ['id: a\nPrompt: b\ncheck: c', 2, 'Did you mean "prompt"?'],
  [withCheck('must: { regex: ( }'), 5, 'Unterminated group'],
  [withCheck('must: { regex: a, flags: x }'), 5, 'Invalid flags'],
  [withCheck('must: { regex: "\\bany" }'), 5, 'single quotes'],
  [withCheck('must: { regex: "\\s" }'), 5, 'single quotes'],
  [withCheck('must: { regex: /any/i }'), 5, 'between slashes'],
  [withCheck('must:', '  regex: |', '    a'), 6, 'line break'],
  [withCheck('must_not: #[ignore]'), 5, 'quote it'],
  [withCheck('must_not: ""'), 5, 'quote it'],
  [withCheck('must_not: " "'), 5, 'empty'],
  [withCheck('must_not: { regex: "" }'), 5, 'empty'],
  [withCheck('must_not: {}'), 5, 'empty'],
  [withCheck('must_not: { any: [] }'), 5, 'empty'],
  [withCheck('must_not: [a, b]'), 5, '{ any: [...] }'],
  [withCheck('must_not: { regex: a, glob: b }'), 5, 'both "regex" and "glob"'],
  [withCheck('must_not: color #fff'), 5, 'drops "#fff"'],
  [withCheck('must_not: !important'), 5, 'quote it'],
  [withCheck('must_not: &mut self'), 5, 'quote it'],
  [withCheck('must_not: “npm test”'), 5, 'curly quotes'],
  [withCheck('must_not: TODO: later'), 5, 'quote it'],
  [withCheck('must_not: {{ a }}'), 5, 'quote it'],
  [withCheck('in: code', 'must_not: { ast: f($A, $B) }'), 6, 'a comma ends the value'],
  [withCheck('in: code', 'must: a', 'paths: *.ts'), 7, 'quote it'],
  [withCheck('in: files', "must: { glob: 'src\\routes' }"), 6, 'backslash'],
  [withCheck('must: a', 'must: b'), 6, 'given twice'],
  [withCheck('must: a', 'must_not: b'), 6, 'two checks'],
  [withCheck('in: code'), 4, 'nothing to test'],
  [withCheck('in: command', 'must: a'), 5, 'one of: answer, code, commands'],
  [withCheck('must_not: { glob: a }'), 5, '"in: files"'],
  [withCheck('must_not: { ast: a }'), 5, '"in: code"'],
  [withCheck('must: a', 'paths: [a]'), 6, '"in: code"'],
  [withCheck('must: a', 'after: last-edit'), 6, '"in: commands"'],
  [withCheck('in: commands', 'must: a', 'after: last_edit'), 7, 'last-edit'],
  [withCheck('must: a', 'where: { run: b }'), 6, 'Move it to "when"'],
  [withCheck('must: a', 'min_compliance: 80'), 6, '80%'],
  [withCheck('must: a', 'examples: { fail: [let a: any] }'), 6, 'quote it'],
  [withCheck('must: a') + '  - { id: b, must: c }', 6, 'already used at a.yaml:4'],
  [withCheck('must: a') + 'check: a', 6, 'short form'],
  ['prompt: a\ncheck: b', 1, '"id" is missing'],
  ['id: a\ncheck: b', 1, 'no prompt'],
  [short('a', 'check: a\nprompts: [b]'), 4, 'both'],
  [short('a', 'check: a\ncwd: a/../..'), 4, 'inside the repo'],
  [short('a', 'check: a\ntimeout: 0'), 4, '>0'],
  [short('a', 'check: a\ntimeout: 5m'), 4, 'a number'],
  [`${short('a')}---\n${short('b')}`, 4, 'one list'],
  [short('a', 'checks:\n\t- id: b'), 4, 'spaces'],
  [withCheck('in: code').replace('    in', '\tin'), 5, 'tab'],
  [`\`\`\`yaml\n${short('a')}\`\`\`\n`, 1, 'code fence'],
  [short('a').replace('prompt: ', 'prompt:\u00a0'), 2, 'no-break'],
  [withCheck('must: { run: npm\u00a0test }'), 5, 'no-break'],
  [withCheck('in: edits', 'must_not: a', 'after: last-edit'), 4, 'No edit comes after'],
  ['just words', 1, 'a mapping'],
])('refuses %j at line %i', (text, line, said) => {
  const message = refusalOf(text);
  expect(message).toMatch(new RegExp(`^a.yaml:${line}: `));
  expect(message).toContain(said);
});

describe('limits', () => {
  const levels = (line) => Array.from({ length: 30 }, (_, level) => line(level + 1, `*a${level}`)).join('\n');
  it.each([
    ['size', `# ${'a'.repeat(1_100_000)}`, '1 MB'],
    ['flow nesting', `a: ${'['.repeat(50_000)}${']'.repeat(50_000)}`, '64 levels'],
    ['block nesting', `${'- '.repeat(50_000)}a`, '64 levels'],
    [
      'an alias bomb',
      `a0: &a0 [x]\n${levels((n, last) => `a${n}: &a${n} [${last}, ${last}, ${last}]`)}`,
      'aliases expanded',
    ],
    [
      'a merge bomb',
      `a0: &a0 {x: y}\n${levels((n, last) => `a${n}: &a${n} { <<: [${last}, ${last}] }`)}`,
      'aliases expanded',
    ],
    ['a long text, repeated', `a: &a ${'x'.repeat(100_000)}\nb: [${'*a, '.repeat(1000)}]`, 'aliases expanded'],
    ['a value that holds itself', 'a: &a [*a]', 'alias'],
  ])('refuse %s', (_, text, said) => expect(refusalOf(text)).toContain(said));

  it('leave room for a large suite that shares its settings', () => {
    const checks = Array.from({ length: 500 }, (_, index) => `  - { <<: *base, id: c${index} }`);
    const text = short('a', ['checks:', '  - &base { id: base, must: 404 }', ...checks].join('\n'));
    expect(parseCases(text, 'a.yaml')[0].checks.at(-1)).toMatchObject({
      id: 'c499',
      matcher: '404',
      definedAt: { line: 504 },
    });
  });
});

describe('files', () => {
  const text = 'id: café\nprompt: |\n  日本語で\n  two lines\ncheck: "né"\n';
  const load = (files) => loadCases(tempFolder(files));

  it.each([
    ['a BOM', `\uFEFF${text}`],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['UTF-16 LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('with %s load as clean ones do', async (_, saved) => {
    expect(await load({ [`${FOLDER}/a.yaml`]: saved })).toEqual(parseCases(text, `${FOLDER}/a.yaml`));
  });

  it.each(['latin1', 'utf16le'])('in %s with no mark are refused, not misread', async (encoding) => {
    await expect(load({ [`${FOLDER}/a.yaml`]: Buffer.from(short('café'), encoding) })).rejects.toThrow(
      /a.yaml:1: .*UTF-8/,
    );
  });

  it('are found in any folder and spelling, in one order', async () => {
    const files = { 'z.yaml': short('z'), 'my web/é.YML': short('e'), 'b.yml': short('b'), 'c.yaml': '# none\n' };
    const all = Object.entries({ ...files, '._b.yml': '\0', 'notes.md': '[' }).map(([name, each]) => [
      `${FOLDER}/${name}`,
      each,
    ]);
    expect((await load(Object.fromEntries(all))).map(({ id }) => id)).toEqual(['b', 'e', 'z']);
    expect(await load({})).toEqual([]);
  });

  it('may not share an id, or lie beside their folder', async () => {
    await expect(load({ [`${FOLDER}/a.yaml`]: short('x'), [`${FOLDER}/b.yaml`]: short('x') })).rejects.toThrow(
      `${FOLDER}/b.yaml:1: Duplicate case id "x": it is already used at ${FOLDER}/a.yaml:1.`,
    );
    await expect(load({ [`${FOLDER}.yaml`]: short('x') })).rejects.toThrow('Move this file');
  });

  it('that are pipes or broken links are refused', async () => {
    const root = tempFolder({ [`${FOLDER}/keep`]: '' });
    execFileSync('mkfifo', [`${root}/${FOLDER}/b.yaml`]);
    await expect(loadCases(root)).rejects.toThrow('not a regular file');
    symlinkSync('gone', `${root}/${FOLDER}/a.yaml`);
    await expect(loadCases(root)).rejects.toThrow('a.yaml: Cannot read');
  });
});

it('answers any mistyped file with a UserError', () => {
  const text = withCheck(
    'in: code',
    'must: { any: [a, { regex: b }] }',
    'when: { must: c }',
    'examples: { pass: [d] }',
  );
  const typo = fc.constantFrom(...' \n\t:-[]{},#&*!|>\'"%?~1', '<<: ', '__proto__');
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(12), typo, (at, length, typed) => {
      try {
        parseCases(text.slice(0, at) + typed + text.slice(at + length), 'a.yaml');
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
