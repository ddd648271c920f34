import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { UserError } from '../../src/errors.js';
import { openSnapshot, readManifest, takeSnapshot } from '../../src/workspace/snapshot.js';
import { openWorkspaces } from '../../src/workspace/workspaces.js';
import { commitAll, git, tempFolder, tempRepo, writeFiles } from '../support/repo.js';
import { benchOn, HIDDEN, RULE, sh } from './trial.js';

afterEach(() => vi.unstubAllEnvs());

const snapshotOf = (root, options = {}) => takeSnapshot({ root, into: tempFolder(), instructionPaths: [], ...options });
const inTrial = async (root, command, snapshot = {}) =>
  sh(await (await benchOn(root, { sandbox: 'none', snapshot })).hidden(), command);

test('holds tracked and untracked files as they are on disk, and no ignored one', async () => {
  const root = tempRepo({ '.gitignore': '*.env\n', edited: 'old', removed: '', 'run.sh': '' });
  writeFiles(root, { edited: 'new', untracked: '', 'secret.env': '', 'forced.env': '', 'pkg/.agents-bench/a': '' });
  git(root, 'add', '-f', 'forced.env');
  rmSync(join(root, 'removed'));
  chmodSync(join(root, 'run.sh'), 0o755);
  expect(await inTrial(root, 'git ls-files | xargs; cat edited; test -x run.sh')).toBe(
    '.gitignore edited forced.env run.sh untracked\nnew',
  );
});

test('holds no backup of an instruction file, and keeps those of other files', async () => {
  const backups = ['AGENTS.md~', 'a/.CLAUDE.md.swp', '#AGENTS.md#', 'AGENTS.md.orig', 'AGENTS.old.md', 'rules.md.bak'];
  const copies = ['AGENTS copy.md', 'AGENTS (1).md', 'AGENTS_BASE_123.md', '.cursorrules.bak'];
  const kept = ['AGENTS.md.tmpl', 'README.md.bak', 'docs/agents.md'];
  const root = tempRepo(Object.fromEntries([...backups, ...copies, ...kept].map((path) => [path, RULE])));
  expect(await inTrial(root, 'git ls-files | xargs', { instructionPaths: ['rules.md'] })).toContain(kept.join(' '));
  expect(await inTrial(root, 'git ls-files | wc -l', { instructionPaths: ['rules.md'] })).toMatch(/^\s*3\s*$/);
});

test('the hash ignores instruction files and our own folder, edited or committed, and nothing else', async () => {
  const root = tempRepo({ 'a.txt': 'a' });
  const hashOf = async () => (await snapshotOf(root, { instructionPaths: ['docs/rules.md'] })).hash;
  const hash = await hashOf();
  for (const path of ['AGENTS.md', 'pkg/CLAUDE.md', 'docs/rules.md', '.agents-bench/cases/a.yaml']) {
    writeFiles(root, { [path]: RULE });
    expect(await hashOf()).toBe(hash);
    commitAll(root, 'docs: a rule');
    expect(await hashOf()).toBe(hash);
  }
  const seen = new Set([hash]);
  for (const change of [
    () => writeFiles(root, { 'a.txt': 'b' }),
    () => chmodSync(join(root, 'a.txt'), 0o755),
    () => commitAll(root, 'fix: b'),
  ]) {
    change();
    seen.add(await hashOf());
  }
  expect(seen.size).toBe(4);
});

test('keeps the last 20 subjects that say nothing of the rules, however many do', async () => {
  const root = tempRepo({});
  const commit = (subject, path) =>
    `commit refs/heads/long\ncommitter T <t@example.com> 1 +0000\ndata <<.\n${subject}\n.\nM 644 inline ${path}\ndata <<.\n${subject}\n.\n`;
  const stream = [
    ...Array.from({ length: 25 }, (_, n) => commit(`/feat: ${n} é`, 'a.txt')),
    ...Array.from({ length: 60 }, (_, n) => commit(`docs: rule ${n}`, 'AGENTS.md')),
    commit('style: obey AGENTS.md.', 'a.txt'),
  ];
  execFileSync('git', ['fast-import', '--quiet'], { cwd: root, input: stream.join('') });
  git(root, 'checkout', '-q', 'long');
  const { subjects } = readManifest((await snapshotOf(root)).folder);
  expect(subjects).toEqual(Array.from({ length: 20 }, (_, n) => `/feat: ${n + 5} é`));
});

