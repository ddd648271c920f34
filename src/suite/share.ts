/**
 * Reads a share from 0 to 1, typed as `0.8`, `0,8` or `80%`. A bare `80` is refused, because `1` would be ambiguous.
 */
export function parseShare(typed: string | number): number | undefined {
  const [, digits, percent] = /^(\d+(?:[.,]\d*)?|[.,]\d+) ?(%?)$/.exec(String(typed).normalize('NFKC').trim()) ?? [];
  if (digits === undefined) return undefined;
  // Dividing by 100 would turn 57.7% into 0.5770000000000001.
  const share = Number(digits.replace(',', '.') + (percent ? 'e-2' : ''));
  return share <= 1 ? share : undefined;
}

export const SHARE_HINT = 'Write a share from 0 to 1, such as 0.8, or a percentage, such as 80%.';
