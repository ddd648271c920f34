import { closest } from 'fastest-levenshtein';

/** "Did you mean ...?", or nothing when there is no candidate. */
export function suggestNearest(typed: string, candidates: readonly string[]): string {
  return candidates.length === 0 ? '' : `Did you mean "${closest(typed, [...candidates])}"?`;
}
