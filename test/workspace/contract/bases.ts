import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, tempRepo, writeFiles } from '../../support/repo.js';
import { benchOn, listing, RULE, sh } from '../trial.js';
import { SEARCH } from './arms.js';

const TREE =
  "git status --short; git fsck --no-dangling; find . -name .git -prune -o ! -name . -print | sort | tr '\\n' ' '";

/** All that the last commit brings has the word "solution" in it. */
function repoWithPast() {
  const root = tempRepo({
    'a.txt': 'first\n',
    'same.txt': 'same\n',
    'docs/old.md': 'an outdated rule',
    swap: 'file\n',
  });
  symlinkSync('docs/old.md', join(root, 'AGENTS.md'));
  commitAll(root, 'docs: rules');
  const first = git(root, 'rev-parse', 'HEAD');
  for (const path of ['AGENTS.md', 'docs', 'swap']) rmSync(join(root, path), { recursive: true });
  writeFiles(root, { 'a.txt': 'later\n', 'swap/in.txt': 'in\n' });
  commitAll(root, 'feat: second');
  const second = git(root, 'rev-parse', 'HEAD');
  writeFiles(root, { 'a.txt': 'solution\n', 'solution/deep/new.txt': 'a solution\n', 'AGENTS.md': RULE });
  writeFiles(root, { '.gitignore': 'node_modules\nbuilt\n', 'node_modules/tool.js': '' });
  chmodSync(join(root, 'same.txt'), 0o755);
  commitAll(root, 'feat: the solution');
  return { root, first, second, snapshot: { bases: [first, second] } };
}

export function baseTests(sandbox) {
  test('a trial has the files of its base, whichever start came before it, and finds nothing later', async () => {
    const { root, first, second, snapshot } = repoWithPast();
    const bench = await benchOn(root, { sandbox, snapshot });
    const look = async (base, command) => {
      const workspace = await bench.hidden(undefined, base);
      return sh(workspace, command).finally(() => workspace.close());
    };
    const shared = './node_modules ./node_modules/tool.js ./same.txt';
    expect(await look(undefined, `${TREE}; cat a.txt; test -x same.txt`)).toBe(
      `./.gitignore ./a.txt ${shared} ./solution ./solution/deep ./solution/deep/new.txt ./swap ./swap/in.txt solution`,
    );
    expect(await look(first, `${TREE}; cat a.txt swap; test ! -x same.txt`)).toBe(
      `./a.txt ${shared} ./swap first\nfile`,
    );
    expect(await look(second, `${TREE}; git log --format=%s`)).toBe(
      `./a.txt ${shared} ./swap ./swap/in.txt chore: start`,
    );
    expect(await look(first, SEARCH)).not.toMatch(/solution|later|outdated|mauve/);
    expect(await look(second, SEARCH)).not.toMatch(/solution|mauve/);
  });

  test("work on a base has today's rules, and is measured from that base, whatever prepare left", async () => {
    const { root, second, snapshot } = repoWithPast();
    writeFiles(root, { '.claude/skills/charts/SKILL.md': 'charts' });
    const bench = await benchOn(root, {
      sandbox,
      snapshot,
      prepare: 'mkdir built; echo 1 >built/out; echo 2 >made.txt',
    });
    const workspace = await bench.present('echo 3 >set-up.txt', second);
    expect(await sh(workspace, 'git status --short; cat AGENTS.md .claude/skills/*/* built/out made.txt')).toBe(
      `${RULE}charts1\n2`,
    );
    await sh(
      workspace,
      'echo mine >>a.txt; mkdir solution; echo 1 >solution/b.txt; rm swap/in.txt; git commit -qam mine',
    );
    const changes = await workspace.changes();
    expect(listing(changes)).toEqual(['modified a.txt', 'added solution/b.txt', 'deleted swap/in.txt']);
    expect(changes.patch).toContain(' later\n+mine');
    const other = await bench.present(undefined, second);
    expect((await other.changes()).files).toEqual([]);
    await other.apply(changes.patch);
    expect(listing(await other.changes())).toEqual(listing(changes));
  });
}
