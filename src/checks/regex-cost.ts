/** A group that repeats, or a reference back to one. */
const MAY_EXPLODE = /\)[*+?{]|\\[1-9k]/;

/**
 * No fewer than the steps that a backtracking engine takes on any text of this length. Each repeat of one character
 * has at most that many lengths to try, and so has the start. Signs are counted even where they are escaped.
 */
export function mostSteps({ source, flags }: RegExp, length: number): number {
  // With `v`, a class can hold whole strings.
  if (MAY_EXPLODE.test(source) || flags.includes('v')) return Infinity;
  const count = (signs: RegExp): number => source.match(signs)?.length ?? 0;
  return source.length * 2 ** count(/\|/g) * (length + 1) ** (count(/[*+?{]/g) + 1);
}
