import type { Delivery, Plan } from '../ledger/types.js';
import { isSameRule } from '../pipeline/cases/target.js';

/**
 * A proof of delivery is about rules, but stored by check. So it goes over to each of today's checks that quotes the
 * same lines. `unproven` has a warning for each check whose rule the run never looked for.
 */
export function carriedDelivery(
  stored: Pick<Plan, 'rules' | 'delivery'>,
  rules: Plan['rules'],
  checks: readonly { id: string }[],
): { delivery: Plan['delivery']; unproven: string[] } {
  const pairs = checks.map(({ id }) => {
    const rule = rules[id];
    return {
      id,
      earlier: rule ? Object.keys(stored.rules).find((other) => isSameRule(stored.rules[other]!, rule)) : id,
    };
  });
  const byNewId = <Value>(byCheck: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(
      pairs
        .filter(({ earlier }) => earlier !== undefined && Object.hasOwn(byCheck, earlier))
        .map(({ id, earlier }) => [id, byCheck[earlier!]!]),
    );
  const carried = (proof: Delivery): Delivery => {
    if (!proof.proven) return proof;
    return { proven: true, undelivered: byNewId(proof.undelivered), ...(proof.lost && { lost: byNewId(proof.lost) }) };
  };
  const hasProof = Object.values(stored.delivery).some(({ proven }) => proven);
  return {
    delivery: Object.fromEntries(Object.entries(stored.delivery).map(([agent, proof]) => [agent, carried(proof)])),
    unproven: pairs
      .filter(({ earlier }) => hasProof && earlier === undefined)
      .map(
        ({ id }) => `The run never looked whether the rule of "${id}" reaches the model. "agents-bench doctor" does.`,
      ),
  };
}
