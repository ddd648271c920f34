export type Level = 'L1' | 'L2' | 'L3';

/** What a plan records of a task. It holds no hidden test and no reference fix. */
export interface PlannedTask {
  id: string;
  level: Level;
  prompt: string;
  timeBudgetSeconds: number;
  allowNetwork: boolean;
  /** Of the task's whole folder. */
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
