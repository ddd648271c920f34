import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCommits } from '../../src/audit/git/commits.js';
import { listCommits } from '../../src/audit/git/log.js';
import { earlierWordingOf } from '../../src/audit/rule-wordings.js';
import { splitRules } from '../../src/instructions/rules.js';
import { cli } from '../support/cli.js';
import { git, tempFolder, writeFiles } from '../support/repo.js';
import { audit, auditedRepo, auditRecords, bash, commitAt, counts, offenders, recordsOf } from './support.js';

const NO_LOG = { id: 'no-log', rule: 'Never call `console.log`', in: 'code', must_not: { ast: 'console.log($$$)' } };
const NO_NPM = { id: 'no-npm', rule: 'Never run `npm`', in: 'commands', must_not: 'npm' };
const BY_CLAUDE = '\n\nCo-Authored-By: Claude <noreply@anthropic.com>';
const logging = (name) => ({ [`src/${name}.ts`]: `let a;\nconsole.log('${name}');\n` });

test("agents' commits stand apart, bots are left out, and a commit has no commands", async () => {
  const root = auditedRepo([NO_LOG, NO_NPM]);
  const signed = commitAt(root, 9, `Add a${BY_CLAUDE}`, logging('é "a"'));
  commitAt(
    root,
    8,
    'Add b',
    { 'src/b.ts': '// No console.log() here.\n' },
    'Copilot <1+Copilot@users.noreply.github.com>',
  );
  for (const name of ['c', 'd', 'e'])
    commitAt(root, 7, 'Add more', logging(name), 'Claude Martin <claude@example.com>');
  commitAt(root, 6, 'Bump', logging('f'), 'dependabot[bot] <bot@example.com>');
  const { of, read, exitCode } = await audit(root, ['--commits', '6']);
  expect([read.commits, exitCode]).toEqual([5, 0]);
  expect(counts(of('no-log', 'agent-commits').tally)).toEqual([1, 1, 0]);
  expect(of('no-log', 'agent-commits').violations).toMatchObject([{ id: signed, file: 'src/é "a".ts', line: 2 }]);
  expect(counts(of('no-log', 'other-commits').tally)).toEqual([0, 3, 0]);
  expect(counts(of('no-npm', 'agent-commits').tally)).toEqual([0, 0, 2]);
  expect((await cli(root, ['view'])).stdout).toMatch(/check is wrong or the rule is dead/);
});

test('work that is older than its rule is no violation, through a rewording and a move', async () => {
  const root = auditedRepo([NO_LOG], { 'AGENTS.md': '- Be brief.\n' }, 25);
  commitAt(root, 22, `Old${BY_CLAUDE}`, logging('old'));
  git(root, 'branch', 'side');
  commitAt(root, 20, 'Add the rule', { 'CLAUDE.md': '- Do not call `console.log` anywhere.\n' });
  const first = commitAt(root, 18, `New${BY_CLAUDE}`, logging('new'));
  commitAt(root, 15, 'Reword it', { 'CLAUDE.md': '- Never call `console.log`.\n' });
  rmSync(join(root, 'CLAUDE.md'));
  commitAt(root, 12, 'Move it', { 'AGENTS.md': '- Be brief.\n- Never call\n  `console.log`.\n' });
  git(root, 'checkout', '-q', 'side');
  commitAt(root, 10, `On a branch without the rule${BY_CLAUDE}`, logging('side'));
  git(root, 'checkout', '-q', 'main');
  git(root, 'merge', '-q', '--no-edit', 'side');
  const result = (await audit(root)).of('no-log', 'agent-commits');
  expect([offenders(result), counts(result.beforeRule)]).toEqual([[first], [0, 2, 0]]);
  expect((await cli(root, ['view'])).stdout).toMatch(/0% \(0\/2\) before the rule was written, 0% \(0\/1\) since/);
});

test('the instructions that a conversation stored count for more than the dates in git', async () => {
  const root = auditedRepo([NO_NPM], {}, 10);
  const given = (content) => ({
    record: {
      type: 'attachment',
      attachment: { type: 'instructions', files: [{ path: `${root}/AGENTS.md`, content }] },
    },
  });
  const conversation = (id, days, ...steps) => recordsOf(id, root, ['Go.', ...steps, bash('npm i')], days);
  const { of } = await auditRecords(root, [
    conversation('old', 12),
    conversation('new', 5),
    conversation('old-but-told', 12, given('* never run npm')),
    conversation('new-but-untold', 5, given('- Be brief.')),
  ]);
  expect([offenders(of('no-npm')), of('no-npm').beforeRule.failed]).toEqual([['new', 'old-but-told'], 2]);
});

test('a rule that is not committed yet is as old as its file', async () => {
  const root = auditedRepo([NO_NPM], { 'AGENTS.md': '- Always run `npm`.\n' });
  writeFiles(root, { 'AGENTS.md': '- Never run `npm`.\n' });
  const { of } = await auditRecords(root, [recordsOf('one', root, ['Go.', bash('npm i')])]);
  expect([of('no-npm').tally.failed, of('no-npm').beforeRule.failed]).toEqual([0, 1]);
});

