import type { ScoreTable } from '../suite/types.js';
import type { Grade } from './types.js';

const DEFAULTS = { success: 1, partial: 0.5, failed: 0 };

/** Scores by pass rate apply only to `partial` trials, because doing nothing often passes most tests. */
export function scoreOf({ status, tests }: Grade, table: ScoreTable = {}): number | null {
  if (status === 'outage') return null;
  const reached = (table.byPassRate ?? [])
    .filter(({ atLeast }) => status === 'partial' && tests && reaches(tests, atLeast))
    .sort((a, b) => b.atLeast - a.atLeast);
  return reached[0]?.score ?? table[status] ?? DEFAULTS[status];
}

export function reaches({ passed, total }: { passed: number; total: number }, percent: number): boolean {
  return (passed * 100) / total >= percent;
}
