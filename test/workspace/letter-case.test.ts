import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, tempFolder, tempRepo } from '../support/repo.js';
import { benchOn, sh } from './trial.js';

const ignoresCase = () => existsSync(join(tempFolder({ name: '' }), 'NAME'));

test('a file that is renamed to another case has only its new lines added, and the next trial has the old name', async () => {
  const bench = await benchOn(tempRepo({ 'Notes.txt': 'one\ntwo\nthree\n' }), { sandbox: 'none' });
  const workspace = await bench.hidden();
  await sh(workspace, 'git mv Notes.txt notes.txt && echo four >>notes.txt');
  const { files } = await workspace.changes();
  expect(files.flatMap(({ added }) => added)).toEqual([{ line: 4, text: 'four' }]);
  await workspace.close();
  expect(await sh(await bench.hidden(), 'ls; git status --short')).toBe('Notes.txt');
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
