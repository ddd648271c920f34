import type { Plan } from './types.js';

export const RULE_IS_GONE = 'no instruction file holds the rule that this check quotes';

/** Why a check's rule does not reach this agent's model, if that is known. */
export function whyUndelivered(
  { design, delivery, goneRules }: Plan,
  agent: string,
  check: string,
): string | undefined {
  // These two try an edit, and what it does to a check matters whether or not that check's rule is still there.
  const triesAnEdit = design.kind === 'compare' || design.kind === 'improve';
  if (!triesAnEdit && goneRules?.includes(check)) return RULE_IS_GONE;
  const proof = delivery[agent];
  return proof?.proven && Object.hasOwn(proof.undelivered, check) ? proof.undelivered[check] : undefined;
}