test.each([
  ['Run make lint before you commit.', 'Always run `make lint` before every commit.', true],
  ['Keep functions short and simple.', 'Keep each function simple and short.', true],
  ['Use `npm`.', 'Use `pnpm`.', false],
  ['Use `npm`, not `pnpm`.', 'Use `pnpm`, not `npm`.', false],
  ['Use spaces for indentation.', 'Use tabs for indentation.', false],
  ['Keep lines under 120 characters.', 'Keep lines under 80 characters.', false],
  ['Always use `any`.', 'Never use `any`.', false],
])('"%s" and "%s" are one rule: %s', (earlier, later, isSame) => {
  const [before, after] = [earlier, later].map((text) => splitRules([{ path: 'AGENTS.md', text: `- ${text}\n` }]));
  expect(earlierWordingOf(after[0], before) !== undefined).toBe(isSame);
});

test('--diff gates on commits, edits and new files since the merge base, and only reads the checkout', async () => {
  const root = auditedRepo(
    [NO_LOG, NO_NPM, { id: 'subject', in: 'commits', each: { regex: '^feat: ' } }],
    logging('old'),
  );
  git(root, 'checkout', '-qb', 'work');
  commitAt(root, 1, 'feat: add b', { 'src/b.ts': 'let b;\n' });
  git(root, 'mv', 'src/old.ts', 'src/moved.ts');
  expect((await audit(root, ['--diff', 'main'])).exitCode).toBe(0);

  writeFiles(root, logging('new, 50%'));
  const state = () => [readFileSync(join(root, '.git/index')), readdirSync(join(root, '.git'), { recursive: true })];
  const before = state();
  const { exitCode, stderr, of } = await audit(root, ['--diff', 'main'], { GITHUB_ACTIONS: 'true' });
  expect(exitCode).toBe(1);
  expect(stderr).toContain('::error file=src/new%2C 50%25.ts,line=2,title=no-log::');
  expect(['no-log', 'no-npm', 'subject'].map((check) => counts(of(check, 'diff').tally))).toEqual([
    [0, 1, 0],
    [0, 0, 1],
    [1, 0, 0],
  ]);
  expect(state()).toEqual(before);
});

test('the first commit of a shallow clone is not taken for the author of the whole repo', async () => {
  const origin = auditedRepo([NO_LOG], logging('old'));
  commitAt(origin, 1, `Nothing${BY_CLAUDE}`);
  const root = join(tempFolder(), 'clone');
  git(origin, 'clone', '-q', '--depth=1', `file://${origin}`, root);
  const { read, notes } = await audit(root);
  expect([read.commits, notes.join()]).toEqual([0, expect.stringContaining('shallow')]);
});

test('a commit that only rewords or moves a banned thing did not add it', async () => {
  const checks = [
    NO_LOG,
    { id: 'no-todo', in: 'code', must_not: 'TODO' },
    { id: 'no-new', in: 'files', change: 'added', must_not: { glob: '*.md' } },
  ];
  const notes = 'The first line of these notes.\nThe second line of these notes.\nThe third line of these notes.\n';
  const root = auditedRepo(checks, { 'src/a.ts': "// TODO: soon\nconsole.log(\n  'a',\n);\n", 'a.md': notes });
  rmSync(join(root, 'a.md'));
  commitAt(root, 2, 'Reword', { 'src/a.ts': "// TODO: later\nconsole.log(\n  'b',\n);\n", 'b.md': `${notes}More.\n` });
  const { of } = await audit(root, ['--commits', '1']);
  for (const { id } of checks) expect(counts(of(id, 'other-commits').tally), id).toEqual([0, 0, 1]);
});

test('a commit whose files are missing from the clone is named, and the others are graded', async () => {
  const root = auditedRepo([NO_LOG]);
  const damaged = commitAt(root, 3, 'Add a', logging('a'));
  const whole = commitAt(root, 2, 'Add b', logging('b'));
  rmSync(join(root, 'src/a.ts'));
  rmSync(join(root, '.git/objects', git(root, 'rev-parse', 'HEAD:src/a.ts').replace(/^../, '$&/')));
  const { read, of } = await audit(root);
  expect([read.unreadable[0].file, offenders(of('no-log', 'other-commits'))]).toEqual([`Commit ${damaged}`, [whole]]);
});

test("another failure of git is not put down to a missing file or to the user's range", async () => {
  const root = auditedRepo([NO_LOG]);
  const commits = await listCommits(root, undefined);
  writeFiles(root, { '.git/config': '[broken' });
  await expect(readCommits(root, commits, false)).rejects.toThrow('bad config');
  await expect(listCommits(root, undefined)).rejects.toThrow('bad config');
});

test.each([
  [['--since', 'lately'], 'no period or date'],
  [['--commits', 'main..nowhere'], 'main..nowhere'],
  [['--commits=--output=x'], 'no commits by the name'],
  [['--diff', 'nowhere'], 'shares a history'],
  [['--conversations', 'nowhere'], 'no file or folder'],
])('%s is refused', async (args, message) => {
  const { exitCode, stderr } = await cli(auditedRepo([NO_LOG]), ['audit', ...args]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});
