import { closest } from 'fastest-levenshtein';
import { UserError } from '../errors.js';

/** Returns "Did you mean ...?", or an empty string if there is no candidate. */
export function suggestNearest(typed: string, candidates: readonly string[]): string {
  return candidates.length === 0 ? '' : `Did you mean "${closest(typed, [...candidates])}"?`;
}

export function refuseUnknown(kind: string, wanted: string[] | undefined, known: readonly { id: string }[]): void {
  const ids = known.map(({ id }) => id);
  const unknown = wanted?.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new UserError(`There is no ${kind} "${unknown}".`, suggestNearest(unknown, ids));
}
