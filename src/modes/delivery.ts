import type { Agent } from '../agents/types.js';
import type { Delivery, Plan } from '../ledger/types.js';
import type { Stage } from './mode.js';

/** Shows for free, before the first paid call, which rules reach each agent's model. */
export async function proveDeliveries(_stage: Stage, agents: readonly Agent[]): Promise<Plan['delivery']> {
  const unproven: Delivery = { proven: false, reason: 'its requests were not inspected' };
  return Object.fromEntries(agents.map(({ identity }) => [identity.key, unproven]));
}
