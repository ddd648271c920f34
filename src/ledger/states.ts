import type { Outcome } from '../evidence/results.js';
import type { Ending } from '../evidence/transcript.js';
import type { TaskTrial } from '../tasks/types.js';
import type { TrialRecord } from './types.js';

const RUN_STATES: Record<Ending['kind'], TaskTrial['runState']> = {
  completed: 'completed',
  'cut-short': 'completed',
  timeout: 'timeout',
  crashed: 'crashed',
  outage: 'outage',
};

/** This lists the statuses that each pair of run state and grade state allows. Any other pair is a contradiction. */
const STATUSES: Partial<Record<`${TaskTrial['runState']}/${TaskTrial['gradeState']}`, TaskTrial['status'][]>> = {
  'completed/graded': ['success', 'partial', 'failed'],
  'completed/invalid': ['failed'],
  'completed/outage': ['outage'],
  'timeout/skipped': ['failed'],
  'crashed/skipped': ['failed'],
  'outage/skipped': ['outage'],
  // The grader was known to be out, so no agent was called.
  'outage/outage': ['outage'],
};

const OUTCOMES: Record<TaskTrial['status'], Outcome> = {
  success: 'passed',
  partial: 'failed',
  failed: 'failed',
  outage: 'outage',
};

export function runStateOf(ending: Ending): TaskTrial['runState'] {
  return RUN_STATES[ending.kind];
}

export function outcomeOfStatus(status: TaskTrial['status']): Outcome {
  return OUTCOMES[status];
}

/** Says why a record cannot be true, if it cannot. */
export function contradictionIn({ ending, results, task, subject, retried }: TrialRecord): string | undefined {
  const judged = Object.values(results).some(({ outcome }) => outcome !== 'outage');
  if (ending.kind === 'outage' && judged) return 'an outage has an outcome';
  if (retried && ending.kind !== 'outage') return 'it was retried with no outage';
  if (!task) return undefined;

  const { runState, gradeState, status } = task;
  if (runState !== runStateOf(ending)) return `its run state is ${runState}, but it ended as ${ending.kind}`;
  if (!STATUSES[`${runState}/${gradeState}`]?.includes(status)) {
    return `run state ${runState} and grade state ${gradeState} cannot give ${status}`;
  }
  const outcome = results[subject]?.outcome;
  return outcome === outcomeOfStatus(status) ? undefined : `its status is ${status}, but it counts as ${outcome}`;
}

/** An outage is not the agent's work, so it is neither counted nor rated. */
export function isJudgedTask({ task }: TrialRecord): boolean {
  return task !== undefined && task.status !== 'outage';
}
