import { kindsOf, type Kind } from '../checks/kind.js';
import { needsJudge } from '../checks/needs.js';
import type { Suite } from '../suite/suite.js';

/** Returns each check's kind by its id. A standing check is tried on real work, so it is never of the kind `asked`. */
export function kindsInSuite({ cases, standing }: Suite): Record<string, Kind> {
  const own = standing.map((check) => [check.id, needsJudge(check) ? 'judged' : 'watched'] as const);
  return { ...kindsOf(cases), ...Object.fromEntries(own) };
}
