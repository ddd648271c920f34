import { join } from 'node:path';
import { UserError } from '../errors.js';
import { resolveCommit } from '../workspace/capture/commit.js';
import type { Arm, InstructionFile } from '../instructions/types.js';
import type { Config } from '../suite/types.js';
import { removeTree } from '../workspace/files/remove.js';
import { openScratch } from '../workspace/scratch.js';
import { type SnapshotRequest, takeSnapshot } from '../workspace/snapshot.js';
import type { SandboxKind } from '../workspace/types.js';
import { openWorkspaces } from '../workspace/workspaces.js';
import type { Ground } from './grading/calibrate.js';
import type { Task } from './types.js';

/** The repo that tasks are set in. */
export interface TaskRepo {
  root: string;
  instructions: InstructionFile[];
  /** In place of the repo's history. */
  subjects?: readonly string[];
}

/** Where a task's tests can run outside a run. */
export interface Bench extends TaskRepo {
  config: Config;
  sandbox: SandboxKind;
  signal?: AbortSignal;
}

export function snapshotSourceOf(
  { root, instructions, subjects }: TaskRepo,
  task: Task,
): Omit<SnapshotRequest, 'into'> {
  return {
    root,
    instructionPaths: instructions.map(({ path }) => path),
    subjects,
    overlay: task.fixture,
    base: task.base,
  };
}

/** The repo's instruction files, with those of the task's fixture laid over them. */
export function presentArm(instructions: readonly InstructionFile[], task: Task): Arm {
  const byPath = new Map([...instructions, ...task.instructions].map((file) => [file.path, file]));
  return { name: 'present', files: [...byPath.values()] };
}

export async function requireBases(root: string, tasks: Task[]): Promise<void> {
  for (const { base, file } of tasks) {
    if (base === undefined) continue;
    await resolveCommit(root, base).catch((error: UserError) => {
      throw new UserError(error.problem, `Correct "base". Or: ${error.nextStep}`, { file });
    });
  }
}

export async function withGround<Result>(
  bench: Bench,
  task: Task,
  work: (ground: Ground) => Promise<Result>,
): Promise<Result> {
  const { root, sandbox, signal } = bench;
  const { share, prepare, network } = bench.config;
  return withScratch(root, async (scratch) => {
    const snapshot = await takeSnapshot({ ...snapshotSourceOf(bench, task), into: join(scratch, 'snapshot') });
    const workspaces = await openWorkspaces({ snapshot, root, sandbox, share, prepare, network, signal });
    try {
      return await work({ task, workspaces, arm: presentArm(bench.instructions, task), signal });
    } finally {
      await workspaces.close();
    }
  });
}

export async function withScratch<Result>(root: string, work: (folder: string) => Promise<Result>): Promise<Result> {
  const scratch = await openScratch(root);
  try {
    return await work(scratch);
  } finally {
    await removeTree(scratch);
  }
}
