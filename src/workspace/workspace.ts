import { join } from 'node:path';
import { readWork } from './evidence/changes.js';
import { checkOut, type Combination } from './evidence/combine.js';
import { applyPatch, readFile, writeFiles } from './evidence/edit.js';
import type { Inspector, StartPoint } from './evidence/inspector.js';
import { runSetup } from './evidence/setup.js';
import type { ArmLayer } from './files/layers.js';
import type { Workspace } from './types.js';

interface WorkspaceRequest {
  inspector: Inspector;
  arm: ArmLayer;
  setup?: string;
  signal?: AbortSignal;
  /** This is called once, when nothing runs in the container any more. */
  release(): void;
}

export async function startWorkspace({ inspector, arm, setup, signal, release }: WorkspaceRequest): Promise<Workspace> {
  const { container, view } = inspector;
  const { tree, commit, fixedAt } = arm;
  const index = join(arm.gitDir, 'index');
  let start: StartPoint = { tree, commit, tips: [commit], index, fixedAt, readyAt: Date.now(), touched: new Map() };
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
    baseCommit: commit,
    run: (launch) => oneAtATime(() => container.run(view, launch)),
    changes: (isByHand = () => false) =>
      oneAtATime(async () => {
        const work = await readWork({ inspector, start, isByHand });
        combination = work.combination;
        return work.changes;
      }),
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
    if (setup !== undefined) start = await runSetup(workspace, inspector, start, { command: setup, signal });
    return Object.assign(workspace, { baseCommit: start.commit });
  } catch (error) {
    await workspace.close();
    throw error;
  }
}
