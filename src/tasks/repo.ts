import { UserError } from '../errors.js';
import { resolveCommit } from '../workspace/capture/commit.js';
import type { Arm, InstructionFile } from '../instructions/types.js';
import type { Config } from '../suite/types.js';
import type { SnapshotRequest } from '../workspace/snapshot.js';
import type { SandboxKind } from '../workspace/types.js';
import { withWorkspaces } from '../workspace/with-workspaces.js';
import type { TaskContext } from './grading/calibrate.js';
import type { Task } from './types.js';

/** The repo that tasks are set in. */
export interface TaskRepo {
  root: string;
  instructions: InstructionFile[];
  /** Commit subjects to show instead of the repo's real history. */
  subjects?: readonly string[];
}

/** A repo with the settings that are needed to run a task's tests outside a run. */
export interface ConfiguredRepo extends TaskRepo {
  /** The folder that holds `.agents-bench`, from the root. */
  suiteHome?: string;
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

export async function withTaskContext<Result>(
  repo: ConfiguredRepo,
  task: Task,
  work: (context: TaskContext) => Promise<Result>,
): Promise<Result> {
  const { root, sandbox, signal } = repo;
  const { share, prepare, network } = repo.config;
  return withWorkspaces(
    snapshotSourceOf(repo, task),
    { root, sandbox, share, prepare, network, signal },
    (workspaces) => work({ task, workspaces, arm: presentArm(repo.instructions, task), signal }),
  );
}
