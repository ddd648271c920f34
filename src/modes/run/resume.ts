import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../errors.js';
import { markLatest } from '../../ledger/folder.js';
import { studiesOfRun, wantsTrials } from '../../ledger/history.js';
import { brokenLinks } from '../../ledger/integrity.js';
import { LEDGER_FILE } from '../../ledger/layout.js';
import { runFoldersIn } from '../../ledger/locate.js';
import { lockRun, unlockRun } from '../../ledger/lock.js';
import { limitMetBy, readPlan, readRun, stopsOf, ungradedOf, unlessDamaged } from '../../ledger/read.js';
import { readSealText } from '../../ledger/seal.js';
import type { Run } from '../../ledger/types.js';
import { LedgerWriter } from '../../ledger/writer.js';
import type { Limits } from '../../runner/budget.js';
import { estimateRun } from '../../runner/estimate.js';
import type { Mode, ReadyRun, RunOptions, Session } from '../mode.js';
import type { Cleanup } from './cleanup.js';
import { chooseTrialAgents, openExecutor } from './executor.js';
import { reconfiguredAgents, refuseOtherAgents, refuseOtherFlags, START_ANEW } from './same-plan.js';
import { openStage } from './stage.js';

/** Opens the last unfinished run of this mode. Cases, instructions and code come from the run, not the checkout. */
export async function resumeRun(mode: Mode, session: Session, cleanup: Cleanup): Promise<ReadyRun | undefined> {
  const { project, options, display } = session;
  const run = lastUnfinished(project.reportsFolder, mode.kind);
  const { plan, folder } = run;
  refuseOtherFlags(mode, plan, options);
  const { agents } = await chooseTrialAgents(project, {
    ...options,
    agents: plan.agents.map(({ key }) => key),
    model: options.model ?? plan.flags?.model,
    sandbox: plan.environment.sandbox !== 'none',
  });
  refuseOtherAgents(plan, agents);

  const limits = limitsOf(run, options);
  await display.showPlan(plan, estimateRun(run, { ...options, ...limits }, project.reportsFolder));
  if (options.dryRun || !(await display.confirm(`Go on with run ${run.name}?`))) return undefined;

  lockRun(folder);
  let ledger: LedgerWriter | undefined = undefined;
  cleanup.add(() => ledger ?? unlockRun(folder));
  const stage = openStage(mode, session, { plan, folder, agents }, cleanup);
  for (const key of Object.keys(plan.snapshots)) await stage.site.workspaces(key);
  const source = await mode.trials(stage);
  cleanup.add(() => source.close?.());
  const executor = await openExecutor(stage, session, cleanup);

  ledger = new LedgerWriter(folder);
  markLatest(folder);
  if (ledger.hasUncountedCalls()) ledger.recordStop({ reason: 'interrupted', detail: 'The process was killed.' });
  return { ledger, source, executor, site: stage.site, limits, reconfigured: reconfiguredAgents(plan, agents) };
}

export function lastUnfinished(reportsFolder: string, kind: Mode['kind']): Run {
  for (const folder of runFoldersIn(reportsFolder).reverse()) {
    const plan = unlessDamaged(() => readPlan(folder));
    if (plan?.design.kind !== kind || plan.derivedFrom) continue;
    const [damage] = brokenLinks(folder);
    if (damage) throw new UserError(`The run is damaged: ${damage}`, START_ANEW, { file: join(folder, LEDGER_FILE) });
    const run = readRun(folder);
    if (wantsTrials(studiesOfRun(run)) || ungradedOf(run).length > 0 || !isWrittenUp(folder)) return run;
  }
  throw new UserError(`There is no unfinished ${kind} run to resume.`, START_ANEW);
}

/** A run can be killed between its last trial and its reports. */
function isWrittenUp(folder: string): boolean {
  return existsSync(join(folder, 'summary.json')) && readSealText(folder) !== undefined;
}

/** The run's own limits still hold, unless it has met them. */
function limitsOf(run: Run, { budget, maxCalls }: RunOptions): Limits {
  const met = stopsOf(run).map(limitMetBy);
  const { flags } = run.plan;
  return {
    budget: budget ?? (met.includes('budget') ? undefined : flags?.budget),
    maxCalls: maxCalls ?? (met.includes('max-calls') ? undefined : flags?.maxCalls),
  };
}
