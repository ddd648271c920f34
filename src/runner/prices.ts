import type { Ending, Usage } from '../agents/types.js';

/** USD, for agents that report no cost. On the high side of list prices, so that a budget errs towards stopping. */
export const ASSUMED = { perInputToken: 5e-6, perCachedToken: 0.5e-6, perOutputToken: 25e-6, perCall: 0.3 };

/** What a call cost, or else what its tokens would. Null where it tells neither. */
export function priceOf({ usage, ending }: { usage: Usage; ending: Ending }): number | null {
  if (usage.cost !== null) return usage.cost;
  if (usage.input === null && usage.output === null) return ending.kind === 'outage' ? 0 : null;
  const cached = usage.cached ?? 0;
  return (
    Math.max(0, (usage.input ?? 0) - cached) * ASSUMED.perInputToken +
    cached * ASSUMED.perCachedToken +
    (usage.output ?? 0) * ASSUMED.perOutputToken
  );
}
