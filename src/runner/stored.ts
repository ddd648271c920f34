import { gradeChecks } from '../checks/grade.js';
import type { CheckResult, Graders } from '../checks/types.js';
import { readEvidence, readTrialFile } from '../ledger/read.js';
import type { Run, TrialRecord } from '../ledger/types.js';
import type { Check } from '../suite/types.js';
import type { TrialResult } from './job.js';

/** A trial of an earlier run, as a result that costs nothing. */
export function storedResult(run: Pick<Run, 'name' | 'folder'>, record: TrialRecord): TrialResult {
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
  keeps: (check: Check) => boolean,
  graders: Graders,
): Promise<Record<string, CheckResult>> {
  const fresh = await gradeChecks(
    checks.filter((check) => !keeps(check)),
    stored.evidence,
    graders,
  );
  const all = { ...stored.results, ...fresh };
  return Object.fromEntries(checks.flatMap(({ id }) => (all[id] ? [[id, all[id]]] : [])));
}
