import { chmodSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readDiff } from '../../src/audit/git/working-tree.js';
import { fingerprint } from '../support/project.js';
import { commitAll, git, tempFolder, writeFiles } from '../support/repo.js';
import { audit, auditedRepo, counts } from './support.js';

const NO_TODO = { id: 'no-todo', rule: 'Leave no TODO', in: 'code', must_not: 'TODO' };
const filesOf = async (root) => (await readDiff(root, git(root, 'rev-parse', 'HEAD'))).evidence.files;

test.each([
  ...['a b.ts', ' a ', 'a b/a b/c', 'a\tb', 'a\nb', 'a\rb', 'a\u2028b', 'é"\\.ts', '-a', ':(top)*', 'a\u00a0'],
])('a file named %j keeps its name, be it text, empty, binary or only made executable', async (name) => {
  const root = auditedRepo([NO_TODO], { [`mode/${name}`]: 'old\n', [`gone/${name}`]: 'gone\n' });
  writeFiles(root, { [name]: 'TODO\r\n', [`empty/${name}`]: '', [`binary/${name}`]: '\0' });
  chmodSync(join(root, 'mode', name), 0o755);
  rmSync(join(root, 'gone', name));
  const paths = ['', 'empty/', 'binary/', 'mode/', 'gone/'].map((folder) => folder + name);
  expect((await filesOf(root)).map(({ path }) => path).sort()).toEqual(paths.sort());
});

test.runIf(process.platform === 'linux')('a new file whose name is not UTF-8 is graded', async () => {
  const root = auditedRepo([NO_TODO]);
  writeFileSync(Buffer.concat([Buffer.from(`${root}/caf`), Buffer.of(0xe9)]), 'TODO\n');
  expect(await filesOf(root)).toMatchObject([{ added: [{ text: 'TODO' }] }]);
});

test('an edit is seen even if it kept the size and the time that the index has', async () => {
  const root = auditedRepo([NO_TODO], { 'a.ts': 'DONE\n' });
  git(root, 'config', 'core.trustCtime', 'false');
  const backdate = (path) => utimesSync(join(root, path), 1e9, 1e9);
  backdate('a.ts');
  git(root, 'add', 'a.ts');
  writeFiles(root, { 'a.ts': 'TODO\n' });
  ['a.ts', '.git/index'].forEach(backdate);
  expect(await filesOf(root)).toMatchObject([{ added: [{ text: 'TODO' }] }]);
});

test('a partial clone is compared with a base whose files it lacks, and stays as it was', async () => {
  const root = auditedRepo([NO_TODO], { 'a.ts': 'DONE\n' });
  writeFiles(root, { 'a.ts': 'TODO\n' });
  commitAll(root, 'feat: go on');
  git(root, 'config', 'uploadpack.allowFilter', 'true');
  const partial = tempFolder();
  git(partial, 'clone', '-q', '--filter=blob:none', `file://${root}`, '.');
  const before = fingerprint(partial);
  const { evidence } = await readDiff(partial, git(partial, 'rev-parse', 'HEAD~1'));
  expect(evidence.files).toMatchObject([{ added: [{ text: 'TODO' }] }]);
  expect(fingerprint(partial)).toEqual(before);
});

test("the user's own git settings hide nothing", async () => {
  const root = auditedRepo([NO_TODO]);
  const attributes = join(tempFolder({ attributes: '*.ts -diff\n' }), 'attributes');
  const settings = { 'core.attributesFile': attributes, 'diff.noprefix': 'true', 'color.ui': 'always' };
  for (const setting of Object.entries({ ...settings, 'core.autocrlf': 'true', 'core.safecrlf': 'true' }))
    git(root, 'config', ...setting);
  writeFiles(root, { 'a.ts': 'TODO\n' });
  expect(await filesOf(root)).toMatchObject([{ path: 'a.ts', added: [{ text: 'TODO' }] }]);
});

test("a submodule's commit is no code, and a nested repo is no change", async () => {
  const root = auditedRepo([NO_TODO]);
  git(root, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', auditedRepo([NO_TODO]), 'lib');
  git(root, 'init', '-q', 'nésted');
  symlinkSync('nowhere', join(root, 'link'));
  expect(await filesOf(root)).toMatchObject([{ path: '.gitmodules' }, { path: 'lib', added: [] }, { path: 'link' }]);
});

test('a binary file is new unless it was moved, and the gate names a file that it could not read', async () => {
  const noBinaries = { id: 'no-bin', in: 'files', change: 'added', must_not: { glob: '*.bin' } };
  const root = auditedRepo([NO_TODO, noBinaries], { 'old.bin': '\0old' });
  git(root, 'mv', 'old.bin', 'moved.bin');
  expect((await audit(root, ['--diff', 'main'])).exitCode).toBe(0);
  writeFiles(root, { 'new.bin': '\0new', 'large.ts': '// TODO\n'.repeat(300_000) });
  const { of, exitCode, read, notes } = await audit(root, ['--diff', 'main']);
  expect([exitCode, of('no-bin', 'diff').violations[0]?.file]).toEqual([1, 'new.bin']);
  expect(read.unreadable.map(({ file }) => file)).toEqual(['large.ts', 'new.bin']);
  expect(notes.join()).toContain('large.ts');
});

test('an empty change passes and fails nothing', async () => {
  const root = auditedRepo([NO_TODO, { id: 'log', in: 'files', must: { glob: 'CHANGELOG.md' } }]);
  const { results, exitCode } = await audit(root, ['--diff', 'main']);
  expect([exitCode, ...results.map(({ tally }) => counts(tally))]).toEqual([0, [0, 0, 1], [0, 0, 1]]);
});

test.each(['20240101120000CreateUsersTable.ts', 'run'])('the annotation names the file %s', async (name) => {
  const root = auditedRepo([NO_TODO]);
  writeFiles(root, { [name]: '// TODO\n' });
  const { stderr } = await audit(root, ['--diff', 'main'], { GITHUB_ACTIONS: 'true' });
  expect(stderr).toContain(`::error file=${name},line=1`);
});
