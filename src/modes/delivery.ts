import type { Agent } from '../agents/types.js';
import type { Rehearsable } from '../doctor/probe.js';
import { UserError } from '../errors.js';
import type { Delivery, Plan } from '../ledger/types.js';
import type { Stage } from './mode.js';

/** Shows for free, before the first paid call, which rules reach each agent's model. */
export async function proveDeliveries(
  stage: Stage,
  agents: readonly Agent[],
  warn: (warnings: string[]) => void,
): Promise<Plan['delivery']> {
  const { plan } = stage;
  const deliveries: Plan['delivery'] = {};
  for (const agent of agents) {
    const { identity, rehearsal } = agent;
    if (rehearsal) {
      deliveries[identity.key] = await deliveryTo({ ...agent, rehearsal }, stage, warn);
    } else if (plan.instructions.length > 0) {
      deliveries[identity.key] = { proven: false, reason: "a command agent's requests cannot be seen" };
    }
  }
  return deliveries;
}

async function deliveryTo(agent: Rehearsable, stage: Stage, warn: (warnings: string[]) => void): Promise<Delivery> {
  const { plan, project, site, signal } = stage;
  const [{ proveDelivery }, { withImports }] = await Promise.all([
    import('../doctor/delivery.js'),
    import('../instructions/imports.js'),
  ]);
  const { design, rules, cases, tasks } = plan;
  const hides = design.kind === 'compliance' || (design.kind === 'tasks' && design.arms.includes('hidden'));
  const question = { files: await withImports(project.root, plan.instructions), rules, hides, signal };
  const [task] = tasks;
  if (!task) return proveDelivery(agent, await site.workspaces('repo'), { ...question, cases });

  // A task tests no one rule, so it is enough that any arrives.
  const delivery = await proveDelivery(agent, await site.workspaces(task.id), {
    ...question,
    cases: [{ checks: [task] }],
  });
  const [reason] = delivery.proven ? Object.values(delivery.undelivered) : [];
  if (reason === undefined) return delivery;
  const problem = `No rule reaches ${agent.identity.key} (${reason}).`;
  if (hides) throw new UserError(`${problem} The two arms would be the same.`, '"agents-bench doctor" shows the fix.');
  warn([problem]);
  return { proven: true, undelivered: {} };
}
