import { basename } from 'node:path';
import { messageOf, UserError } from '../../errors.js';
import { readRun } from '../../ledger/read.js';
import { damageIn } from '../damage.js';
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
      const run = readRun(folder);
      // A derived run holds the trials of another, which must not count twice.
      if (!followedModes.has(run.plan.design.kind) || run.plan.derivedFrom) continue;
      const damage = damageIn(folder);
      if (damage) throw new Error(damage);
      const measurements = measurementsOf(run);
      if (measurements.length > 0) history.push(measurements);
    } catch (error) {
      skipped.push({ run: basename(folder), reason: error instanceof UserError ? error.problem : messageOf(error) });
    }
  }
  const timeOf = ([first]: Measurement[]): number => Date.parse(first!.point.createdAt);
  return { history: history.sort((a, b) => timeOf(a) - timeOf(b)), skipped };
}
