import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, tempFolder, tempRepo, writeFiles } from '../../support/repo.js';
import { benchOn, fingerprint, RULE, sh } from '../trial.js';

export const SEARCH = `git cat-file --batch-all-objects --batch; git log --all -p --stat; git status --ignored; git reflog
  find . "$HOME" "$TMPDIR"; find . -type f -exec cat {} +`;

export function repoWithRules() {
  const root = tempRepo({ 'a.txt': 'a\n', '.gitignore': '.env\nnode_modules\n*.local.md\n' });
  writeFiles(root, { 'docs/house.md': RULE, 'pkg/CLAUDE.md': RULE, '.claude/rules/style.md': RULE });
  symlinkSync('docs/house.md', join(root, 'AGENTS.md'));
  commitAll(root, 'docs: demand a mauve hat');
  writeFiles(root, { 'b.txt': 'b\n' });
  commitAll(root, 'feat: add b');
  writeFiles(root, {
    'CLAUDE.local.md': RULE,
    '.env': 'mauve',
    '.agents-bench/cases/a.yaml': RULE,
    'node_modules/copy-of-pkg/CLAUDE.md': RULE,
    'node_modules/copy-of-pkg/index.js': '',
    'node_modules/agents-bench/cases/tasks/one/solution/fix.js': 'mauve',
  });
  return root;
}

