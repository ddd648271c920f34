import type { TrialRecord } from '../ledger/types.js';
import type { TrialJob, TrialResult } from './job.js';
import { asOutage } from './outages.js';

/** An alias or a CLI's default can move while a run lies unfinished, and only an answer shows that it has. */
export class SameModel {
  /** For each agent, this has the models that answered before the resume, until one of them answers again. */
  private readonly awaited = new Map<string, Set<string>>();

  constructor(earlier: readonly TrialRecord[]) {
    for (const { agent, model, ending } of earlier) {
      if (model === null || ending.kind !== 'completed') continue;
      this.awaited.set(agent, (this.awaited.get(agent) ?? new Set<string>()).add(model));
    }
  }

  /** Another model's trial becomes a fatal outage, so that it is not counted and its slot stays open. */
  admit(job: TrialJob, result: TrialResult, { isFromBefore }: { isFromBefore: boolean }): TrialResult {
    const { model, ending } = result.evidence;
    const before = this.awaited.get(job.agent);
    if (!before || model === null || ending.kind !== 'completed') return result;
    if (before.has(model)) {
      if (!isFromBefore) this.awaited.delete(job.agent);
      return result;
    }
    const detail = `The run used the model ${[...before].join(', ')}, and now ${model} answers. Start a new run.`;
    return asOutage(job, result, 'config', detail);
  }
}
