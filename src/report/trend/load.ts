import { basename } from 'node:path';
import { messageOf, UserError } from '../../errors.js';
import type { Measurement, Trend } from './types.js';

/** Returns each run's measurements, oldest first. Only one run's ledger is in memory at a time. */
export function loadHistory(
  folders: string[],
  measure: (folder: string) => Measurement[],
): { history: Measurement[][]; skipped: Trend['skipped'] } {
  const history: Measurement[][] = [];
  const skipped: Trend['skipped'] = [];
  for (const folder of folders) {
    try {
      const measurements = measure(folder);
      if (measurements.length > 0) history.push(measurements);
    } catch (error) {
      skipped.push({ run: basename(folder), reason: error instanceof UserError ? error.problem : messageOf(error) });
    }
  }
  const timeOf = ([first]: Measurement[]): number => Date.parse(first!.point.createdAt);
  return { history: history.sort((a, b) => timeOf(a) - timeOf(b)), skipped };
}
