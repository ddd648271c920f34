import { REDACTED } from '../agents/redact.js';
import { gradeChecks } from '../checks/grade.js';
import type { Graders } from '../checks/graders.js';
import type { CheckResult } from '../evidence/results.js';
import { readEvidence, readTrialFile } from '../ledger/read.js';
import type { PaidTrial, Plan, Run } from '../ledger/types.js';
import { meaningOf } from '../suite/meaning.js';
import type { Check } from '../suite/types.js';
import type { TrialResult } from './job.js';

const INCOMPLETE: CheckResult = { outcome: 'notExercised', reason: 'A secret was taken out of the stored evidence.' };

/** Returns a trial of an earlier run, as a result that costs nothing. */
export function storedResult(run: Pick<Run, 'name' | 'folder'>, record: PaidTrial): TrialResult {
  return {
    evidence: readEvidence(run, record),
    stdout: readTrialFile(run, record, 'stdout.txt'),
    stderr: readTrialFile(run, record, 'stderr.txt'),
    judgeReply: readTrialFile(run, record, 'judge.txt'),
    denied: record.denied,
    wallMs: record.wallMs,
    results: record.results,
    paid: [],
    reusedFrom: record.reusedFrom ?? `${run.name}/${record.id}`,
  };
}

/** Grades stored evidence by today's checks. Those that `keeps` accepts hold on to their stored outcome. */
export async function gradeAgain(
  stored: TrialResult,
  checks: readonly Check[],
  { keeps, isKnown }: Record<'keeps' | 'isKnown', (check: Check) => boolean>,
  graders: Graders,
): Promise<Record<string, CheckResult>> {
  const open = checks.filter((check) => !keeps(check));
  // A redacted secret may be just what a check looks for, so only checks that saw the original keep a verdict.
  const isWhole =
    stored.evidence.ending.kind === 'outage' || !JSON.stringify(stored.evidence, withoutOutput).includes(REDACTED);
  const fresh = isWhole
    ? await gradeChecks(open, stored.evidence, graders)
    : Object.fromEntries(open.filter((check) => !isKnown(check)).map(({ id }) => [id, INCOMPLETE]));
  const all = { ...stored.results, ...fresh };
  return Object.fromEntries(checks.flatMap(({ id }) => (all[id] ? [[id, all[id]]] : [])));
}

/** No matcher is tried on a command's output, so a secret that was taken out of it hides nothing from a check. */
function withoutOutput(key: string, value: unknown): unknown {
  return key === 'output' ? undefined : value;
}

/** Tells whether a plan had this very check. */
export function checksKnownTo({ cases }: Plan): (check: Check) => boolean {
  const known = new Set(cases.flatMap(({ checks }) => checks.map(meaningOf)));
  return (check) => known.has(meaningOf(check));
}
