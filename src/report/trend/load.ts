import { basename } from 'node:path';
import { messageOf, UserError } from '../../errors.js';
import { wholeLines } from '../../ledger/chain.js';
import { damageIn } from '../../ledger/integrity.js';
import { readLedgerText, readPlan } from '../../ledger/read.js';
import type { TrialRecord } from '../../ledger/types.js';
import { measurementsOf, type Measurement } from './measure.js';
import type { Trend } from './types.js';

/** The other modes run altered instructions, or pick the trials that go on by their results. */
const followedModes = new Set(['compliance', 'check', 'decay', 'tasks']);

/** Each run's measurements, oldest first. Only one run's ledger is in memory at a time. */
export function loadHistory(folders: string[]): { history: Measurement[][]; skipped: Trend['skipped'] } {
  const history: Measurement[][] = [];
  const skipped: Trend['skipped'] = [];
  for (const folder of folders) {
    try {
      const plan = readPlan(folder);
      // A derived run holds the trials of another, which must not count twice.
      if (!followedModes.has(plan.design.kind) || plan.derivedFrom) continue;
      const measurements = measurementsOf({ name: basename(folder), folder, plan, records: presentTrials(folder) });
      if (measurements.length > 0) history.push(measurements);
    } catch (error) {
      skipped.push({ run: basename(folder), reason: error instanceof UserError ? error.problem : messageOf(error) });
    }
  }
  const timeOf = ([first]: Measurement[]): number => Date.parse(first!.point.createdAt);
  return { history: history.sort((a, b) => timeOf(a) - timeOf(b)), skipped };
}

/** Parsing is most of the time that a trend takes, so lines of other arms are only hashed. */
function presentTrials(folder: string): TrialRecord[] {
  const ledger = readLedgerText(folder);
  const damage = damageIn(folder, ledger);
  if (damage) throw new Error(damage);
  return wholeLines(ledger)
    .filter((line) => line.includes('"arm":"present"'))
    .map((line) => JSON.parse(line) as TrialRecord);
}
