import { conditionsOf } from '../ledger/conditions.js';
import type { TrialRecord } from '../ledger/types.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { knownSum } from '../stats/known.js';
import type { TrialJob, TrialRequest, TrialResult } from './job.js';

export interface FinishedTrial extends Pick<TrialRecord, 'id' | 'startedAt' | 'retried' | 'inputKey' | 'reconfigured'> {
  request: TrialRequest;
  job: TrialJob;
  result: TrialResult;
}

export function recordTrial(ledger: LedgerWriter, { request, job, result, ...trial }: FinishedTrial): TrialRecord {
  const { agent, subject, arm, depth, stage, slot, attempt, number } = request;
  const { patch, ...evidence } = result.evidence;
  const earlierTurns = (job.history ?? []).map((turn) => `[user]\n${turn.user}\n\n[assistant]\n${turn.assistant}\n\n`);
  return ledger.recordTrial(
    {
      type: 'trial',
      ...trial,
      ...{ agent, subject, arm, depth, stage, slot, attempt, number },
      wording: job.wording.index,
      filler: job.filler,
      wallMs: result.wallMs,
      ending: evidence.ending,
      model: evidence.model,
      usage: evidence.usage,
      calls: result.paid.length,
      cost: knownSum(result.paid.map(({ usage }) => usage.cost)),
      results: result.results,
      task: result.task,
      denied: result.denied,
      conditions: conditionsOf(ledger.run.plan, request),
      reusedFrom: result.reusedFrom,
      worker: result.worker,
    },
    {
      'prompt.txt': job.history ? `${earlierTurns.join('')}[user]\n${job.prompt}` : job.prompt,
      'stdout.txt': result.stdout,
      'stderr.txt': result.stderr,
      'diff.patch': patch,
      'evidence.json': JSON.stringify(evidence),
      'judge.txt': result.judgeReply,
    },
  );
}
