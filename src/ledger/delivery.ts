import type { Method } from '../experiments/types.js';
import type { Plan } from './types.js';

export const RULE_IS_GONE = 'no instruction file holds the rule that this check quotes';

/** Says why a check's rule does not reach this agent's model, if that is known. */
export function whyUndelivered(
  { delivery, goneRules }: Plan,
  { agent, check }: { agent: string; check: string },
  { triesAnEdit }: Pick<Method, 'triesAnEdit'> = {},
): string | undefined {
  if (!triesAnEdit && goneRules?.includes(check)) return RULE_IS_GONE;
  const proof = delivery[agent];
  return proof?.proven && Object.hasOwn(proof.undelivered, check) ? proof.undelivered[check] : undefined;
}
