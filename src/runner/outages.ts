import { noUsage } from '../agents/reply.js';
import type { Evidence } from '../evidence/evidence.js';
import type { OutageCause } from '../evidence/transcript.js';
import type { PaidCall } from '../ledger/types.js';
import type { TrialJob, TrialResult } from './job.js';

/** This stands for a call that started, but whose usage nobody saw. */
export const LOST_CALL: PaidCall = {
  usage: noUsage(),
  ending: { kind: 'outage', cause: 'harness', detail: 'The call broke off.' },
};

/** Returns the result of a job that never got as far as evidence. */
export function outageOf(job: TrialJob, cause: OutageCause, detail: string): TrialResult {
  const evidence: Evidence = {
    ending: { kind: 'outage', cause, detail },
    answer: '',
    actions: null,
    usage: noUsage(),
    model: null,
    prompt: job.wording.text,
    cwd: job.cwd ?? '',
    root: '',
    files: [],
    commits: [],
    patch: '',
  };
  return { evidence, stdout: '', stderr: '', denied: [], wallMs: 0, results: outagesFor(job, detail), paid: [] };
}

/** Turns a result into an outage, and keeps its output and its cost. An outage of the call itself is left as it is. */
export function asOutage(job: TrialJob, result: TrialResult, cause: OutageCause, detail: string): TrialResult {
  const own = result.evidence.ending;
  const ending = own.kind === 'outage' ? own : ({ kind: 'outage', cause, detail } as const);
  return { ...result, evidence: { ...result.evidence, ending }, results: outagesFor(job, ending.detail) };
}

export function outagesFor({ checks }: TrialJob, reason: string): TrialResult['results'] {
  return Object.fromEntries(checks.map(({ id }) => [id, { outcome: 'outage', reason }]));
}
