import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, tempFolder, tempRepo } from '../support/repo.js';
import { benchOn, listing, sh } from './trial.js';

const ignoresCase = () => existsSync(join(tempFolder({ name: '' }), 'NAME'));

test('a file that is renamed to another case counts under its new name, with only its new lines added, and the next trial has the old name', async () => {
  const bench = await benchOn(tempRepo({ 'Notes.txt': 'one\ntwo\nthree\n' }), { sandbox: 'none' });
  const workspace = await bench.hidden();
  await sh(workspace, 'git mv Notes.txt notes.txt && echo four >>notes.txt');
  const { files } = await workspace.changes();
  expect(listing({ files })).toEqual(['deleted Notes.txt', 'added notes.txt']);
  expect(files.flatMap(({ added }) => added)).toMatchObject([{ line: 4, text: 'four' }]);
  await workspace.close();
  expect(await sh(await bench.hidden(), 'ls; git status --short')).toBe('Notes.txt');
});

test('so do the files of a folder that is renamed to another case, and those of a setup', async () => {
  const bench = await benchOn(tempRepo({ 'Docs/a.txt': 'a\n' }), { sandbox: 'none' });
  const workspace = await bench.hidden('echo b >Made.txt');
  await sh(workspace, 'mv Docs x; mv x docs; mv Made.txt x; mv x made.txt');
  const expected = ['deleted Docs/a.txt', 'deleted Made.txt', 'added docs/a.txt', 'added made.txt'];
  expect(listing(await workspace.changes())).toEqual(expected);
});

test("a trial's git ignores case where the disk does", async () => {
  const workspace = await (await benchOn(tempRepo({}), { sandbox: 'none' })).hidden();
  expect(await sh(workspace, 'git config --bool --default false core.ignorecase')).toBe(String(ignoresCase()));
});

test('a repo that tracks two names which differ only in case starts clean', async () => {
  const root = tempRepo({ 'a.txt': 'a\n' });
  git(root, 'update-index', '--add', '--cacheinfo', `100644,${git(root, 'rev-parse', 'HEAD:a.txt')},A.txt`);
  const workspace = await (await benchOn(root, { sandbox: 'none' })).hidden();
  expect(await sh(workspace, 'git status --short; echo b >b.txt')).toBe('');
  expect((await workspace.changes()).files).toMatchObject([{ path: 'b.txt' }]);
});
