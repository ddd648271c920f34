import { join } from 'node:path';
import { readChanges } from './evidence/changes.js';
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
  let start: Start = { tree, commit, tips: [commit], index: join(arm.gitDir, 'index'), fixedAt };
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
    changes: () => inTurn(() => readChanges(inspector, start)),
    apply: (patch) => inTurn(() => applyPatch(inspector, patch)),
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
