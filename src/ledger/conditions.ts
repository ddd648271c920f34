import { sha256 } from '../text/hash.js';
import type { Plan, TrialRecord } from './types.js';

/**
 * Returns a hash of what the plan fixes for a trial. Stored runs are verified against it, so its recipe must not
 * change.
 */
export function conditionsOf(plan: Plan, trial: Pick<TrialRecord, 'agent' | 'subject' | 'arm' | 'depth'>): string {
  const task = plan.tasks.find(({ id }) => id === trial.subject);
  return sha256(
    JSON.stringify([
      plan.agents.find(({ key }) => key === trial.agent),
      task ?? plan.cases.find(({ id }) => id === trial.subject),
      plan.snapshots[task ? task.id : 'repo'],
      plan.environment,
      plan.timeoutSeconds,
      trial.arm,
      trial.depth,
    ]),
  );
}
