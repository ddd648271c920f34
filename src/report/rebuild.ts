import { join } from 'node:path';
import { readRun } from '../ledger/read.js';
import type { Summary } from './types.js';
import { writeReports } from './write.js';

export async function rebuildReports(folder: string): Promise<{ summary: Summary; footer: string[] }> {
  const summary = await writeReports(readRun(folder));
  return { summary, footer: [`Report: ${join(folder, 'summary.html')}`] };
}
