import { formatPlace, type Place, UserError } from '../errors.js';

export function refuseDuplicates(kind: string, entries: readonly { id: string; definedAt: Place }[]): void {
  const places = new Map<string, Place>();
  for (const { id, definedAt } of entries) {
    const first = places.get(id);
    if (first) {
      const problem = `Duplicate ${kind} id "${id}": it is already used at ${formatPlace(first)}.`;
      throw new UserError(problem, 'Rename one of them.', definedAt);
    }
    places.set(id, definedAt);
  }
}
