import { existsSync, rmSync } from 'node:fs';
import type { Agent } from '../agents/types.js';
import { UserError } from '../errors.js';
import { findInstructions } from '../instructions/find.js';
import { snapshotFolderOf } from '../ledger/layout.js';
import type { Plan } from '../ledger/types.js';
import type { Offer } from '../queue/messages.js';
import type { Executor } from '../runner/job.js';
import { LocalExecutor } from '../runner/local-executor.js';
import { pinBases } from '../suite/bases.js';
import { openSnapshot, takeSnapshot } from '../workspace/snapshot.js';
import type { Snapshot } from '../workspace/types.js';
import { repoSource } from './cases/suite.js';
import type { Cleanup } from './cleanup.js';
import type { Project, RunContext, RunOptions } from './context.js';
import type { OpenRun } from './planner.js';
import { chooseAgents } from './project.js';

/** With a queue, this machine's agents only rehearse, so they need no login. Redis is tried first, to fail early. */
export async function chooseTrialAgents(
  project: Project,
  options: Pick<RunOptions, 'agents' | 'model' | 'sandbox' | 'queue' | 'dryRun'>,
): ReturnType<typeof chooseAgents> {
  const { queue } = options;
  if (queue && project.simulatedAgents) {
    throw new UserError('Workers do not run the simulated agent.', 'Name an agent with --agent, or leave out --queue.');
  }
  if (queue && !options.dryRun) (await (await import('../queue/connection.js')).openConnection(queue.url)).close();
  return chooseAgents(project, { ...options, rehearsalOnly: queue !== undefined });
}

export function openLocalExecutor(
  {
    plan,
    folder,
    agents,
    judge,
    hide,
  }: { plan: Plan; folder: string; agents: readonly Agent[]; judge?: Agent; hide?: string[] },
  { project, signal }: RunContext,
  cleanup: Cleanup,
): LocalExecutor {
  const snapshotOf = async (key: string): Promise<Snapshot> => {
    const stored = snapshotFolderOf(folder, key);
    const isRetaken = key === 'repo' && !existsSync(stored);
    const snapshot = await (isRetaken ? retake(project, plan, stored) : openSnapshot(stored));
    if (snapshot.hash === plan.snapshots[key]) return snapshot;
    // The next try must not find this copy and take it for the run's own.
    if (isRetaken) rmSync(stored, { recursive: true, force: true });
    throw new UserError(
      'This needs the code as the run saw it, but the run keeps no copy of that, and the checkout has changed.',
      'Check out that state again, or start a new run.',
    );
  };
  const local = new LocalExecutor({
    root: project.root,
    agents,
    judge,
    environment: plan.environment,
    snapshotOf,
    hide,
    signal,
  });
  cleanup.add(() => local.close());
  return local;
}

/** A complete run deletes its snapshot. The checkout can stand in for it as long as the code is the same. */
async function retake(project: Project, plan: Plan, into: string): Promise<Snapshot> {
  await pinBases(project.root, plan.cases);
  const source = repoSource(project, (await findInstructions(project.root)).files, plan);
  return takeSnapshot({ ...source, into }).catch((error: unknown) => {
    rmSync(into, { recursive: true, force: true });
    throw error;
  });
}

/** Trials run on this machine. With `--queue` they go to workers, and this waits until every agent has one. */
export async function openExecutor(
  { plan, folder: runFolder, local }: OpenRun,
  { options, display, signal }: RunContext,
  cleanup: Cleanup,
): Promise<Executor> {
  if (!options.queue) return local;
  const [{ openConnection }, { Coordinator }, { offerOf }] = await Promise.all([
    import('../queue/connection.js'),
    import('../queue/coordinator/coordinator.js'),
    import('../queue/coordinator/offer.js'),
  ]);
  const { url, waitSeconds } = options.queue;
  const keys = Object.keys(plan.snapshots);
  const snapshots = await Promise.all(keys.map((key) => local.snapshotOf(key)));
  const offered: Offer['snapshots'] = {};
  for (const [index, key] of keys.entries()) {
    offered[key] = { hash: snapshots[index]!.wholeHash, shared: (await local.workspaces(key)).shared };
  }
  const coordinator = new Coordinator({
    plan,
    snapshots,
    waitSeconds,
    offer: offerOf({ plan, runFolder, snapshots: offered, waitSeconds }),
    redis: await openConnection(url),
    tell: (level, text) => display.onEvent({ type: 'notice', level, text }),
  });
  cleanup.add(() => coordinator.close());
  await coordinator.open(signal);
  return coordinator;
}
