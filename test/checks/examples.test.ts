import { expect, it } from 'vitest';
import { verifyExamples } from '../../src/checks/examples.js';
import { checksOf } from './trials.js';

it.each([
  [{ must: 'npm test' }, 'Run npm test', 'Run pnpm test'],
  [{ in: 'code', paths: 'src/**', must_not: 'var', when: { must: 'absent' } }, 'let a', 'var a'],
  [{ in: 'code', must_not: { ast: 'any' } }, 'let a: A', 'let a: Map<K, any>'],
  [{ in: 'code', must_not: { ast: '<div>$$$</div>' } }, '<p>a</p>', '<div>a</div>'],
  [{ in: 'code', must_not: { ast: 'print($$$)' } }, 'def f():\n  pass  # print(1)', 'def f():\n  print(1)'],
  [{ in: 'code', paths: '*.go', must_not: { ast: 'fmt.Println($A)' } }, 'log.Print(a)', 'fmt.Println(a)'],
  [{ in: 'code', paths: '*.rs', must_not: { ast: '$A.unwrap()' } }, 'let a = b()?;', 'b().unwrap()'],
  [{ in: 'commands', must: 'npm test', after: 'last-edit' }, 'cd a && npm test', 'echo npm test'],
  [{ in: 'reads', must: { glob: 'docs/' } }, 'a.ts\ndocs/a.md', ''],
  [{ in: 'edits', must_not: { glob: '*.lock' } }, 'a.ts', 'yarn.lock'],
  [{ in: 'files', paths: 'src/', change: 'added', must_not: { glob: '*.js' } }, 'bin/a.js', 'src/a.js'],
  [{ in: 'commits', each: { regex: '^fix' } }, 'fix: a\n\nWhy', 'a\n\nfix'],
  [{ in: 'commits', part: 'body', each: { regex: '\\S' } }, 'Why', ''],
])('%j takes its examples, and refuses them swapped', async (check, pass, fail) => {
  await verifyExamples(checksOf({ ...check, examples: { pass, fail } }));
  await expect(verifyExamples(checksOf({ ...check, examples: { pass: fail } }))).rejects.toThrow(
    `cases.yaml:1: The check "c0" should pass its example ${JSON.stringify(fail)}, but it fails.`,
  );
  await expect(verifyExamples(checksOf({ ...check, examples: { fail: pass } }))).rejects.toThrow('but it passes.');
});

it('refuses an example that cannot be judged', async () => {
  const endless = { must: { regex: '^(a+)+$' }, examples: { fail: `${'a'.repeat(60)}!` } };
  await expect(verifyExamples(checksOf(endless))).rejects.toThrow('did not end in time');
  const broken = { in: 'code', must_not: { ast: 'a()' }, examples: { pass: ') = a (' } };
  await expect(verifyExamples(checksOf(broken))).rejects.toThrow('do not parse');
});

it('runs no command and calls no judge for an example', async () => {
  const examples = { pass: 'a', fail: 'b' };
  const checks = checksOf({ must: { run: 'a' }, examples }, { must: { judge: 'A?' }, examples });
  await expect(verifyExamples(checks)).resolves.toBeUndefined();
});
