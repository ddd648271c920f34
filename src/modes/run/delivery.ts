import type { Agent } from '../../agents/types.js';
import type { proveDelivery } from '../../doctor/delivery.js';
import type { Rehearsable } from '../../doctor/probe.js';
import { UserError } from '../../errors.js';
import { withImports } from '../../instructions/imports.js';
import type { Delivery, Plan } from '../../ledger/types.js';
import { locateRules } from '../cases/rule-quotes.js';
import type { Stage } from '../mode.js';

type Prove = (changes: Partial<Parameters<typeof proveDelivery>[2]>) => Promise<Delivery>;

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
  const { proveDelivery } = await import('../../doctor/delivery.js');
  const { design, rules, cases, tasks } = plan;
  const hides = design.kind === 'compliance' || (design.kind === 'tasks' && design.arms.includes('hidden'));
  const question = { files: await withImports(project.root, plan.instructions), rules, hides, signal };
  const [task] = tasks;
  if (!task) {
    const workspaces = await site.workspaces('repo');
    const prove: Prove = (changes) => proveDelivery(agent, workspaces, { ...question, cases, ...changes });
    const delivery = await prove({});
    const testsEdit = design.kind === 'compare' && design.edit?.ref !== undefined;
    return testsEdit ? withoutCutOffByEdit(delivery, prove, stage, warn) : delivery;
  }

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

/** A rule that arrived before the edit and no longer does is just what a comparison is to catch, so it gets its trials. */
async function withoutCutOffByEdit(
  after: Delivery,
  prove: Prove,
  { plan, project }: Stage,
  warn: (warnings: string[]) => void,
): Promise<Delivery> {
  if (!after.proven || Object.keys(after.undelivered).length === 0) return after;
  const files = plan.arms.before!;
  const checks = plan.cases.flatMap(({ checks }) => checks).filter(({ id }) => Object.hasOwn(after.undelivered, id));
  const { rules } = await locateRules(project.root, files, checks);
  const before = await prove({ files, rules });
  const cutOff = checks
    .filter(({ id, rule }) => !rule || Object.hasOwn(rules, id))
    .map(({ id }) => id)
    .filter((id) => !before.proven || !Object.hasOwn(before.undelivered, id));
  warn(cutOff.map((id) => `After the edit, the rule of "${id}" does not reach the model (${after.undelivered[id]}).`));
  const undelivered = Object.entries(after.undelivered).filter(([id]) => !cutOff.includes(id));
  return { proven: true, undelivered: Object.fromEntries(undelivered) };
}
