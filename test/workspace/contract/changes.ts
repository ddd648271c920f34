import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { benchOn, sh } from '../trial.js';

const LINES = Array.from({ length: 12 }, (_, index) => `line ${index + 1}\n`).join('');
const FILES = { 'src/a.txt': LINES, 'src/b.txt': 'b\n', 'src/c.txt': 'c\n', '.gitignore': '*.log\n' };

const summary = ({ files }) => files.map(({ change, path }) => `${change} ${path}`);
const undated = (file) => ({ ...file, changedAt: undefined, changedBy: undefined });

export function changeTests(sandbox) {
  const open = async (files = FILES) => (await benchOn(tempRepo(files), { sandbox })).hidden();
  const changesAfter = async (command, files) => {
    const workspace = await open(files);
    await sh(workspace, command);
    return workspace.changes();
  };

  test('looking around changes nothing', async () => {
    expect(await changesAfter('git status; touch src/a.txt; echo x >x.log')).toEqual({
      patch: '',
      files: [],
      commits: [],
      restored: [{ path: 'src/a.txt', changedAt: expect.any(Number) }],
      unpatched: true,
    });
  });

  test('gives each run of added lines, committed or not, and the finished file', async () => {
    const edited = LINES.replace('line 2\n', 'two\n+too\n').replace('line 12\n', 'line 12\n@@ -1 +9 @@');
    const { files } = await changesAfter(`printf %s '${edited}' >src/a.txt; git commit -qam edit; rm src/b.txt`);
    expect(files.map(undated)).toEqual([
      {
        path: 'src/a.txt',
        change: 'modified',
        content: edited,
        added: [
          { line: 2, text: 'two\n+too', replaced: 'line 2' },
          { line: 14, text: '@@ -1 +9 @@', replaced: '' },
        ],
      },
      { path: 'src/b.txt', change: 'deleted', added: [] },
    ]);
  });

  test('sees an edit that keeps the size and the time', async () => {
    const changes = await changesAfter('cp -p src/b.txt t.log; echo B >src/b.txt; touch -r t.log src/b.txt');
    expect(summary(changes)).toEqual(['modified src/b.txt']);
  });

  test('sees what went with a folder that was removed and made again', async () => {
    const changes = await changesAfter('rm -r src; mkdir src; echo b >src/b.txt');
    expect(summary(changes)).toEqual(['deleted src/a.txt', 'deleted src/c.txt']);
  });

  test('the lines of a moved file are not new', async () => {
    const changes = await changesAfter('mv src/a.txt moved.txt; echo new >>moved.txt');
    expect(summary(changes)).toEqual(['added moved.txt', 'deleted src/a.txt']);
    expect(changes.files[0].added).toMatchObject([{ line: 13, text: 'new' }]);
  });

  test('lists new commits on any ref, and no stash or note', async () => {
    const { commits } = await changesAfter(
      `git checkout -qb side; git commit -q --allow-empty -m one -m 'why, and
how'; git notes add -m note; git checkout -q --detach; git commit -q --allow-empty -m two; echo x >src/b.txt; git stash -q`,
    );
    expect(commits).toEqual([
      { subject: 'one', body: 'why, and\nhow' },
      { subject: 'two', body: '' },
    ]);
  });

  test("the agent's git settings neither run nor hide anything", async () => {
    const workspace = await open();
    await sh(
      workspace,
      `echo x >src/b.txt; git commit -qam one; echo y >new.txt; echo new.txt >.git/info/exclude
       printf '#!/bin/sh\\ntouch "%s/ran"\\n' "$PWD" >trap.log; chmod +x trap.log
       for key in core.fsmonitor core.pager diff.external filter.x.clean gpg.program; do git config $key "$PWD/trap.log"; done
       git config log.showSignature true; rm .git/info/attributes; echo '* filter=x -diff' >.gitattributes`,
    );
    const changes = await workspace.changes();
    expect(summary(changes)).toEqual(['added .gitattributes', 'added new.txt', 'modified src/b.txt']);
    expect(changes.files[1].added).toMatchObject([{ line: 1, text: 'y' }]);
    expect(changes.commits).toHaveLength(1);
    expect(await workspace.read('ran')).toBeUndefined();
  });

  test('a commit is still seen after the agent broke its git config', async () => {
    const { commits } = await changesAfter('git commit -q --allow-empty -m one; echo "[broken" >>.git/config');
    expect(commits).toEqual([{ subject: 'one', body: '' }]);
  });

  test('files in a repo that the agent made inside the tree count', async () => {
    const changes = await changesAfter(
      'git init -q app; echo x >app/x.js; git init -q app/deep; echo y >app/deep/y.js',
    );
    expect(summary(changes)).toEqual(['added app/deep/y.js', 'added app/x.js']);
  });

  test('a patch replays binary files, other encodings, links, modes and odd names', async () => {
    const bench = await benchOn(tempRepo(FILES), { sandbox });
    const [first, second] = [await bench.hidden(), await bench.hidden()];
    await sh(
      first,
      `printf '\\0\\1\\377' >blob; printf 'caf\\351\\r\\n' >latin.txt; chmod +x src/a.txt; rm src/b.txt; ln -s a.txt src/b.txt
       rm src/c.txt; mkdir src/c.txt; : >src/c.txt/empty; echo 'trailing ' >'é "q" *
.txt'; echo z >z`,
    );
    const { patch, files } = await first.changes();
    expect(undated(files.find(({ path }) => path === 'blob'))).toEqual({ path: 'blob', change: 'added', added: [] });
    expect(files.find(({ path }) => path === 'z').added).toMatchObject([{ line: 1, text: 'z' }]);
    await second.apply(JSON.parse(JSON.stringify(patch)));
    const tree = 'git add -A && git ls-files --stage';
    expect(await sh(second, tree)).toBe(await sh(first, tree));
    await expect(second.apply(patch)).rejects.toThrow('does not apply');
  });

  test('a huge file is listed but kept out of the patch', async () => {
    const changes = await changesAfter('head -c 20000000 /dev/zero | tee huge.log >huge; echo x >small');
    expect(summary(changes)).toEqual(['added huge', 'added small']);
    expect(changes.patch.length).toBeLessThan(200);
  });

  test('many large files, new, deleted or changed, are listed, and the patch keeps the rest', async () => {
    const old = { ...FILES, 'gone.txt': 'g\n'.repeat(5e6), 'grown.txt': 'g\n' };
    const bench = await benchOn(tempRepo(old), { sandbox });
    const [first, second] = [await bench.hidden(), await bench.hidden()];
    await sh(
      first,
      `for n in 1 2 3 4 5 6; do head -c 10000000 /dev/urandom >build-$n; done
       rm gone.txt; yes | head -c 9000000 >grown.txt; echo x >src/b.txt; mv src/a.txt moved.txt`,
    );
    const changes = await first.changes();
    expect(summary(changes)).toEqual([
      ...[1, 2, 3, 4, 5, 6].map((n) => `added build-${n}`),
      ...['deleted gone.txt', 'modified grown.txt', 'added moved.txt', 'deleted src/a.txt', 'modified src/b.txt'],
    ]);
    expect([changes.unpatched, changes.files.at(-1).added]).toMatchObject([true, [{ line: 1, text: 'x' }]]);
    await second.apply(changes.patch);
    expect(summary(await second.changes())).toEqual(['added moved.txt', 'deleted src/a.txt', 'modified src/b.txt']);
  });

  test('write and read follow no link out of the tree', async () => {
    const outside = tempFolder({ secret: 'mauve' });
    const workspace = await open();
    await sh(
      workspace,
      `ln -s '${outside}' out; ln -s '${outside}' gone; ln -s '${outside}/secret' leak; ln -s src in; mkfifo pipe`,
    );
    for (const path of ['leak', 'out/secret', 'pipe', 'src', '../x', 'absent']) {
      expect(await workspace.read(path), path).toBeUndefined();
    }
    expect(String(await workspace.read('in/b.txt'))).toBe('b\n');
    const bytes = Buffer.from('new');
    await workspace.write(
      new Map([
        ['out/x', bytes],
        ['leak', bytes],
        ['a/b/x.log', bytes],
        ['gone/secret', null],
        ['src/b.txt', null],
      ]),
    );
    expect(readdirSync(outside)).toEqual(['secret']);
    expect(await sh(workspace, 'cat out/x leak')).toBe('newnew');
    expect(String(await workspace.read('a/b/x.log'))).toBe('new');
    expect(await workspace.read('src/b.txt')).toBeUndefined();
    await expect(workspace.write(new Map([['../x', bytes]]))).rejects.toThrow('not a path in the tree');
  });

  test("read gives the repo's own files, through its links too", async () => {
    const root = tempRepo(FILES);
    symlinkSync('src/b.txt', join(root, 'link'));
    const workspace = await (await benchOn(root, { sandbox })).hidden();
    expect([String(await workspace.read('src/c.txt')), String(await workspace.read('link'))]).toEqual(['c\n', 'b\n']);
  });
}
