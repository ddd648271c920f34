import { join } from 'node:path';
import type { Changes } from '../evidence/changes.js';
import { readWork } from './evidence/changes.js';
import { checkOut, type Combination } from './evidence/combine.js';
import { applyPatch, readFile, writeFiles } from './evidence/edit.js';
import type { Inspector, StartPoint } from './evidence/inspector.js';
import { setUp, type SetupSteps } from './evidence/setup.js';
import { changesOfTurn } from './evidence/turns.js';
import type { ArmLayer } from './files/layers.js';
import type { Workspace } from './types.js';

interface WorkspaceRequest extends SetupSteps {
  inspector: Inspector;
  arm: ArmLayer;
  /** This is called once, when nothing runs in the container any more. */
  release(): void;
}

export async function startWorkspace({ inspector, arm, release, ...steps }: WorkspaceRequest): Promise<Workspace> {
  const { container, view } = inspector;
  const { tree, commit, fixedAt } = arm;
  const index = join(arm.gitDir, 'index');
  let start: StartPoint = {
    tree,
    committedTree: tree,
    commit,
    tips: [commit],
    index,
    fixedAt,
    readyAt: Date.now(),
    touched: new Map(),
  };
  const afterTurns: Changes[] = [];
  let combination: Combination | undefined;
  let closing: Promise<void> | undefined;
  let last: Promise<unknown> = Promise.resolve();

  // Steps run one at a time, because an overlay cannot be mounted twice. After `close`, the container belongs to
  // another trial.
  const oneAtATime = <Result>(step: () => Promise<Result>): Promise<Result> => {
    const result = last.then(() => (closing ? Promise.reject(new Error('The workspace is closed.')) : step()));
    last = result.catch(() => {});
    return result;
  };
  const workspace: Workspace = {
    root: view.root,
    home: container.home,
    exchange: container.exchange,
    temp: container.temp,
    get baseCommit() {
      return start.commit;
    },
    run: (launch) => oneAtATime(() => container.run(view, launch)),
    changes: (isByHand = () => false) =>
      oneAtATime(async () => {
        const work = await readWork({ inspector, start, isByHand });
        combination = work.combination;
        const byTurn = afterTurns.map((changes, index) => changesOfTurn(afterTurns[index - 1], changes));
        return { ...work.changes, ...(byTurn.length > 0 && { byTurn }) };
      }),
    endTurn: (isByHand = () => false) =>
      oneAtATime(async () => void afterTurns.push((await readWork({ inspector, start, isByHand })).changes)),
    gather: () =>
      oneAtATime(async () => {
        if (combination) await checkOut(inspector, combination);
        combination = undefined;
      }),
    apply: (patch) => oneAtATime(() => applyPatch(inspector, start, patch)),
    write: (files) => oneAtATime(() => writeFiles(inspector, files)),
    read: (path) => oneAtATime(() => readFile(inspector, path)),
    close: () => (closing ??= Promise.all([container.stop(), last]).then(release)),
  };
  try {
    start = await setUp(workspace, inspector, start, steps);
    return workspace;
  } catch (error) {
    await workspace.close();
    throw error;
  }
}