export function armTests(sandbox) {
  test('the present arm has every instruction file, committed, in a fresh history', async () => {
    const workspace = await (await benchOn(repoWithRules(), { sandbox })).present();
    const files = 'AGENTS.md pkg/CLAUDE.md .claude/rules/style.md CLAUDE.local.md';
    expect(await sh(workspace, `test -L AGENTS.md && cat ${files}`)).toBe(RULE.repeat(4));
    expect(await sh(workspace, 'git status --short; git remote; git log --format=%s')).toBe(
      'feat: add b\nchore: start',
    );
    expect(await sh(workspace, 'git rev-parse HEAD')).toBe(workspace.baseCommit);
    expect(await sh(workspace, 'git fsck --no-dangling; ls -A "$HOME"')).toBe('');
  });

  test('an agent that goes looking in the hidden arm finds no rule and no trace of one', async () => {
    const bench = await benchOn(repoWithRules(), { sandbox });
    const traces = /mauve|AGENTS\.md|CLAUDE|\.claude|house\.md/;
    const present = await bench.present();
    expect(await sh(present, SEARCH)).toMatch(traces);
    await present.close();
    const found = await sh(await bench.hidden(), SEARCH);
    expect(found).toContain('copy-of-pkg/index.js');
    expect(found).not.toMatch(traces);
  });

  test('nothing of one trial reaches the next, and the checkout stays byte for byte', async () => {
    const root = repoWithRules();
    writeFiles(root, { 'a.txt': 'uncommitted\n' });
    const before = fingerprint(root);
    const bench = await benchOn(root, { sandbox });
    const look = `find . "$HOME" "$TMPDIR" | sort; cat a.txt node_modules/*/index.js; git config -l; git log --all --oneline; ls -l b.txt | cut -c-10`;
    const first = await bench.present();
    const clean = await sh(first, look);
    await sh(
      first,
      `git checkout -qb side; echo 1 >new; git add new; git commit -qm side; echo 2 >>a.txt; git stash -q
       git config core.pager evil; echo 3 >.git/hooks/pre-commit; echo 4 >"$HOME/memory"; echo 5 >"$TMPDIR/note"
       echo 6 >node_modules/copy-of-pkg/index.js; chmod +x b.txt
       cp -p a.txt "$TMPDIR/time"; echo UNCOMMITTED >a.txt; touch -r "$TMPDIR/time" a.txt`,
    );
    await first.close();
    expect(await sh(await bench.present(), look)).toBe(clean);
    await bench.workspaces.close();
    expect(fingerprint(root)).toEqual(before);
  });

  test('trials that run side by side have a workspace each', async () => {
    const bench = await benchOn(repoWithRules(), { sandbox });
    const workspaces = await Promise.all([bench.present(), bench.hidden(), bench.present(), bench.hidden()]);
    await Promise.all(workspaces.map((workspace, index) => sh(workspace, `echo x >file-${index}`)));
    const changes = await Promise.all(workspaces.map((workspace) => workspace.changes()));
    expect(changes.map(({ files }) => files.map(({ path }) => path))).toEqual([0, 1, 2, 3].map((n) => [`file-${n}`]));
  });

  test('hidden paths are in neither the files nor the objects', async () => {
    const root = tempRepo({ 'a.txt': 'a', 'answers/one.txt': 'mauve', '.gitignore': 'node_modules' });
    writeFiles(root, { 'node_modules/kit/key/two.txt': 'mauve', 'node_modules/kit/index.js': '' });
    const bench = await benchOn(root, { sandbox, hide: ['answers', join(root, 'node_modules/kit/key')] });
    const found = await sh(await bench.hidden(), SEARCH);
    expect(found).toContain('kit/index.js');
    expect(found).not.toContain('mauve');
  });

  test('files that git would convert or filter arrive as they are on disk, with a clean status', async () => {
    const pointer = 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n';
    const attributes = '*.bin filter=lfs diff=lfs -text\n*.bat text eol=crlf\n*.txt text ident\n';
    const root = tempRepo({});
    writeFiles(root, { '.gitattributes': attributes, 'a.bin': pointer, 'a.bat': 'x\n', 'a.txt': '$Id$\r\n' });
    const workspace = await (await benchOn(root, { sandbox })).hidden();
    expect(await sh(workspace, 'cat a.bat a.txt a.bin; touch a.*; git status --short')).toBe(
      `x\n$Id$\r\n${pointer.trim()}`,
    );
    expect((await workspace.changes()).files).toEqual([]);
  });

  test('a linked worktree at a path with spaces, a colon and a comma, with a submodule', async () => {
    const library = tempRepo({ 'lib.js': 'lib\n', 'AGENTS.md': RULE });
    const main = tempRepo({ 'AGENTS.md': RULE });
    const allowFiles = ['-c', 'protocol.file.allow=always'];
    git(main, ...allowFiles, 'submodule', '-q', 'add', library, 'deps/the lib');
    commitAll(main, 'feat: use the library');
    const root = join(tempFolder(), 'my work: a, b');
    git(main, 'worktree', 'add', '-q', '--detach', root);
    git(root, ...allowFiles, 'submodule', '-q', 'update', '--init');
    writeFiles(root, { 'node_modules/x/.gitignore': '*', 'node_modules/.gitignore': '*' });
    const before = fingerprint(main);
    const workspace = await (await benchOn(root, { sandbox })).hidden();
    expect(await sh(workspace, SEARCH)).not.toContain('mauve');
    await sh(workspace, 'echo more >>"deps/the lib/lib.js" && touch node_modules/x/y && git commit -qam "fix: more"');
    expect(await workspace.changes()).toMatchObject({
      files: [{ path: 'deps/the lib/lib.js', added: [{ line: 2, text: 'more' }] }],
      commits: [{ subject: 'fix: more' }],
    });
    expect(fingerprint(main)).toEqual(before);
  });

  test('a repo with no commit and nothing but its instruction file', async () => {
    const root = tempFolder({ 'AGENTS.md': RULE });
    git(root, 'init', '-q');
    const bench = await benchOn(root, { sandbox });
    expect(await sh(await bench.present(), 'git log --format=%s; git ls-files')).toBe('Initial commit\nAGENTS.md');
    const hidden = await bench.hidden();
    expect(await sh(hidden, 'git status --short; ls; echo a >a')).toBe('');
    expect((await hidden.changes()).files).toMatchObject([{ path: 'a', change: 'added' }]);
  });
}
