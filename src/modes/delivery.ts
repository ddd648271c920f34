import type { Agent } from '../agents/types.js';
import type { Delivery, Plan } from '../ledger/types.js';
import type { Stage } from './mode.js';

/** Shows for free, before the first paid call, which rules reach each agent's model. */
export async function proveDeliveries(stage: Stage, agents: readonly Agent[]): Promise<Plan['delivery']> {
  const deliveries: Plan['delivery'] = {};
  if (stage.plan.cases.length === 0) return deliveries;
  for (const agent of agents) deliveries[agent.identity.key] = await deliveryTo(agent, stage);
  return deliveries;
}

async function deliveryTo(agent: Agent, { plan, project, site, signal }: Stage): Promise<Delivery> {
  const { rehearsal } = agent;
  if (!rehearsal) return { proven: false, reason: "a command agent's requests cannot be seen" };
  const [{ proveDelivery }, { withImports }] = await Promise.all([
    import('../doctor/delivery.js'),
    import('../instructions/imports.js'),
  ]);
  return proveDelivery({ ...agent, rehearsal }, await site.workspaces('repo'), {
    files: await withImports(project.root, plan.instructions),
    rules: plan.rules,
    cases: plan.cases,
    hides: plan.design.kind === 'compliance',
    signal,
  });
}
