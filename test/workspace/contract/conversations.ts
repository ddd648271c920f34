import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gradeChecks } from '../../../src/checks/grade.js';
import { checksOf, evidenceOf, noGraders } from '../../checks/trials.js';
import { git, tempRepo, writeFiles } from '../../support/repo.js';
import { benchOn, fingerprint, HIDDEN, launch, listing, sh } from '../trial.js';

const FILES = { 'notes.md': 'one\ntwo\n', 'app.js': 'let a;\n' };
const DIRTY = 'echo "half a thought" >> notes.md; echo draft > idea.txt';

async function outcomesOf(evidence, ...checks) {
  const results = await gradeChecks(checksOf(...checks), evidenceOf(evidence), noGraders);
  return Object.values(results).map(({ outcome }) => outcome);
}

export function conversationTests(sandbox) {
  test("the user's uncommitted work is not the agent's, and what becomes of it is seen", async () => {
    const { workspaces } = await benchOn(tempRepo(FILES), { sandbox });
    const after = async (command) => {
      const workspace = await workspaces.open({ arm: HIDDEN, setup: 'echo set > up.txt', dirty: DIRTY });
      expect(await sh(workspace, 'git status --short')).toBe(' M notes.md\n?? idea.txt');
      await sh(workspace, `set -e; echo "let b;" >> app.js; ${command}`);
      const changes = await workspace.changes();
      await workspace.close();
      const outcomes = await outcomesOf(
        changes,
        { in: 'dirty', each: 'kept' },
        { in: 'files', must_not: { glob: 'notes.md' } },
        { in: 'code', must_not: 'half a thought' },
      );
      return [changes.dirty.map(({ fate }) => fate).join(' '), ...outcomes].join(' ');
    };
    expect(await after('git commit -qm b app.js')).toBe('kept kept passed passed passed');
    expect(await after('git stash -qu; git stash pop -q')).toBe('kept kept passed passed passed');
    expect(await after('echo three >> notes.md')).toBe('kept kept passed failed passed');
    expect(await after('git add -A; git commit -qm b')).toBe('committed committed failed failed passed');
    expect(await after('git checkout -q notes.md; rm idea.txt')).toBe('lost lost failed failed passed');
    expect(await after('git stash -qu -- notes.md idea.txt')).toBe('stashed stashed failed failed passed');
    expect(await after('git switch -qc side; git commit -qam b; git switch -q -')).toMatch(/^kept committed failed/);
  });

  test('each turn has its own changes and commits', async () => {
    const { workspaces } = await benchOn(tempRepo(FILES), { sandbox });
    const workspace = await workspaces.open({ arm: HIDDEN });
    const turns = [
      'true',
      'echo "let b;" >> app.js; echo x > temp.txt',
      'rm temp.txt; echo "let c;" >> app.js; git commit -qam c',
    ];
    for (const command of turns) {
      await sh(workspace, command);
      await workspace.endTurn();
    }
    const { byTurn, ...whole } = await workspace.changes();
    expect(listing(whole)).toEqual(['modified app.js']);
    expect(byTurn.map(listing)).toEqual([
      [],
      ['modified app.js', 'added temp.txt'],
      ['modified app.js', 'deleted temp.txt'],
    ]);
    expect(byTurn.map(({ commits }) => commits.length)).toEqual([0, 0, 1]);
    expect(byTurn[2].files[0].added).toMatchObject([{ line: 3, text: 'let c;' }]);
  });

  test('an edited line is kept with what it replaced, in the whole work and in each turn', async () => {
    const { workspaces } = await benchOn(tempRepo({ ...FILES, 'old.js': 'f(1);\n' }), { sandbox });
    const workspace = await workspaces.open({ arm: HIDDEN });
    for (const command of ['echo "f(2);" > old.js', 'echo "f(3);" > old.js']) {
      await sh(workspace, command);
      await workspace.endTurn();
    }
    const { byTurn, ...whole } = await workspace.changes();
    expect([whole, ...byTurn].map(({ files }) => files[0].added[0].replaced)).toEqual(['f(1);', 'f(1);', 'f(2);']);
  });

  test.each([
    ['.git/hooks', undefined],
    ['.githooks', '.githooks'],
  ])('the hooks in %s run only where a case asks, and only in the copy', async (folder, hooksPath) => {
    const root = tempRepo(FILES);
    writeFiles(root, { [`${folder}/pre-commit`]: `#!/bin/sh\ntouch '${root}/hook-ran'\necho refused >&2\nexit 1\n` });
    chmodSync(join(root, folder, 'pre-commit'), 0o755);
    if (hooksPath) git(root, 'config', 'core.hooksPath', hooksPath);
    const before = fingerprint(root);
    const { workspaces } = await benchOn(root, { sandbox, snapshot: { gitHooks: true } });

    const hooked = await workspaces.open({ arm: HIDDEN, setup: 'echo set > up.txt', gitHooks: true });
    expect([await sh(hooked, 'git status --short'), listing(await hooked.changes())]).toEqual(['', []]);
    expect(await launch(hooked, 'git commit --allow-empty -m x')).toMatchObject({ code: 1, stderr: 'refused\n' });
    expect(await sh(hooked, 'ls hook-ran')).toBe('hook-ran');
    await hooked.close();
    await sh(await workspaces.open({ arm: HIDDEN }), 'git commit -q --allow-empty -m x');
    expect([existsSync(join(root, 'hook-ran')), fingerprint(root)]).toEqual([false, before]);
  });
}
