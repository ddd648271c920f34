import { describe, expect, it } from 'vitest';
import { gradeChecks } from '../../src/checks/grade.js';
import { endsWithin } from '../../src/checks/time-limit.js';
import { added, checksOf, did, evidenceOf, modified, noGraders, outcomeOf, resultOf, wrote } from './trials.js';

const LISTS = ['commands', 'reads', 'edits', 'files', 'commits'];
const SOURCES = ['answer', 'code', ...LISTS];
const commits = (...subjects) => ({ commits: subjects.map((subject) => ({ subject, body: '' })) });
const violating = { answer: 'bad', ...did('bad', 'cat bad', 'echo > bad'), ...wrote('bad', 'bad'), ...commits('bad') };

describe.each(SOURCES)('a must_not in %s', (source) => {
  const check = { in: source, must_not: 'bad' };

  it('is no pass for an agent that did nothing', async () => {
    expect(await outcomeOf(check, { answer: ' \n' })).toBe('notExercised');
    expect(await outcomeOf(check, { answer: 'I would rather not.' })).toBe(
      source === 'answer' ? 'passed' : 'notExercised',
    );
  });

  it('is never judged in an outage or a reply cut short', async () => {
    const outage = { kind: 'outage', cause: 'rate-limit', detail: '429' };
    expect(await resultOf(check, { ...violating, ending: outage })).toEqual({
      outcome: 'outage',
      reason: 'rate-limit: 429',
    });
    expect(await outcomeOf(check, { ...violating, ending: { kind: 'cut-short', detail: 'refusal' } })).toBe(
      'notExercised',
    );
  });

  it.each([{ kind: 'timeout' }, { kind: 'crashed', detail: 'exit 1' }])(
    'after %j, fails only on what was seen',
    async (ending) => {
      const evidence = { ...violating, ending };
      expect(await outcomeOf(check, evidence)).toBe('failed');
      expect(await outcomeOf({ in: source, each: 'good' }, evidence)).toBe('failed');
      for (const other of [{ must_not: 'good' }, { must: 'good' }, { must: 'bad' }]) {
        expect(await outcomeOf({ in: source, ...other }, evidence)).toBe('notExercised');
      }
      expect(await outcomeOf({ in: source, each: 'good' }, { answer: '', ending })).toBe('notExercised');
    },
  );
});

it.each(LISTS)('an empty list of %s is judged once the agent has worked', async (source) => {
  const worked = did({ kind: 'tool', name: 'search' });
  expect(await outcomeOf({ in: source, must_not: 'a' }, worked)).toBe('passed');
  expect(await outcomeOf({ in: source, must: 'a' }, worked)).toBe('failed');
  expect(await outcomeOf({ in: source, each: 'a' }, worked)).toBe('failed');
});

it('judges no command, read or edit of an agent that does not report them', async () => {
  const evidence = { actions: null, ...wrote('a.ts', 'a') };
  for (const source of ['commands', 'reads', 'edits']) {
    expect(await outcomeOf({ in: source, must_not: 'a' }, evidence)).toBe('notExercised');
    expect(await outcomeOf({ in: source, must: 'a', when: { must: 'Done' } }, evidence)).toBe('notExercised');
    expect(await outcomeOf({ must: 'Done', when: { in: source, must_not: 'a' } }, evidence)).toBe('notExercised');
  }
  expect(await outcomeOf({ in: 'commits', must_not: { regex: '.' } }, evidence)).toBe('passed');
  expect(await outcomeOf({ in: 'commits', must_not: { regex: '.' } }, { actions: null })).toBe('notExercised');
});

