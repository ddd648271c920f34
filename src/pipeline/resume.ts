import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../errors.js';
import { studiesOfRun, wantsTrials } from '../ledger/history.js';
import { brokenLinks } from '../ledger/integrity.js';
import { LEDGER_FILE, SUMMARY_FILE } from '../ledger/layout.js';
import { runFoldersIn } from '../ledger/locate.js';
import { limitMetBy, readPlan, readRun, stopsOf, ungradedOf, unlessDamaged } from '../ledger/read.js';
import { readSealText } from '../ledger/seal.js';
import type { Run } from '../ledger/types.js';
import type { TrialMode } from '../report/trials/trial-mode.js';
import type { Limits } from '../runner/budget.js';
import type { RunContext, RunOptions } from './context.js';
import { chooseTrialAgents } from './executor.js';
import { chooseJudge } from './judge.js';
import type { PlannedRun, Planner } from './planner.js';
import { refuseOtherAgents, refuseOtherFlags, START_ANEW } from './same-plan.js';

/** Finds the mode's last unfinished run. Its cases, instructions and code come from the run, not from the checkout. */
export async function planResumedRun(planner: Planner, { project, options }: RunContext): Promise<PlannedRun> {
  const run = lastUnfinished(project.reportsFolder, planner.mode);
  const { plan } = run;
  refuseOtherFlags(planner, plan, options);
  const { agents } = await chooseTrialAgents(project, {
    ...options,
    agents: plan.agents.map(({ key }) => key),
    model: options.model ?? plan.flags?.model,
    sandbox: plan.environment.sandbox !== 'none',
  });
  refuseOtherAgents(plan, agents);
  const judge =
    plan.judge && (await chooseJudge(project, plan.judge.setting, plan, { rehearsalOnly: !!options.queue }));
  if (judge) refuseOtherAgents({ agents: [plan.judge] }, [judge]);
  return { planner, plan, agents, judge, limits: limitsOf(run, options), start: { kind: 'resumed', run } };
}

export function lastUnfinished(reportsFolder: string, mode: TrialMode): Run {
  for (const folder of runFoldersIn(reportsFolder).reverse()) {
    const plan = unlessDamaged(() => readPlan(folder));
    if (plan?.design.kind !== mode.name || plan.derivedFrom) continue;
    const [damage] = brokenLinks(folder);
    if (damage) throw new UserError(`The run is damaged: ${damage}`, START_ANEW, { file: join(folder, LEDGER_FILE) });
    const run = readRun(folder);
    if (wantsTrials(studiesOfRun(mode, run)) || ungradedOf(run).length > 0 || !isWrittenUp(folder)) return run;
  }
  throw new UserError(`There is no unfinished ${mode.name} run to resume.`, START_ANEW);
}

/** A run can be killed between its last trial and its reports. */
function isWrittenUp(folder: string): boolean {
  return existsSync(join(folder, SUMMARY_FILE)) && readSealText(folder) !== undefined;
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
