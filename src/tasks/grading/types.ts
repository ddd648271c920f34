import type { Arm } from '../../instructions/types.js';
import type { Workspaces } from '../../workspace/types.js';
import type { TestResult } from '../reports/types.js';
import type { Task } from '../types.js';
import type { Mark } from './marks.js';
import type { TestCommand } from './test-command.js';

/** What it takes to run a task's tests. */
export interface Rig {
  task: Task;
  workspaces: Workspaces;
  /** Every arm is graded with the same instruction files, which a repo's tests may read. */
  arm: Arm;
  command: TestCommand;
  isInTestFolder: (path: string) => boolean;
  timeoutMs: number;
  /** The tests of the first run on the reference fix, whose names stand for those of every later run. */
  referenceTests?: TestResult[];
  mark?: Mark;
  signal?: AbortSignal;
}

export interface Ungraded {
  problem: string;
  /** What the command printed. It may be shown, and never grades. */
  output?: string;
  /** Certainly not the candidate's doing. */
  outage?: boolean;
  /** The changes that were left out when the patch was replayed. */
  leftOut?: string[];
}
