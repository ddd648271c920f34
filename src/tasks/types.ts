import type { InstructionFile } from '../instructions/types.js';

export type Level = 'L1' | 'L2' | 'L3';

/** What a plan records of a task. It holds no hidden test and no reference fix. */
export interface PlannedTask {
  id: string;
  level: Level;
  prompt: string;
  timeBudgetSeconds: number;
  allowNetwork: boolean;
  bundled?: true;
  /** The hash covers the task's whole folder. */
  hash: string;
}

export interface TaskTrial {
  status: 'success' | 'partial' | 'failed' | 'outage';
  score: number | null;
  runState: 'completed' | 'timeout' | 'crashed' | 'outage';
  gradeState: 'graded' | 'invalid' | 'skipped' | 'outage';
  tests?: { passed: number; total: number };
  reason?: string;
}

/** A task after loading. Unlike a `PlannedTask`, it holds the answers. */
export interface Task {
  id: string;
  level: Level;
  /** Its task.yaml, as messages name it. */
  file: string;
  /** The folder laid over the tree, if there is one. */
  fixture?: string;
  /** The fixture's instruction files, which a snapshot leaves out. */
  instructions: InstructionFile[];
  base?: string;
  contextPaths: string[];
  requirements: string[];
  constraints: string[];
  allowNewDeps: boolean;
  allowNetwork: boolean;
  timeBudgetSeconds: number;
  testCommand: string;
  report?: string;
  /** The percentage of tests that must pass. */
  mustPass: number;
  /** Gitignore patterns for further files that an agent's patch cannot change. */
  protect: string[];
  hidden: Layer;
  solution: Layer;
  /** The paths in `hidden` and `solution` that are executable. */
  executables: string[];
  hash: string;
}

/** Files to lay over the tree, by path from the repo root. Null removes one. */
export type Layer = ReadonlyMap<string, Buffer | null>;

/** A trial's result before it is given a score. */
export type Grade = Pick<TaskTrial, 'status' | 'gradeState' | 'tests' | 'reason'>;
