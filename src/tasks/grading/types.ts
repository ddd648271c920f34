import type { Arm } from '../../instructions/types.js';
import type { Workspaces } from '../../workspace/types.js';
import type { TestResult } from '../reports/types.js';
import type { Layer, Task } from '../types.js';
import type { Control } from './controls.js';
import type { TestCommand } from './test-command.js';

export interface TestSetup {
  task: Task;
  workspaces: Workspaces;
  /** Every arm is graded with the same instruction files, which a repo's tests may read. */
  arm: Arm;
  command: TestCommand;
  /** For each source file of the reference fix that can hold tests, these are its tests. */
  inlineTests: Layer;
  isInTestFolder: (path: string) => boolean;
  timeoutMs: number;
  /** These come from the first run on the reference fix. Tests of later runs are given their names. */
  referenceTests?: TestResult[];
  control?: Control;
  signal?: AbortSignal;
}

export interface Ungraded {
  problem: string;
  /** The command's output may be shown to the user, but it never decides a grade. */
  output?: string;
  /** If true, the candidate is certainly not to blame. */
  outage?: boolean;
  /** A busy machine can cause this problem too, so the run is worth repeating. */
  mayBeTransient?: boolean;
  leftOut?: string[];
}
