import { needsJudge } from '../checks/needs.js';
import type { Ending } from '../evidence/transcript.js';
import { conditionsOf } from '../ledger/conditions.js';
import type { TrialContents } from '../ledger/trial-files.js';
import type { Plan, TrialRecord } from '../ledger/types.js';
import { knownSum } from '../stats/known.js';
import type { Check } from '../suite/types.js';
import type { TrialJob, TrialRequest, TrialResult } from './job.js';

export type TrialHead = Pick<TrialRecord, 'id' | 'startedAt' | 'inputKey' | 'reconfigured'>;

export function recordOf(
  plan: Plan,
  { id, startedAt, inputKey, reconfigured }: TrialHead,
  request: TrialRequest,
  job: TrialJob,
  result: TrialResult,
): Omit<TrialRecord, 'files' | 'retried'> {
  const { agent, subject, arm, depth, stage, slot, attempt, number } = request;
  const entry = plan.cases.find(({ id }) => id === subject);
  const skipsJudge = (request.skipsJudge && entry!.checks.some(needsJudge)) || undefined;
  const { evidence, paid, judges = [], reusedFrom } = result;
  const calls = [...paid, ...judges];
  return {
    type: 'trial',
    id,
    startedAt,
    inputKey,
    reconfigured,
    agent,
    subject,
    arm,
    depth,
    stage,
    slot,
    attempt,
    number,
    wording: job.wording.index,
    job: entry?.jobs?.[job.wording.index]?.id,
    skipsJudge,
    filler: job.filler,
    wallMs: result.wallMs,
    ending: evidence.ending,
    model: evidence.model,
    usage: evidence.usage,
    compacted: evidence.compacted,
    turns: job.followUps && paid.length > 0 ? paid : undefined,
    calls: calls.length,
    cost: knownSum(calls.map(({ usage }) => usage.cost)),
    judges: judges.length > 0 ? judges : undefined,
    results: skipsJudge ? { ...unasked(entry!.checks, evidence.ending), ...result.results } : result.results,
    task: result.task,
    denied: result.denied,
    conditions: conditionsOf(plan, request),
    reusedFrom,
    worker: result.worker,
  };
}

function unasked(checks: readonly Check[], ending: Ending): TrialRecord['results'] {
  const outcome = ending.kind === 'outage' ? 'outage' : 'notExercised';
  const reason = 'The judge was not asked, since its checks needed no more trials.';
  return Object.fromEntries(checks.filter(needsJudge).map(({ id }) => [id, { outcome, reason }]));
}

export function contentsOf(job: TrialJob, result: TrialResult): TrialContents {
  const { patch, ...evidence } = result.evidence;
  const earlierTurns = (job.history ?? []).map((turn) => `[user]\n${turn.user}\n\n[assistant]\n${turn.assistant}\n\n`);
  return {
    'prompt.txt': job.history ? `${earlierTurns.join('')}[user]\n${job.prompt}` : job.prompt,
    'stdout.txt': result.stdout,
    'stderr.txt': result.stderr,
    'diff.patch': patch,
    'evidence.json': JSON.stringify(evidence),
    'judge.txt': result.judgeReply,
  };
}
