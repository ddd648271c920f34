import { conditionsOf } from '../suite/leaves.js';
import type { Case, Check } from '../suite/types.js';
import { needsJudge, runCommandsOf } from './needs.js';

/**
 * A kind says what a verdict rests on. From best to worst: code saw the work, a model judged it, or the agent answered
 * a question.
 */
export const KINDS = ['watched', 'judged', 'asked'] as const;

export type Kind = (typeof KINDS)[number];

/** Returns each check's kind by its id. A kind depends on the case's other checks, so none may have been left out. */
export function kindsOf(cases: readonly Case[]): Record<string, Kind> {
  return Object.fromEntries(
    cases.flatMap(({ checks, jobs }) => {
      const unjudged = !jobs && checks.every(readsOnlyTheReply) ? 'asked' : 'watched';
      return checks.map((check) => [check.id, needsJudge(check) ? 'judged' : unjudged] as const);
    }),
  );
}

export function bestKind(kinds: readonly (Kind | undefined)[]): Kind | null {
  return KINDS.find((kind) => kinds.includes(kind)) ?? null;
}

function readsOnlyTheReply(check: Check): boolean {
  const looksAtWork = check.at !== undefined || runCommandsOf(check).length > 0;
  return !looksAtWork && conditionsOf(check).every((condition) => condition.in === 'answer');
}
