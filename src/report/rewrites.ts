import type { Plan } from '../ledger/types.js';

/** Each candidate's wording: the lines of its arm that the files on disk lack. */
export function rewritesOf({ instructions, arms }: Plan, candidates: string[]): Record<string, string> {
  const original = new Set(instructions.flatMap(({ text }) => text.split('\n')));
  const wordingOf = (arm: string): string =>
    (arms[arm] ?? []).flatMap(({ text }) => text.split('\n').filter((line) => !original.has(line))).join('\n');
  return Object.fromEntries(candidates.map((arm) => [arm, wordingOf(arm)]));
}
