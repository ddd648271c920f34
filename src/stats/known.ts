/** Returns null if no value is known, because an unreported figure is not zero. */
export function knownSum(values: readonly (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number');
  const sum = known.reduce((total, value) => total + value, 0);
  return known.length === 0 ? null : Number(sum.toFixed(9));
}

export function knownMean(values: readonly (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number');
  return known.length === 0 ? null : knownSum(known)! / known.length;
}
