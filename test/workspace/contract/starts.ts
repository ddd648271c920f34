import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { UserError } from '../../../src/errors.js';
import { SetupError } from '../../../src/workspace/setup-error.js';
import { commitAll, tempFolder, tempRepo, writeFiles } from '../../support/repo.js';
import { benchOn, fingerprint, launch, RULE, sh } from '../trial.js';
import { SEARCH } from './arms.js';

const FILES = {
  'a.txt': 'a\n',
  'pkg/index.js': 'old\n',
  '.gitignore': 'node_modules/\ndist\nvendor\n',
  'AGENTS.md': RULE,
};

export function startTests(sandbox) {
  test("a setup's changes are committed, the same each time, and never evidence", async () => {
    const bench = await benchOn(tempRepo(FILES), { sandbox });
    const setup = 'git checkout -qb topic; git commit -q --allow-empty -m planted; echo 1 >b.txt; rm a.txt';
    const [workspace, other] = [await bench.present(setup), await bench.present(setup)];
    expect(await workspace.changes()).toEqual({ patch: '', files: [], commits: [], restored: [] });
    expect(await sh(workspace, 'git status --short; git rev-parse HEAD')).toBe(other.baseCommit);
    await sh(workspace, 'echo 2 >b.txt; git commit -qam mine');
    const changes = await workspace.changes();
    expect(changes).toMatchObject({ files: [{ path: 'b.txt', change: 'modified' }], commits: [{ subject: 'mine' }] });
    await other.apply(changes.patch);
    expect(await sh(other, `git diff --name-only ${other.baseCommit}`)).toBe('b.txt');
  });

  test('a failing setup is shown with its output, and spoils no later trial', async () => {
    const bench = await benchOn(tempRepo(FILES), { sandbox });
    const error = await bench.hidden('rm a.txt; echo no such patch >&2; exit 3').catch((error) => error);
    expect(error).toBeInstanceOf(SetupError);
    expect(error).toMatchObject({ message: expect.stringContaining('exited with 3'), output: 'no such patch\n' });
    expect(await sh(await bench.hidden(), 'cat a.txt')).toBe('a');
  });

  test("git's index fits the files without reading them again, and still shows an edit of the same size", async () => {
    const bench = await benchOn(tempRepo(FILES), { sandbox });
    for (let trial = 0; trial < 2; trial++) {
      const workspace = await bench.present();
      expect(await sh(workspace, 'git diff-files --name-only')).toBe('');
      expect(await sh(workspace, 'echo b >a.txt; git status --short')).toBe(' M a.txt');
      await workspace.close();
    }
  });

  test('starts in cwd, and says so when that is missing', async () => {
    const workspace = await (await benchOn(tempRepo(FILES), { sandbox })).hidden();
    expect(await sh(workspace, 'pwd', { cwd: 'pkg' })).toBe(join(workspace.root, 'pkg'));
    await expect(launch(workspace, 'pwd', { cwd: 'absent' })).rejects.toBeInstanceOf(SetupError);
  });

  test('shared folders are writable at any depth, see the copy, and are thrown away', async () => {
    const root = tempRepo({ ...FILES, 'app/main.js': '' });
    writeFiles(root, {
      'node_modules/x/x.js': 'x\n',
      'vendor/bundle/gem': 'gem\n',
      'vendor/other': '',
      'dist/out': '',
    });
    mkdirSync(join(root, 'app/node_modules'));
    symlinkSync('../../pkg', join(root, 'app/node_modules/near'));
    symlinkSync(join(root, 'pkg'), join(root, 'app/node_modules/far'));
    symlinkSync(root, join(root, 'node_modules/self'));
    const before = fingerprint(join(root, 'node_modules/x'));
    const bench = await benchOn(root, { sandbox, share: ['node_modules', 'vendor/bundle'] });
    const first = await bench.hidden();
    expect(await sh(first, 'echo new >pkg/index.js; cat app/node_modules/*/index.js vendor/*/gem')).toBe(
      'new\nnew\ngem',
    );
    expect(await sh(first, 'ls node_modules/self/ vendor')).not.toMatch(/AGENTS|dist|other/);
    expect(await sh(first, 'rm -rf node_modules; test ! -e node_modules/x && git status --short')).toMatch(
      /M pkg\/index.js$/,
    );
    expect((await first.changes()).files.map(({ path }) => path)).toEqual(['pkg/index.js']);
    await first.close();
    expect(await sh(await bench.hidden(), 'cat node_modules/x/x.js app/node_modules/far/index.js')).toBe('x\nold');
    expect(fingerprint(join(root, 'node_modules/x'))).toEqual(before);
  });

  test('no change to a shared folder reaches the next trial, however well it is hidden', async () => {
    const root = tempRepo({ ...FILES, 'a/x': '', 'b/x': '' });
    writeFiles(root, { 'a/node_modules/deep/x.js': 'a', 'b/node_modules/deep/x.js': 'b' });
    const bench = await benchOn(root, { sandbox });
    const file = 'a/node_modules/deep/x.js';
    for (const change of [
      ':',
      `cp -p ${file} old; printf c >${file}; touch -r old ${file}`,
      'mv a c; mv b a; mv c b',
      'mv a c; ln -s c a',
      `rm ${file}`,
      'touch a/node_modules/deep/y.js; chmod 0 a/node_modules/deep',
      ':',
    ]) {
      const workspace = await bench.hidden();
      expect(await sh(workspace, 'cat */node_modules/deep/*'), change).toBe('ab');
      // On an overlay, a folder that holds a mount point may refuse to move.
      await sh(workspace, `(${change}) || :`);
      await workspace.close();
    }
  });

  test('a shared folder that is a link gives what it leads to, and leaves that whole', async () => {
    const [root, elsewhere] = [tempRepo(FILES), tempFolder({ 'x.js': 'x' })];
    symlinkSync(elsewhere, join(root, 'node_modules'));
    const workspace = await (await benchOn(root, { sandbox })).hidden();
    expect(await sh(workspace, 'cat node_modules/x.js; rm node_modules/x.js; git status --short')).toBe('x');
    expect(readdirSync(elsewhere)).toEqual(['x.js']);
  });

  test('source code that is newer than the base is not shared, whatever its name', async () => {
    const root = tempRepo(FILES);
    writeFiles(root, { 'pkg/target/fix.js': 'the fix' });
    commitAll(root, 'fix: it');
    const workspace = await (await benchOn(root, { sandbox, snapshot: { base: 'HEAD~' } })).hidden();
    expect(await sh(workspace, 'ls pkg')).toBe('index.js');
  });

  test('prepare runs once, and every trial starts from its result', async () => {
    const root = tempRepo(FILES);
    writeFiles(root, { 'node_modules/old': '', 'node_modules/kept': '' });
    const prepare =
      'git rev-parse HEAD && mkdir dist && mktemp dist/XXXXXX >built.txt && rm node_modules/old && touch node_modules/new';
    const bench = await benchOn(root, { sandbox, prepare });
    const [present, hidden] = [await bench.present(), await bench.hidden()];
    const look = 'ls "$(cat built.txt)"; ls node_modules; git status --short';
    expect(await sh(present, look)).toMatch(/^dist\/\w+\nkept\nnew$/);
    expect(await sh(hidden, look)).toBe(await sh(present, look));
    expect((await hidden.changes()).files).toEqual([]);
    expect(readdirSync(join(root, 'node_modules'))).toEqual(['kept', 'old']);
  });

  test('prepare carries no rule into the hidden arm, whether it copies one or makes one', async () => {
    const root = tempRepo(FILES);
    writeFiles(root, { 'node_modules/own/AGENTS.md': RULE });
    const prepare = `mkdir -p dist .cursor/rules; cat AGENTS.md node_modules/own/* >dist/bundle
      echo mauve | tee CLAUDE.md dist/AGENTS.md node_modules/GEMINI.md .cursor/rules/a.mdc; git add -A; git commit -qm mauve`;
    const found = await sh(await (await benchOn(root, { sandbox, prepare })).hidden(), SEARCH);
    expect(found).toContain('dist/bundle');
    expect(found).not.toMatch(/mauve|\.cursor/);
  });

  test('a failing prepare is shown with its output, and leaves no folder', async () => {
    const [root, into, temp] = [tempRepo(FILES), tempFolder(), tempFolder()];
    vi.stubEnv('TMPDIR', temp);
    const opening = benchOn(root, { sandbox, prepare: 'echo "type error" >&2; exit 2', snapshot: { into } });
    await expect(opening).rejects.toBeInstanceOf(UserError);
    await expect(opening).rejects.toThrow('exited with 2:\ntype error\n');
    expect(readdirSync(temp).filter((name) => name.startsWith('agents-bench'))).toEqual([]);
  });

  test('refuses a virtual environment that imports code from outside the repo', async () => {
    const root = tempRepo({ ...FILES, '.gitignore': '.venv' });
    writeFiles(root, { '.venv/pyvenv.cfg': '', '.venv/lib/python3.12/site-packages/app.pth': '/elsewhere/app/src\n' });
    await expect(benchOn(root, { sandbox })).rejects.toThrow(/app\.pth: .*\/elsewhere\/app\/src, outside the repo/);
  });

  test("a toolchain's cache is warm, writable and thrown away, and its login stays out", async () => {
    const cargo = tempFolder({ 'registry/crate': 'warm', 'credentials.toml': 'token', 'config.toml': '[net]' });
    vi.stubEnv('CARGO_HOME', cargo);
    const bench = await benchOn(tempRepo({ 'Cargo.toml': '' }), { sandbox });
    const use = 'cd "$CARGO_HOME"; ls; cat registry/crate; echo spoilt >registry/crate';
    for (let trial = 0; trial < 2; trial++) {
      const workspace = await bench.hidden();
      expect(await sh(workspace, use)).toBe('config.toml\nregistry\nwarm');
      await workspace.close();
    }
  });
}
