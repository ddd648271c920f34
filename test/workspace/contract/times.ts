import { expect, test } from 'vitest';
import { tempRepo } from '../../support/repo.js';
import { benchOn, sh } from '../trial.js';

const FILES = { 'src/a.txt': 'a\n', 'src/b.txt': 'b\n', 'lib/c.txt': 'c\n', 'd.txt': 'd\n', '.gitignore': '*.log\n' };
/** More than a file system's clock lags. */
const PAUSE = 'sleep 0.03';

export function timeTests(sandbox) {
  /** Runs the steps in turn, and gives a function that tells in which of them a time lies. */
  const play = async (steps, setup) => {
    const workspace = await (await benchOn(tempRepo(FILES), { sandbox })).hidden(setup);
    const starts = [];
    for (const step of steps) {
      starts.push(Date.now());
      await sh(workspace, `${PAUSE}; ${step}`);
    }
    const stepOf = (time) => starts.findLastIndex((start) => start <= time);
    const stepsOf = (files) =>
      Object.fromEntries(
        files.map(({ path, changedAt, changedBy }) => [
          path,
          changedAt ? stepOf(changedAt) : `by ${stepOf(changedBy)}`,
        ]),
      );
    return { workspace, stepsOf };
  };

  test('are those of the file system, whatever date a file was given, and however often they are read', async () => {
    const { workspace, stepsOf } = await play([
      'echo 1 >src/a.txt; echo 1 >src/b.txt; touch -t 203001010000 src/b.txt',
      'echo 2 >src/a.txt; touch -t 200001010000 src/a.txt',
      'echo 3 >new.txt; chmod 000 new.txt; ln -s d.txt link',
      'git status',
    ]);
    const { files } = await workspace.changes();
    expect(stepsOf(files)).toEqual({ 'src/a.txt': 1, 'src/b.txt': 0, 'new.txt': 2, link: 2 });
    expect((await workspace.changes()).files).toEqual(files);
  });

  test('of a removal are a bound, which a change in another folder does not loosen', async () => {
    const { workspace, stepsOf } = await play(['rm lib/c.txt', 'rm -r src', 'true']);
    const steps = stepsOf((await workspace.changes()).files);
    expect(steps).toMatchObject({ 'lib/c.txt': 'by 0', 'src/a.txt': 'by 1' });
  });

  test('of files whose folder was renamed are no earlier than that', async () => {
    const { workspace, stepsOf } = await play(['mkdir draft; echo 1 >draft/x', 'mv draft final', 'echo 1 >d.txt']);
    expect(stepsOf((await workspace.changes()).files)).toEqual({ 'final/x': 'by 1', 'd.txt': 2 });
  });

  test("list tracked files that were put back, but no scratch file and none of a setup's", async () => {
    const { workspace, stepsOf } = await play(
      ['echo 1 >src/a.txt; echo 1 >tmp; echo 1 >x.log; echo 1 >d.txt', 'git checkout -q src/a.txt; rm tmp'],
      'echo 0 >src/b.txt; echo 0 >made.txt',
    );
    const { files, restored } = await workspace.changes();
    expect([stepsOf(files), stepsOf(restored)]).toEqual([{ 'd.txt': 0 }, { 'src/a.txt': 1 }]);
  });

  test('of work on another branch are bounded by its commit, whatever date that was given', async () => {
    const { workspace, stepsOf } = await play([
      'git checkout -qb fix; echo 1 >d.txt',
      'GIT_COMMITTER_DATE="2001-01-01 00:00" git commit -qam fix',
      'git checkout -q main',
    ]);
    const { files, restored } = await workspace.changes();
    expect([stepsOf(files), restored]).toEqual([{ 'd.txt': 'by 1' }, []]);
  });

  test("of work in a worktree are that worktree's", async () => {
    const { workspace, stepsOf } = await play([
      'git worktree add -q inner',
      'echo 1 >inner/d.txt',
      'echo a >inner/src/a.txt',
    ]);
    const { files, restored } = await workspace.changes();
    expect([stepsOf(files), stepsOf(restored)]).toEqual([{ 'd.txt': 1 }, { 'src/a.txt': 2 }]);
  });
}
