import { closest, distance } from 'fastest-levenshtein';
import { UserError } from '../errors.js';

/** Returns the candidate that differs from `typed` in at most a quarter of its characters, if there is one. */
export function nearMiss(typed: string, candidates: readonly string[]): string | undefined {
  const nearest = candidates.length > 0 ? closest(typed, [...candidates]) : undefined;
  return nearest !== undefined && distance(typed, nearest) <= typed.length / 4 ? nearest : undefined;
}

/** Returns "Did you mean ...?", or an empty string if there is no candidate. */
export function suggestNearest(typed: string, candidates: readonly string[]): string {
  return candidates.length === 0 ? '' : `Did you mean "${closest(typed, [...candidates])}"?`;
}

export function refuseUnknown(kind: string, wanted: string[] | undefined, known: readonly { id: string }[]): void {
  const ids = known.map(({ id }) => id);
  const unknown = wanted?.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new UserError(`There is no ${kind} "${unknown}".`, suggestNearest(unknown, ids));
}
