import type { Agent } from '../agents/types.js';
import { proveDelivery } from '../doctor/delivery.js';
import type { Rehearsable } from '../doctor/probe.js';
import { UserError } from '../errors.js';
import { withImports } from '../instructions/imports.js';
import type { InstructionFile } from '../instructions/types.js';
import type { Delivery, Plan } from '../ledger/types.js';
import type { Case } from '../suite/types.js';
import type { Workspaces } from '../workspace/types.js';
import { locateRules } from './cases/rule-quotes.js';
import type { RunContext } from './context.js';
import type { OpenRun, Outline } from './planner.js';

interface Proof {
  delivery: Delivery;
  warnings: string[];
}

type Prove = (changes: Partial<Parameters<typeof proveDelivery>[2]>) => Promise<Delivery>;

/** Shows for free, before the first paid call, which rules reach each agent's model. */
export async function proveDeliveries(
  run: OpenRun,
  agents: readonly Agent[],
  outline: Outline,
  context: RunContext,
): Promise<Pick<Plan, 'delivery' | 'warnings'>> {
  const delivery: Plan['delivery'] = {};
  const warnings: string[] = [];
  for (const agent of agents) {
    const { identity, rehearsal } = agent;
    if (rehearsal) {
      const proof = await proveFor({ ...agent, rehearsal }, run, outline, context);
      delivery[identity.key] = proof.delivery;
      warnings.push(...proof.warnings);
    } else if (run.plan.instructions.length > 0) {
      delivery[identity.key] = { proven: false, reason: "a command agent's requests cannot be seen" };
    }
  }
  return { delivery, warnings };
}

async function proveFor(
  agent: Rehearsable,
  { plan, local }: OpenRun,
  { hasHiddenArm: hides = false, filesBeforeEdit }: Outline,
  { project, signal }: RunContext,
): Promise<Proof> {
  const { rules, cases, tasks } = plan;
  const question = { files: await withImports(project.root, plan.instructions), rules, hides, signal };
  const [task] = tasks;
  if (!task) {
    const workspaces = await local.workspaces('repo');
    const proveIn =
      (own: Workspaces): Prove =>
      (changes) =>
        proveDelivery(agent, own, { ...question, cases, ...changes });
    const losses = { root: project.root, alwaysCompacts: false };
    if (!filesBeforeEdit) return { delivery: await proveIn(workspaces)({ losses }), warnings: [] };
    const delivery = await proveIn(withConfigOf(plan.arms.after!, question.files, workspaces))({ losses });
    const proveBefore = proveIn(withConfigOf(plan.arms.before!, filesBeforeEdit, workspaces));
    return withoutCutOffByEdit(delivery, proveBefore, { root: project.root, cases, files: filesBeforeEdit });
  }

  // A task tests no particular rule, so it is enough that any rule arrives.
  const delivery = await proveDelivery(agent, await local.workspaces(task.id), {
    ...question,
    cases: [{ checks: [task] }],
  });
  const [reason] = delivery.proven ? Object.values(delivery.undelivered) : [];
  if (reason === undefined) return { delivery, warnings: [] };
  const problem = `No rule reaches ${agent.identity.key} (${reason}).`;
  if (hides)
    throw new UserError(
      `${problem} Trials with and without the file would be the same.`,
      '"agents-bench doctor" shows the fix.',
    );
  return { delivery: { proven: true, undelivered: {} }, warnings: [problem] };
}

/** Edited hooks and settings are in an arm and not in the snapshot, and they can decide which rules arrive. */
function withConfigOf(arm: InstructionFile[], documents: InstructionFile[], workspaces: Workspaces): Workspaces {
  const config = arm.filter(({ path }) => !documents.some((file) => file.path === path));
  return {
    ...workspaces,
    open: (start) => workspaces.open({ ...start, arm: { ...start.arm, files: [...start.arm.files, ...config] } }),
  };
}

/** A comparison must catch a rule that reached the model before the edit and no longer does, so that rule gets trials. */
async function withoutCutOffByEdit(
  after: Delivery,
  prove: Prove,
  { root, cases, files }: { root: string; cases: Case[]; files: InstructionFile[] },
): Promise<Proof> {
  if (!after.proven || Object.keys(after.undelivered).length === 0) return { delivery: after, warnings: [] };
  const checks = cases.flatMap(({ checks }) => checks).filter(({ id }) => Object.hasOwn(after.undelivered, id));
  const { rules } = await locateRules(root, files, checks);
  const before = await prove({ files, rules });
  const cutOff = checks
    .filter(({ id, rule }) => !rule || Object.hasOwn(rules, id))
    .map(({ id }) => id)
    .filter((id) => !before.proven || !Object.hasOwn(before.undelivered, id));
  const warnings = cutOff.map(
    (id) => `After the edit, the rule of "${id}" does not reach the model (${after.undelivered[id]}).`,
  );
  const undelivered = Object.entries(after.undelivered).filter(([id]) => !cutOff.includes(id));
  return { delivery: { ...after, undelivered: Object.fromEntries(undelivered) }, warnings };
}
