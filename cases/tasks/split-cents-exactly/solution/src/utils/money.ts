export function formatCents(cents: number): string {
  const digits = String(Math.abs(cents)).padStart(3, '0');
  return `${cents < 0 ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** Shares an amount out in proportion to the weights, such as a discount among the lines of an order. */
export function splitCents(cents: number, weights: readonly number[]): number[] {
  if (![cents, ...weights].every(Number.isSafeInteger)) throw new RangeError('Expected safe integers');
  if (weights.some((weight) => weight < 0) || !weights.some((weight) => weight > 0)) {
    throw new RangeError('Expected no negative weight, and one above zero');
  }
  const amount = BigInt(Math.abs(cents));
  const total = weights.reduce((sum, weight) => sum + BigInt(weight), 0n);
  const parts = weights.map((weight) => amount * BigInt(weight)).map((n) => ({ cents: n / total, lost: n % total }));
  const left = parts.reduce((rest, part) => rest - part.cents, amount);
  for (const part of parts.toSorted((a, b) => Number(b.lost - a.lost)).slice(0, Number(left))) part.cents += 1n;
  return parts.map((part) => Number(cents < 0 ? -part.cents : part.cents));
}