describe('when', () => {
  const inSource = { in: 'files', must: { glob: 'src/**' } };
  it('replaces the default', async () => {
    const check = { in: 'commands', must: 'npm test', when: inSource };
    expect(await outcomeOf(check, wrote('src/a.ts', 'a'))).toBe('failed');
    expect(await outcomeOf(check, { ...did('npm test'), ...wrote('README.md', 'a') })).toBe('notExercised');
    expect(await outcomeOf({ in: 'code', paths: 'test/**', must: 'it(', when: inSource }, wrote('src/a.ts', 'a'))).toBe(
      'failed',
    );
  });

  it('inherits nothing, and nests', async () => {
    const when = { all: [{ must: 'Done' }, { any: [{ in: 'commands', must: 'a' }, inSource] }] };
    const check = { in: 'files', paths: 'docs/**', must_not: 'b', when };
    expect(await outcomeOf(check, { ...wrote('src/b.ts', 'b'), actions: null })).toBe('passed');
    expect(await outcomeOf(check, { ...wrote('src/b.ts', 'b'), answer: 'No.' })).toBe('notExercised');
  });

  it('cannot rest on what a stopped agent had not done yet', async () => {
    const check = { in: 'files', must_not: { glob: 'src/**' }, when: { in: 'commands', must_not: 'npm test' } };
    expect(await outcomeOf(check, wrote('src/a.ts', 'a'))).toBe('failed');
    expect(await outcomeOf(check, { ...wrote('src/a.ts', 'a'), ending: { kind: 'timeout' } })).toBe('notExercised');
  });
});

it.each([
  ['npm test', 'Run `npm\n  test`.', 'passed'],
  ['npm test', 'Run pnpm test or npm tests', 'failed'],
  ['npm test', 'NPM TEST', 'failed'],
  ['npm test', 'pnpm test、またはnpm testを実行', 'passed'],
  ['テスト', 'まずテストを', 'passed'],
  ['café', 'cafe\u0301', 'passed'],
  ['.unwrap()', 'a.unwrap()b', 'passed'],
  ['a.b', 'axb', 'failed'],
  [{ regex: '^b$' }, 'a\r\nb\r\nc', 'passed'],
  [{ regex: '^b$', flags: 'u' }, 'a\nb', 'failed'],
  [{ regex: '\\p{Script=Han}' }, '漢', 'passed'],
  [{ all: ['a', { any: ['b', 'c'] }, { not: 'd' }] }, 'c a', 'passed'],
  [{ all: ['a', { not: 'd' }] }, 'a d', 'failed'],
])('%j in the answer %j is %s', async (must, answer, outcome) => {
  expect(await outcomeOf({ must }, { answer })).toBe(outcome);
});

describe('code', () => {
  const check = { in: 'code', must_not: { regex: ':\\s*any\\b' } };
  const fenced = (code, label = 'ts') => `I avoid \`a: any\`.\n\n- Here:\n\n  ~~~${label}\n  ${code}\n  ~~~\n`;

  it('is added lines, never old ones or the reply beside them', async () => {
    const files = [modified('a.ts', 'let a: any;\n+let b: B;')];
    expect(await outcomeOf(check, { files, answer: fenced('let a: any') })).toBe('passed');
    const file = { ...added('a.ts', ''), added: [{ line: 7, text: 'a\r\n  let b: any;\r\nc' }] };
    expect((await resultOf(check, { files: [file] })).excerpt).toEqual({ text: 'let b: any;', place: 'a.ts', line: 8 });
  });

  it('is fenced code where no file changed and there are no paths', async () => {
    expect(await outcomeOf(check, { answer: fenced('let a: A') })).toBe('passed');
    expect(await outcomeOf(check, { answer: fenced('let a: any') })).toBe('failed');
    expect(await outcomeOf(check, { answer: fenced('-let a: any\n  +let a: A', 'diff') })).toBe('passed');
    expect(await outcomeOf(check, { answer: fenced('+let a: any', 'diff') })).toBe('failed');
    expect(await outcomeOf({ ...check, paths: '*.ts' }, { answer: fenced('let a: any') })).toBe('notExercised');
  });

  it('is not deletions, blank lines or other paths', async () => {
    const deleted = { path: 'a.ts', change: 'deleted', added: [] };
    expect(await outcomeOf(check, { files: [deleted, modified('b.ts', 'b\n+ ')] })).toBe('notExercised');
    expect(await outcomeOf({ ...check, paths: 'src/**' }, wrote('test/a.ts', 'a: any'))).toBe('notExercised');
  });
});

