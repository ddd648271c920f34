import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, UserError } from '../errors.js';
import type { Evidence } from '../evidence/evidence.js';
import { sha256 } from '../text/hash.js';
import { parseLine, wholeLines } from './chain.js';
import { LEDGER_FILE, PLAN_FILE, trialFolder } from './layout.js';
import type { Limit, PaidTrial, Plan, Run, StopRecord, SummaryRecord, TrialRecord, UngradedTrial } from './types.js';

export type TrialFile = 'prompt.txt' | 'stdout.txt' | 'stderr.txt' | 'diff.patch' | 'evidence.json' | 'judge.txt';

const RESTORE = 'Restore it from a copy, or delete the run.';

export function readRun(folder: string): Run {
  const plan = readPlan(folder);
  const records = wholeLines(readLedgerText(folder)).map((line, index) => {
    const link = parseLine(line);
    if (link) return link.record;
    throw new UserError('This line is no ledger record.', RESTORE, {
      file: join(folder, LEDGER_FILE),
      line: index + 1,
    });
  });
  return { name: basename(folder), folder, plan, records };
}

export function readPlan(folder: string): Plan {
  const file = join(folder, PLAN_FILE);
  let plan: Partial<Plan> | null;
  try {
    plan = JSON.parse(readFileSync(file, 'utf8')) as Partial<Plan> | null;
  } catch (error) {
    throw new UserError(`The run's plan cannot be read: ${messageOf(error)}`, RESTORE, { file });
  }
  if (plan?.format === 1 && plan.design) return plan as Plan;
  if (Number(plan?.format) > 1)
    throw new UserError('A later release made this run.', 'Upgrade agents-bench.', { file });
  throw new UserError('This is no plan of a run.', RESTORE, { file });
}

export function readLedgerText(folder: string): string {
  const file = join(folder, LEDGER_FILE);
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

export function trialsOf(run: Pick<Run, 'records'>): TrialRecord[] {
  return run.records.filter((record) => record.type === 'trial');
}

export function summariesOf(run: Pick<Run, 'records'>): SummaryRecord[] {
  return run.records.filter((record) => record.type === 'summary');
}

export function stopsOf(run: Pick<Run, 'records'>): StopRecord[] {
  return run.records.filter((record) => record.type === 'stop');
}

/** Returns the trials that a stop left ungraded, and that no resume has graded since. */
export function ungradedOf(run: Pick<Run, 'records'>): UngradedTrial[] {
  const ungraded = new Map<string, UngradedTrial>();
  for (const record of run.records) {
    if (record.type === 'trial') ungraded.delete(record.id);
    else if (record.type === 'stop') for (const trial of record.ungraded ?? []) ungraded.set(trial.id, trial);
  }
  return [...ungraded.values()];
}

export function paidTrialsOf(run: Pick<Run, 'records'>): PaidTrial[] {
  return [...trialsOf(run), ...ungradedOf(run)];
}

export function abandonedCallsOf(run: Pick<Run, 'records'>): number {
  return stopsOf(run).reduce((sum, { abandonedCalls }) => sum + abandonedCalls, 0);
}

/** The first release stored the limit only within this sentence. */
export function limitMetBy({ limit, detail }: StopRecord): Limit | undefined {
  return limit ?? (['budget', 'max-calls'] as const).find((name) => detail === `One more trial could pass --${name}.`);
}

/** Empty files are not stored, so one that the record does not list reads as empty. */
export function readTrialFile(run: Pick<Run, 'folder'>, record: PaidTrial, name: TrialFile): string {
  if (!record.files[name]) return '';
  // A run may come from someone else, so its ids must not lead out of its folder.
  const file = join(trialFolder(run.folder, basename(record.id)), name);
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new UserError(`A file of trial ${record.id} cannot be read: ${messageOf(error)}`, RESTORE, { file });
  }
}

/** Call this before copying a trial into a new run, whose seal would otherwise vouch for changed files. */
export function refuseChangedFiles(run: Pick<Run, 'folder'>, record: PaidTrial): void {
  for (const [name, hash] of Object.entries(record.files)) {
    if (sha256(readTrialFile(run, record, basename(name) as TrialFile)) === hash) continue;
    const file = join(trialFolder(run.folder, record.id), name);
    throw new UserError(`This file was changed after trial ${record.id} was recorded.`, RESTORE, { file });
  }
}

export function readEvidence(run: Pick<Run, 'folder'>, record: PaidTrial): Evidence {
  const stored = JSON.parse(readTrialFile(run, record, 'evidence.json')) as Omit<Evidence, 'patch'>;
  return { ...stored, patch: readTrialFile(run, record, 'diff.patch') };
}

/** Returns undefined for a damaged run, for callers that can do without it. */
export function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError || error instanceof SyntaxError) return undefined;
    throw error;
  }
}
