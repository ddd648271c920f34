import { join } from 'node:path';
import { readWork } from './evidence/changes.js';
import { checkOut, type Combination } from './evidence/combine.js';
import { applyPatch, readFile, writeFiles } from './evidence/edit.js';
import type { Inspector, Start } from './evidence/inspector.js';
import { runSetup } from './evidence/setup.js';
import type { ArmLayer } from './files/layers.js';
import type { Workspace } from './types.js';

interface WorkspaceRequest {
  inspector: Inspector;
  arm: ArmLayer;
  setup?: string;
  signal?: AbortSignal;
  /** Called once, when nothing runs in the slot any more. */
  release(): void;
}

/** One trial's workspace, on files that are already laid out. */
export async function startWorkspace({ inspector, arm, setup, signal, release }: WorkspaceRequest): Promise<Workspace> {
  const { slot, view } = inspector;
  const { tree, commit, fixedAt } = arm;
  const index = join(arm.gitDir, 'index');
  let start: Start = { tree, commit, tips: [commit], index, fixedAt, readyAt: Date.now(), touched: new Map() };
  let combination: Combination | undefined;
  let closing: Promise<void> | undefined;
  let last: Promise<unknown> = Promise.resolve();

  // One thing at a time: an overlay cannot be mounted twice. After `close`, the slot is another trial's.
  const inTurn = <Result>(step: () => Promise<Result>): Promise<Result> => {
    const result = last.then(() => (closing ? Promise.reject(new Error('The workspace is closed.')) : step()));
    last = result.catch(() => {});
    return result;
  };
  const workspace: Workspace = {
    root: view.root,
    home: slot.home,
    exchange: slot.exchange,
    temp: slot.temp,
    baseCommit: commit,
    run: (launch) => inTurn(() => slot.run(view, launch)),
    changes: (isByHand = () => false) =>
      inTurn(async () => {
        const work = await readWork({ inspector, start, isByHand });
        combination = work.combination;
        return work.changes;
      }),
    gather: () =>
      inTurn(async () => {
        if (combination) await checkOut(inspector, combination);
        combination = undefined;
      }),
    apply: (patch) => inTurn(() => applyPatch(inspector, start, patch)),
    write: (files) => inTurn(() => writeFiles(inspector, files)),
    read: (path) => inTurn(() => readFile(inspector, path)),
    close: () => (closing ??= Promise.all([slot.stop(), last]).then(release)),
  };
  try {
    if (setup !== undefined) start = await runSetup(workspace, inspector, start, { command: setup, signal });
    return Object.assign(workspace, { baseCommit: start.commit });
  } catch (error) {
    await workspace.close();
    throw error;
  }
}
