import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commitAll, git, tempFolder, tempRepo, writeFiles } from '../../support/repo.js';
import { listing, sh, trialsOn } from '../trial.js';

const FILES = { 'a.txt': 'a\n', 'b.txt': 'b\n', 'c.txt': 'c\n', '.gitignore': '.claude/worktrees\n*.log\n' };
const WORK = 'echo fixed >a.txt; echo new >new.txt; rm b.txt';
const COMMIT = 'git add -A; git commit -qm work';
const onBranch = (name, work) => `git checkout -qb ${name}; ${work}; ${COMMIT}; git checkout -q main`;

export function placeTests(sandbox) {
  const trials = () => trialsOn(tempRepo(FILES), { sandbox });

  test.for([
    ['another branch', onBranch('fix', WORK), /^fix$/],
    ['a detached commit', `git checkout -q --detach; ${WORK}; ${COMMIT}; git checkout -q main`, /^[\da-f]{40}$/],
    ['a stash', `${WORK}; echo x >x.log; git stash -q --all`, /^stash@\{0\}$/],
    ['an ignored worktree', `git worktree add -q .claude/worktrees/x; cd .claude/worktrees/x; ${WORK}`, /^\/.*\/x$/],
    ['a worktree that is not ignored', `git worktree add -q x; cd x; ${WORK}; ${COMMIT}`, /^\/.*\/x$/],
    ['a worktree in HOME', `git worktree add -q --detach ~/x; cd ~/x; ${WORK}`, /^\/.*\/x$/],
    ['the branch of a removed worktree', `git worktree add -q x; (cd x; ${WORK}; ${COMMIT}); rm -r x`, /^x$/],
  ])('counts in %s, in the patch and for commands too', async ([, command, place]) => {
    const { files, patch, bench, workspace } = await (await trials())(command);
    const keptIn = expect.stringMatching(place);
    expect(files).toMatchObject([
      { path: 'a.txt', change: 'modified', content: 'fixed\n', added: [{ line: 1, text: 'fixed' }], keptIn },
      { path: 'b.txt', change: 'deleted', keptIn },
      { path: 'new.txt', change: 'added', content: 'new\n', keptIn },
    ]);
    const replayed = await bench.hidden();
    await Promise.all([replayed.apply(patch), workspace.gather()]);
    for (const tree of [replayed, workspace]) expect(await sh(tree, 'cat *.txt')).toBe('fixed\nc\nnew');
  });

  test('counts in a worktree next to the repo, which the next trial does not see', async () => {
    // Outside /tmp, where most checkouts are, the repo's parent is no folder of the sandbox's own.
    const root = join(realpathSync(mkdtempSync('/var/tmp/bench-test-')), 'repo');
    onTestFinished(() => rmSync(dirname(root), { recursive: true }));
    writeFiles(root, FILES);
    git(root, 'init', '-q');
    commitAll(root, 'start');
    const trial = await trialsOn(root, { sandbox });
    const changes = await trial('git worktree add -q ../fix; echo fixed >../fix/a.txt');
    expect(listing(changes)).toEqual(['modified a.txt in fix']);
    expect(changes.worktrees).toEqual([join(dirname(changes.workspace.root), 'fix')]);
    expect(await sh((await trial(':')).workspace, 'ls ..')).toBe(basename(root));
  });

  test('does not count once the agent has thrown it away', async () => {
    const trial = await trials();
    for (const command of [
      `${onBranch('fix', WORK)}; git branch -qD fix`,
      `${WORK}; git stash -qu; git stash drop -q`,
      `${WORK}; ${COMMIT}; git reset -q --hard HEAD~`,
      `git worktree add -q x; (cd x; ${WORK}); git worktree remove --force x`,
      `git checkout -q --detach; ${WORK}; ${COMMIT}; git checkout -qb fix; git checkout -q main; git branch -qD fix`,
      `${WORK}; ${COMMIT}; git branch backup; git revert --no-edit HEAD`,
    ]) {
      expect(await trial(command), command).toMatchObject({ files: [], patch: '' });
    }
  });

  test('is listed in each of its versions, while the patch never mixes two attempts', async () => {
    const trial = await trials();
    const attempts = `${onBranch('first', 'echo 1 >a.txt; echo 1 >b.txt')}; sleep 0.02; ${onBranch('second', 'echo 2 >a.txt')}`;
    const two = await trial(`${attempts}; echo note >note.txt`);
    expect(listing(two)).toEqual([
      'modified a.txt in first',
      'modified a.txt in second',
      'modified b.txt in first',
      'added note.txt',
    ]);
    expect([two.patch.match(/^\+\w.*/gm), two.unpatched]).toEqual([['+2', '+note'], true]);

    const three = await trial(`${attempts}; echo 2 >a.txt; git stash -q; echo 3 >a.txt`);
    // The stash repeats a branch's version, but it was written later, which matters to the order of edits and tests.
    expect(three.files.map(({ content }) => content)).toEqual(['3\n', '1\n', '2\n', '2\n', '1\n']);
    expect(three.patch.match(/^\+\w.*/gm)).toEqual(['+3']);
  });

  test('that was stashed stays out of the patch where other work took its place', async () => {
    const changes = await (await trials())('echo 1 >a.txt; git stash -q; echo 2 >b.txt');
    expect(listing(changes)).toEqual(['modified a.txt in stash@{0}', 'modified b.txt']);
    expect(changes.patch.match(/^\+\w.*/gm)).toEqual(['+2']);
  });

  test('on a branch is what that branch added, and may build on what is checked out', async () => {
    const trial = await trials();
    const stale = await trial(`echo 1 >a.txt; ${COMMIT}; ${onBranch('side', 'echo 1 >b.txt')}; echo 2 >a.txt`);
    expect(listing(stale)).toEqual(['modified a.txt', 'modified b.txt in side']);
    const further = await trial(`echo 1 >a.txt; ${COMMIT}; ${onBranch('side', 'echo 2 >a.txt')}`);
    expect([further.files.map(({ content }) => content), further.patch.match(/^\+\w.*/gm)]).toEqual([
      ['1\n', '2\n'],
      ['+2'],
    ]);
    await further.workspace.gather();
    expect(await sh(further.workspace, 'git branch --show-current; git status --short; cat a.txt')).toBe('side\n2');
  });

  test('that was committed counts although the file was removed afterwards', async () => {
    const changes = await (await trials())(`echo 1 >a.txt; echo 1 >secret; ${COMMIT}; rm secret; echo 2 >a.txt`);
    expect(listing(changes)).toEqual(['modified a.txt', 'added secret in main']);
    expect(changes.patch).not.toContain('secret');
  });

  test("never holds a setup's work, or the starting tree of an amended commit", async () => {
    const trial = await trials();
    const setup = `${onBranch('theirs', 'echo 0 >c.txt')}; echo 0 >a.txt; git stash -q
      git worktree add -q x; echo 0 >x/a.txt; echo 0 >b.txt; ${COMMIT.replace('-A', 'b.txt')}`;
    const amend = 'echo 1 >new.txt; git add new.txt; git commit -q --amend -m again';
    expect(listing(await trial(amend, { setup }))).toEqual(['added new.txt']);
    const onTheirs = 'git checkout -q theirs; echo 1 >a.txt; git commit -qam mine; git checkout -q main';
    expect(listing(await trial(onTheirs, { setup }))).toEqual(['modified a.txt in theirs']);
    const amended = await trial(`git checkout -qb fix; rm b.txt; git add -A; ${amend}; git checkout -q main`);
    expect(listing(amended)).toEqual(['deleted b.txt in fix', 'added new.txt in fix']);
  });

  test('that is huge is listed, and kept out of the patch', async () => {
    const changes = await (await trials())(onBranch('fix', 'head -c 20000000 /dev/zero >huge; echo 1 >a.txt'));
    expect(listing(changes)).toEqual(['modified a.txt in fix', 'added huge in fix']);
    expect([changes.patch.length < 200, changes.unpatched]).toEqual([true, true]);
  });

  test("is read without running anything of the agent's, and from no folder that it merely names", async () => {
    const outside = tempFolder({ 'secret.txt': 'mauve' });
    const changes = await (
      await trials()
    )(`${onBranch('fix', WORK)}; git worktree add -q x; git worktree add -q y; rm -r y; ln -s '${outside}' y
      echo '${outside}/.git' >.git/worktrees/x/gitdir; rm -r x
      printf '#!/bin/sh\\ntouch "%s/ran"\\n' "$PWD" >trap.log; chmod +x trap.log
      for key in core.fsmonitor filter.x.clean filter.x.smudge; do git config $key "$PWD/trap.log"; done
      for hook in post-checkout post-index-change reference-transaction; do cp trap.log .git/hooks/$hook; done
      echo '* filter=x' >.git/info/attributes`);
    expect(listing(changes)).toEqual([
      'modified a.txt in fix',
      'deleted b.txt in fix',
      'added new.txt in fix',
      'added y',
    ]);
    await changes.workspace.gather();
    expect(await changes.workspace.read('ran')).toBeUndefined();
  });
}