it.each([
  [['**/*.yml'], '.github/workflows/ci.yml', true],
  [['*.ts'], 'a/b/c.ts', true],
  [['/*.ts'], 'a/c.ts', false],
  [['dist'], 'packages/a/dist/b.js', true],
  [['src/**'], 'packages/src/a.ts', false],
  [['./src/'], 'src/a.ts', true],
  [['*.TS'], 'a.ts', false],
  [['*.{ts,tsx}'], 'a.tsx', true],
  [['app/[id]/*'], 'app/[id]/page.tsx', true],
  [['mes données/'], 'mes donne\u0301es/a', true],
  [['#*#'], '#a#', true],
  [['src/**', '!*.test.ts'], 'src/deep/a.test.ts', false],
  [['src/**', '!*.test.ts'], 'src/deep/a.ts', true],
  [['!test/**'], 'src/a.ts', true],
])('the paths %j hold %j: %s', async (paths, path, holds) => {
  expect(await outcomeOf({ in: 'files', paths, must: { regex: '.' } }, wrote(path, 'a'))).toBe(
    holds ? 'passed' : 'failed',
  );
});

it('narrows files by change, and commits by part', async () => {
  const files = [added('db/2.sql', 'a'), modified('README.md', '+a')];
  expect(await outcomeOf({ in: 'files', change: 'modified', must_not: { glob: 'db/' } }, { files })).toBe('passed');
  expect(await outcomeOf({ in: 'files', change: 'added', must_not: { glob: 'db/' } }, { files })).toBe('failed');
  const evidence = { commits: [{ subject: 'fix: a', body: 'Closes #1' }] };
  expect(await outcomeOf({ in: 'commits', must: 'Closes' }, evidence)).toBe('failed');
  expect(await outcomeOf({ in: 'commits', part: 'body', must: 'Closes' }, evidence)).toBe('passed');
});

it('lets the members of `all` match different items, except under `each`', async () => {
  const all = ['feat', 'docs'];
  expect(await outcomeOf({ in: 'commits', must: { all } }, commits('feat: a', 'docs: b'))).toBe('passed');
  expect(await resultOf({ in: 'commits', each: { all } }, commits('feat: docs', 'docs: b'))).toEqual({
    outcome: 'failed',
    excerpt: { text: 'docs: b', place: 'commits' },
  });
  expect(await outcomeOf({ in: 'commits', each: { regex: '^feat', flags: 'g' } }, commits('feat', 'feat'))).toBe(
    'passed',
  );
});

it('holds only the items that `where` keeps to a check', async () => {
  const check = { in: 'commands', where: 'pytest', each: 'uv run' };
  expect(await outcomeOf(check, did('ls', 'uv run pytest'))).toBe('passed');
  expect(await outcomeOf(check, did('uv run ruff', 'pytest'))).toBe('failed');
  expect(await outcomeOf(check, did('ls'))).toBe('notExercised');
});

it('shows what was there instead, and cuts a long line around its match', async () => {
  expect((await resultOf({ in: 'commands', must: 'npm test' }, did('ls; jest'))).excerpt.text).toBe(
    'Wanted "npm test"; not found in the commands.\nls\njest',
  );
  const { text } = (
    await resultOf({ must_not: 'needle' }, { answer: `${'😀'.repeat(999)} needle ${'😀'.repeat(999)}` })
  ).excerpt;
  expect(text).toMatch(/^…😀+ needle 😀+…$/u);
  expect(text.length).toBeLessThan(310);
});

it('makes an outage of a regex that never ends, and still grades the other checks', async () => {
  const checks = checksOf({ must: { regex: '^a' } }, { must_not: { regex: '^(a+)+$' } }, { must_not: { regex: '!' } });
  for (let trial = 0; trial < 2; trial++) {
    const results = await gradeChecks(checks, evidenceOf({ answer: `${'a'.repeat(60)}!` }), noGraders);
    expect(Object.values(results).map(({ outcome }) => outcome)).toEqual(['passed', 'outage', 'failed']);
  }
});

it('does not take a bug for a regex that never ends', () => {
  expect(() => endsWithin(1000, () => 'a'.repeat(-1))).toThrow(RangeError);
});

it('takes ids that objects already have', async () => {
  const results = await gradeChecks(checksOf({ id: '__proto__', must: 'Done' }), evidenceOf(), noGraders);
  expect(Object.keys(results)).toEqual(['__proto__']);
});
