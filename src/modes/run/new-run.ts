import { randomInt } from 'node:crypto';
import type { Agent } from '../../agents/types.js';
import { bothOf } from '../../both.js';
import { withItsDefaults } from '../../doctor/defaults.js';
import { refuseHopelessGate } from '../../experiments/gate-power.js';
import { claimRunFolder, releaseRunFolder } from '../../ledger/folder.js';
import { experimentOf } from '../../ledger/history.js';
import type { Plan } from '../../ledger/types.js';
import { beginRun, type LedgerWriter } from '../../ledger/writer.js';
import { packageVersion } from '../../package.js';
import { estimateRun } from '../../runner/estimate.js';
import { rubricOf } from '../../scoring/rubric.js';
import { takeSnapshot } from '../../workspace/snapshot.js';
import type { SandboxKind } from '../../workspace/types.js';
import type { Mode, Outline, ReadyRun, Session } from '../mode.js';
import type { Cleanup } from './cleanup.js';
import { proveDeliveries } from './delivery.js';
import { chooseTrialAgents, openExecutor } from './executor.js';
import { tryCases } from './preflight.js';
import { openStage, snapshotFolderOf } from './stage.js';

/** Plans a run, asks, and does all that can fail for free. Undefined after a dry run, or a "no". */
export async function beginNewRun(mode: Mode, session: Session, cleanup: Cleanup): Promise<ReadyRun | undefined> {
  const { project, options, display, signal } = session;
  const agreed = await proposeRun(mode, session);
  if (!agreed) return undefined;
  const { outline, agents, plan } = agreed;
  const limits = { budget: options.budget, maxCalls: options.maxCalls };

  const folder = claimRunFolder(project.reportsFolder);
  let ledger: LedgerWriter | undefined = undefined;
  cleanup.add(() => ledger ?? releaseRunFolder(folder));
  const warn = (texts: string[]): void => {
    for (const text of texts.filter((text) => !plan.warnings.includes(text))) {
      plan.warnings.push(text);
      display.onEvent({ type: 'notice', level: 'warning', text });
    }
  };
  for (const [key, source] of Object.entries(outline.sources)) {
    const snapshot = await takeSnapshot({ ...source, hide: mode.hide, into: snapshotFolderOf(folder, key) });
    plan.snapshots[key] = snapshot.hash;
    warn(snapshot.warnings);
  }

  const stage = openStage(mode, session, { plan, folder, agents }, cleanup);
  for (const key of Object.keys(plan.snapshots)) await stage.site.workspaces(key);
  if (plan.cases.length > 0) warn(await tryCases(plan, await stage.site.workspaces('repo'), signal));
  plan.delivery = await proveDeliveries(stage, agents, warn);
  const source = await mode.trials(stage);
  cleanup.add(() => source.close?.());
  const executor = await openExecutor(stage, session, cleanup);
  signal.throwIfAborted();
  ledger = beginRun(folder, plan);
  return { ledger, source, executor, site: stage.site, limits };
}

/** Shows the plan and its cost, and asks. Writes nothing. */
export async function proposeRun(
  mode: Mode,
  session: Session,
): Promise<{ outline: Outline; agents: Agent[]; plan: Plan } | undefined> {
  const { project, options, display } = session;
  const [outline, { agents: resolved, sandbox }] = await bothOf(
    mode.outline(project, options),
    chooseTrialAgents(project, options),
  );
  mode.admit?.(resolved, outline.design);
  const setting = { root: project.root, sandbox, signal: session.signal };
  const agents = await Promise.all(resolved.map((agent) => withItsDefaults(agent, setting)));
  const plan = planOf(outline, agents, sandbox, session);
  refuseHopelessGate(experimentOf(plan), options.maxCalls);

  await display.showPlan(plan, estimateRun({ plan, records: [] }, options, project.reportsFolder));
  const isAgreed = !options.dryRun && (project.simulatedAgents !== undefined || (await display.confirm('Start?')));
  return isAgreed ? { outline, agents, plan } : undefined;
}

function planOf(outline: Outline, agents: Agent[], sandbox: SandboxKind, { project, options }: Session): Plan {
  const { share, prepare, network } = project.config;
  return {
    format: 1,
    toolVersion: packageVersion(),
    createdAt: new Date().toISOString(),
    seed: options.seed ?? randomInt(2 ** 31),
    design: outline.design,
    agents: agents.map(({ identity }) => identity),
    cases: outline.cases ?? [],
    kinds: outline.kinds,
    tasks: outline.tasks ?? [],
    rubric: outline.tasks && rubricOf(project.config.rubric),
    instructions: outline.instructions ?? [],
    imports: outline.imports,
    arms: outline.arms ?? {},
    patches: outline.patches,
    rules: outline.rules ?? {},
    goneRules: outline.goneRules,
    delivery: {},
    snapshots: {},
    environment: { sandbox, share, prepare, network },
    timeoutSeconds: options.timeoutSeconds,
    flags: {
      budget: options.budget,
      maxCalls: options.maxCalls,
      model: options.model,
      fresh: options.fresh || undefined,
    },
    preparation: outline.preparation,
    baseline: outline.baseline,
    drafted: outline.drafted ?? false,
    warnings: outline.warnings ?? [],
  };
}
