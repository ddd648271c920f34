export const DEFAULT_DEPTHS = [5000, 10_000, 20_000, 50_000];
/** Each depth needs summaries of its own, and little of a history's length is left after one. */
export const DEFAULT_COMPACTED_DEPTHS = [50_000];
const SHALLOWEST = 100;
const DEEPEST = 2_000_000;

/** Parses a number of tokens such as `5k`, `5000`, `1.5k` or `1m`. If it is invalid, returns a message instead. */
export function parseDepth(typed: string): number | string {
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?) ?([km]?)$/i.exec(typed.normalize('NFKC').trim()) ?? [];
  const tokens = Number(`${digits}e${{ k: 3, m: 6 }[unit.toLowerCase()] ?? 0}`);
  if (!Number.isInteger(tokens)) {
    return `"${typed}" is no depth. Write a whole, positive number of tokens, such as 5k, 1.5k or 5000.`;
  }
  if (tokens > DEEPEST) return `The depth "${typed}" is over the limit of 2M tokens.`;
  if (tokens > 0 && tokens < SHALLOWEST) {
    return `The depth "${typed}" is under ${SHALLOWEST} tokens. Did you mean ${tokens}k? Commas separate depths, so write 5000 without one.`;
  }
  return tokens;
}
