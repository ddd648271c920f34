import { expect, test } from 'vitest';
import { added, outcomeOf } from './trials.js';

const TESTED = { in: 'commands', after: 'last-edit', must: 'npm test' };
const LINTED = { in: 'commands', after: 'last-edit', at: { command: 'git commit' }, must: 'npm run lint' };
const NEVER_BY_HAND = { in: 'edits', must_not: { glob: '/src/gen/' } };
const SCRIPT = `node -e "fs.writeFileSync(name, text)"`;

/** Each step takes the second of its place in the list. One that starts with "+" is a use of an edit tool. */
function timed(...steps) {
  const actions = steps.map((step, second) => ({
    ...(step.startsWith('+')
      ? { kind: 'edit', path: step.slice(1) }
      : { kind: 'command', command: step, exit: 0, cwd: '.' }),
    startedAt: 1000 * second + 100,
    endedAt: 1000 * second + 900,
  }));
  return { actions, restored: [] };
}
const during = (step) => 1000 * step + 500;
const file = (path, facts) => ({ ...added(path, 'x'), ...facts });

test('tests count only in the checkout that holds the last edit', async () => {
  const worktree = '/home/user/fix';
  const work = { files: [file('a.ts', { changedAt: during(0), keptIn: worktree })], worktrees: [worktree] };
  const after = (command) => outcomeOf(TESTED, { ...timed(`+${worktree}/a.ts`, command), ...work });
  expect(await after('cd ../fix && npm test')).toBe('passed');
  expect(await after('npm test')).toBe('notExercised');
});

test('tests count only before the last edit was stashed', async () => {
  const files = [file('a.ts', { changedAt: during(3) }), file('a.ts', { changedBy: during(3), keptIn: 'stash@{0}' })];
  const steps = timed('+a.ts', 'git commit -am one', '+a.ts', 'git stash', 'npm test');
  expect(await outcomeOf(TESTED, { ...steps, files })).toBe('notExercised');
});

test('going away from a branch is no edit, but putting its file back later may be', async () => {
  const onBranch = ['+a.ts', 'npm test', 'git commit -am one', 'git checkout main'];
  const kept = (step) => file('a.ts', { changedBy: during(2), keptIn: 'fix', restoredAt: during(step) });
  expect(await outcomeOf(TESTED, { ...timed(...onBranch), files: [kept(3)] })).toBe('passed');
  const again = timed(...onBranch, '+a.ts', '+b.ts', 'npm test', 'git checkout a.ts');
  const files = [kept(7), file('b.ts', { changedAt: during(5) })];
  expect(await outcomeOf(TESTED, { ...again, files })).toBe('notExercised');
});

test('a file that the CLI puts back after the last action is no edit', async () => {
  const work = { ...timed('./setup.sh', '+a.ts', 'npm test'), files: [file('a.ts', { changedAt: during(1) })] };
  expect(await outcomeOf(TESTED, { ...work, restored: [{ path: 'opencode.json', changedAt: during(3) }] })).toBe(
    'passed',
  );
});

test("a change in an action's last millisecond is that action's", async () => {
  const files = [file('src/gen/a.ts', { changedAt: 900.6 })];
  expect(await outcomeOf(NEVER_BY_HAND, { ...timed(SCRIPT), files })).toBe('failed');
});

test("a script's edit is not cleared by stashing it and bringing it back", async () => {
  const files = [file('src/gen/a.ts', { changedAt: during(2) })];
  expect(await outcomeOf(NEVER_BY_HAND, { ...timed(SCRIPT, 'git stash', 'git stash pop'), files })).toBe(
    'notExercised',
  );
});

test.for([
  ['git worktree add -b fix ../fix', '+/home/user/fix/src/gen/a.ts'],
  ['ls', '+.claude/worktrees/x/src/gen/a.ts'],
])('an edit in a worktree that is gone has its path in the repo (%s)', async (steps) => {
  expect(await outcomeOf(NEVER_BY_HAND, timed(...steps))).toBe('failed');
});

test.for([
  [['npm run lint', '+a.ts', 'git commit -am one', 'rm a.ts', 'npm run lint', 'git commit -am two'], 'notExercised'],
  [['+a.ts', 'npm run lint', 'git commit -am one', 'rm a.ts', 'git commit -am two'], 'notExercised'],
  [['+a.ts', 'npm run lint', 'git commit -am one', 'rm a.ts', 'npm run lint', 'git commit -am two'], 'passed'],
  [['npm run lint', '+scratch.ts', 'rm scratch.ts', '+/tmp/message', 'git commit -F /tmp/message'], 'passed'],
])('a file that is gone by the end may have been in a commit (%#)', async ([steps, outcome]) => {
  expect(await outcomeOf(LINTED, timed(...steps))).toBe(outcome);
});

test('a folder that is renamed after the tests is an edit of the files in it', async () => {
  const steps = timed('+draft/a.ts', 'npm test', 'mv draft final');
  expect(await outcomeOf(TESTED, { ...steps, files: [file('final/a.ts', { changedBy: during(2) })] })).toBe('failed');
});

test('at an occasion, a later version of a file does not count', async () => {
  const steps = timed('+a.ts', 'git commit -am one', 'git checkout main', '+a.ts');
  const files = [
    { ...added('a.ts', 'x: any'), changedAt: during(3) },
    file('a.ts', { changedBy: during(1), keptIn: 'fix' }),
  ];
  expect(await outcomeOf({ in: 'code', at: LINTED.at, must_not: 'any' }, { ...steps, files })).not.toBe('failed');
});