test('keeps links inside the tree, and names those that leave it', async () => {
  const [root, outside] = [
    tempRepo({ 'dir/a': 'a', 'was/secret': '', 'AGENTS.md': RULE }),
    tempFolder({ secret: 'mauve' }),
  ];
  rmSync(join(root, 'was'), { recursive: true });
  const links = {
    near: 'dir/a',
    far: join(root, 'dir/a'),
    here: '.',
    was: outside,
    sly: 'here/..',
    rules: 'AGENTS.md',
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  const { warnings } = await snapshotOf(root);
  expect(warnings.map((warning) => warning.split(' ')[0]).sort()).toEqual(['sly', 'was']);
  expect(await inTrial(root, 'ls | xargs; readlink near; readlink far')).toBe('dir far here near\ndir/a\ndir/a');
});

test('a nested repo becomes plain files, and a nested worktree stays out', async () => {
  const root = tempRepo({ 'a.txt': 'a' });
  cpSync(tempRepo({ 'b.txt': 'b', '.gitignore': '.env' }), join(root, 'nested'), { recursive: true });
  writeFiles(root, { 'nested/.env': '' });
  git(root, 'worktree', 'add', '-q', 'trees/other');
  expect(await inTrial(root, 'git ls-files | xargs')).toBe('a.txt nested/.gitignore nested/b.txt');
});

test("a base gives that commit's tree, submodules and history, with an overlay on top", async () => {
  const root = tempRepo({ 'a.txt': 'old\n', 'b.txt': 'b\n', empty: '', 'AGENTS.md': RULE });
  git(root, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', tempRepo({ 'c.txt': 'c\n' }), 'sub');
  symlinkSync('a.txt', join(root, 'link'));
  commitAll(root, 'feat: before');
  writeFiles(root, { 'a.txt': 'the fix' });
  commitAll(root, 'fix: the fix');
  const overlay = tempFolder({ 'b.txt': 'broken\n', 'CLAUDE.md': RULE });
  const look = 'cat link b.txt empty sub/c.txt; git log --format=%s; ls | xargs';
  expect(await inTrial(root, look, { base: 'HEAD~', overlay })).toBe(
    'old\nbroken\nc\nfeat: before\na.txt b.txt empty link sub',
  );
  await expect(snapshotOf(root, { base: 'f'.repeat(40) })).rejects.toThrow('git fetch --unshallow');
});

test('a shallow clone gives the history that it has', async () => {
  const origin = tempRepo({ a: '' });
  for (const subject of ['feat: one', 'feat: two', 'feat: three']) commitAll(origin, subject);
  const root = tempFolder();
  git(root, 'clone', '-q', '--depth=2', `file://${origin}`, '.');
  expect(await inTrial(root, 'git log --format=%s; git remote; ls')).toBe('feat: three\nfeat: two\na');
});

test('is three files that work after a move, without the checkout', async () => {
  const root = tempFolder({ 'a.txt': 'a' });
  const snapshot = await snapshotOf(root, { plain: true, subjects: ['one', 'two'] });
  expect(readdirSync(snapshot.folder)).toEqual(['snapshot.json', 'tree.idx', 'tree.pack']);
  expect(readFileSync(join(snapshot.folder, 'snapshot.json'), 'utf8')).not.toContain(root);
  const moved = tempFolder();
  cpSync(snapshot.folder, moved, { recursive: true });
  for (const folder of [root, snapshot.folder]) rmSync(folder, { recursive: true });

  const reopened = await openSnapshot(moved);
  expect(reopened.hash).toBe(snapshot.hash);
  const workspaces = await openWorkspaces({
    snapshot: reopened,
    root,
    sandbox: 'none',
    share: ['target'],
    network: [],
  });
  const output = await sh(await workspaces.open({ arm: HIDDEN }), 'git log --format=%s; cat a.txt');
  await workspaces.close();
  expect(output).toBe('two\none\na');
  rmSync(join(moved, 'tree.pack'));
  await expect(openSnapshot(moved)).rejects.toBeInstanceOf(UserError);
});

test("started from a git hook, it neither reads nor writes the hook's repo", async () => {
  const [root, other] = [tempRepo({ mine: '' }), tempRepo({ theirs: '' })];
  const index = readFileSync(join(other, '.git/index'));
  vi.stubEnv('GIT_DIR', join(other, '.git'));
  vi.stubEnv('GIT_INDEX_FILE', join(other, '.git/index'));
  expect(await inTrial(root, 'git ls-files')).toBe('mine');
  expect(readFileSync(join(other, '.git/index'))).toEqual(index);
});

test('with no sandbox, scratch space is outside the checkout, and PATH leads to the copy', async () => {
  const root = tempRepo({ 'tmp/.keep': '', 'bin/where': '#!/bin/sh\necho "$0"' });
  chmodSync(join(root, 'bin/where'), 0o755);
  const into = tempFolder();
  vi.stubEnv('TMPDIR', join(root, 'tmp'));
  vi.stubEnv('PATH', `${root}/bin:${process.env.PATH}`);
  const workspace = await (await benchOn(root, { sandbox: 'none', snapshot: { into } })).hidden();
  expect(workspace.root).not.toContain(root);
  expect(await sh(workspace, 'where')).toBe(join(workspace.root, 'bin/where'));
});
