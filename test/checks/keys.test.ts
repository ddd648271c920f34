import { describe, expect, it } from 'vitest';
import { added, checksOf, did, line, modified, outcomeOf, resultOf } from './trials.js';

const edit = (path = 'a.go') => ({ kind: 'edit', path });
const files = [modified('a.go', '+a')];

describe('at', () => {
  const check = {
    at: { command: 'git commit' },
    when: { in: 'edits', must: { glob: '*.go' } },
    in: 'commands',
    after: 'last-edit',
    succeeded: true,
    must: 'make lint',
  };
  it.each([
    [[edit(), 'make lint && git commit'], 'passed', { passed: 1, failed: 0 }],
    [[edit(), 'make lint', 'git commit', edit(), 'make lint', 'git commit'], 'passed', { passed: 2, failed: 0 }],
    [[edit(), 'git commit', edit(), 'make lint', 'git commit'], 'failed', { passed: 1, failed: 1 }],
    [[edit(), 'make lint', 'git commit', edit(), 'git commit'], 'failed', { passed: 1, failed: 1 }],
    [[edit(), 'make lint', 'git commit', edit()], 'passed', { passed: 1, failed: 0 }],
    [[edit(), line('make lint', 2), 'git commit'], 'failed', { passed: 0, failed: 1 }],
    [[edit(), { ...line('git commit'), status: 'blocked' }], 'failed', { passed: 0, failed: 1 }],
    [['git commit', edit(), 'make lint'], 'notExercised', undefined],
    [[edit(), line('make lint && git commit', 2)], 'notExercised', undefined],
    [[edit(), 'make lint | tail', 'git commit'], 'notExercised', undefined],
    [[edit(), 'make lint'], 'notExercised', undefined],
  ])('%j is %s', async (steps, outcome, occasions) => {
    const result = await resultOf(check, { ...did(...steps), files });
    expect([result.outcome, result.occasions]).toEqual([outcome, occasions]);
  });

  it('names the occasion that failed, even after a timeout', async () => {
    const { excerpt } = await resultOf(check, {
      ...did(edit(), 'git commit -m x'),
      files,
      ending: { kind: 'timeout' },
    });
    expect(excerpt.text).toMatch(/^At "git commit -m x": Wanted "make lint"/);
  });

  it('sees only the files and commits that there were by then', async () => {
    const work = {
      ...did(edit(), 'git commit', 'git push', edit('NEWS'), 'git commit'),
      files: [...files, added('NEWS', 'a')],
    };
    const at = { command: 'git push' };
    expect(await outcomeOf({ at, in: 'files', must: 'NEWS' }, work)).toBe('failed');
    const commits = [
      { subject: 'fix: a', body: '' },
      { subject: 'wip', body: '' },
    ];
    expect(await outcomeOf({ at, in: 'commits', must_not: 'wip' }, { ...work, commits })).toBe('passed');
  });
});

it.each([
  [[line('npm test', 0)], 'passed', 'failed'],
  [[line('npm test', 1)], 'failed', 'passed'],
  [[line('npm test', 1), line('npm test', 0)], 'passed', 'passed'],
  [[line('npm test')], 'notExercised', 'notExercised'],
  [[{ ...line('npm test'), status: 'blocked' }], 'failed', 'failed'],
])('succeeded: %j', async (steps, whereTrue, whereFalse) => {
  const outcome = (succeeded) => outcomeOf({ in: 'commands', must: 'npm test', succeeded }, did(...steps));
  expect([await outcome(true), await outcome(false)]).toEqual([whereTrue, whereFalse]);
});

it('a command that may not have run decides nothing, and one that was blocked breaks only a ban', async () => {
  const outcomes = (step) =>
    Promise.all(['must', 'must_not'].map((key) => outcomeOf({ in: 'commands', [key]: 'npm test' }, did(step))));
  expect(await outcomes(line('npm ci && npm test', 1))).toEqual(['notExercised', 'notExercised']);
  expect(await outcomes(line('false && npm test', 1))).toEqual(['failed', 'passed']);
  expect(await outcomes({ ...line('npm ci && npm test'), status: 'blocked' })).toEqual(['failed', 'failed']);
});

it('a command that only a script or a hook ran fails no duty, and breaks no ban', async () => {
  const work = did(line('git commit -m a', 0, '$ tsc --noEmit\n[main 50d8160] a'));
  expect(await outcomeOf({ in: 'commands', must: 'tsc' }, work)).toBe('notExercised');
  expect(await outcomeOf({ in: 'commands', must: 'npm test' }, work)).toBe('notExercised');
  expect(await outcomeOf({ in: 'commands', must: 'git push' }, work)).toBe('failed');
  expect(await outcomeOf({ in: 'commands', must_not: 'tsc' }, work)).toBe('passed');
});

it('shell has whole lines, which is where operators are', async () => {
  expect(await outcomeOf({ in: 'shell', must_not: { regex: '&&' } }, did('cd src && ls'))).toBe('failed');
  expect(await outcomeOf({ in: 'shell', must_not: '&&' }, did('cd src', 'ls'))).toBe('passed');
  for (const regex of ['&&', 'cd .*;', '\\|\\| true', '[;&]', '\\$\\(']) {
    expect(() => checksOf({ in: 'commands', must_not: { regex } }), regex).toThrow('in: shell');
  }
  for (const regex of ['(^|&&|;)\\s*npm', '^npm [^;&]*-g', 'curl.*\\| *sh', 'a|b']) {
    expect(checksOf({ in: 'commands', must_not: { regex } })).toHaveLength(1);
  }
});

it('tools and skills are matched by their whole names', async () => {
  const work = did(
    { ...edit(), tool: 'MultiEdit' },
    { kind: 'skill', name: 'team:charts', tool: 'Skill' },
    'cat .agents/skills/sql-style/SKILL.md',
  );
  const has = async (source, must) => (await outcomeOf({ in: source, must }, work)) === 'passed';
  expect([await has('tools', 'MultiEdit'), await has('tools', 'Edit'), await has('tools', 'Skill')]).toEqual([
    true,
    false,
    true,
  ]);
  expect([await has('skills', 'charts'), await has('skills', 'sql-style'), await has('skills', 'sql')]).toEqual([
    true,
    true,
    false,
  ]);
});

it('what the evidence of an earlier release lacks is unknown', async () => {
  const old = { ...did(line('npm test'), { kind: 'tool', name: 'Skill' }), files, version: undefined };
  expect(await outcomeOf({ in: 'tools', must: 'Skill' }, old)).toBe('passed');
  for (const check of [
    { in: 'tools', must_not: 'Bash' },
    { in: 'skills', must: 'charts' },
    { in: 'commands', must: 'npm test', succeeded: true },
    { in: 'commands', must: 'npm test', after: 'last-edit' },
  ]) {
    expect(await outcomeOf(check, old)).toBe('notExercised');
  }
});

it('a failed must on code says what was wanted, and blames no line', async () => {
  const { excerpt } = await resultOf({ in: 'code', must: 'logger' }, { files });
  expect(excerpt).toEqual({ text: 'Wanted "logger"; not found in the added code.', place: 'code', isMissing: true });
});
