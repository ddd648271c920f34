import { UserError } from '../../errors.js';
import type { Executor } from '../../runner/job.js';
import type { Project, RunOptions, Session, Stage } from '../mode.js';
import { chooseAgents } from '../project.js';
import type { Cleanup } from './cleanup.js';

/** Behind a queue this machine's agents only rehearse, so they need no login. A dead Redis shows before any slow step. */
export async function chooseTrialAgents(
  project: Project,
  options: Pick<RunOptions, 'agents' | 'model' | 'sandbox' | 'queue' | 'dryRun'>,
): ReturnType<typeof chooseAgents> {
  const { queue } = options;
  if (queue && project.simulatedAgents) {
    throw new UserError('Workers do not run the simulated agent.', 'Name an agent with --agent, or leave out --queue.');
  }
  if (queue && !options.dryRun) (await (await import('../../queue/connection.js')).openConnection(queue.url)).close();
  return chooseAgents(project, { ...options, rehearsalOnly: queue !== undefined });
}

/** This machine, or with `--queue` the workers, once there are some for every agent. */
export async function openExecutor(stage: Stage, { options, display }: Session, cleanup: Cleanup): Promise<Executor> {
  if (!options.queue) return stage.site;
  const [{ openConnection }, { Coordinator }, { offerOf }] = await Promise.all([
    import('../../queue/connection.js'),
    import('../../queue/coordinator/coordinator.js'),
    import('../../queue/coordinator/offer.js'),
  ]);
  const { plan, site, runFolder } = stage;
  const { url, waitSeconds } = options.queue;
  const keys = Object.keys(plan.snapshots);
  const snapshots = await Promise.all(keys.map((key) => stage.snapshotOf(key)));
  const shared: Record<string, string[]> = {};
  for (const key of keys) shared[key] = (await site.workspaces(key)).shared;
  const coordinator = new Coordinator({
    ...{ plan, snapshots, waitSeconds },
    offer: offerOf({ plan, runFolder, shared, waitSeconds }),
    redis: await openConnection(url),
    tell: (level, text) => display.onEvent({ type: 'notice', level, text }),
  });
  cleanup.add(() => coordinator.close());
  await coordinator.open(stage.signal);
  return coordinator;
}
