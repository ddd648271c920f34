import { documentsOf } from '../../../ledger/documents.js';
import { askCheckout } from '../../../checkout.js';
import { sourceFilesOf } from '../../../fillers/source-files.js';
import { plannedArm } from '../../../pipeline/cases/case-trials.js';
import type { RunContext } from '../../../pipeline/context.js';
import type { OpenRun } from '../../../pipeline/planner.js';
import { basesOf } from '../../../suite/bases.js';
import { casesIn } from '../../../suite/pool.js';
import type { Case } from '../../../suite/types.js';
import { groupBy } from '../../../text/group-by.js';
import { type DecayDesign, type HistoryFacts, needsHistory, paddingModeOf } from '../design.js';
import { historyFillersOf, paddingFilterOf } from '../fillers.js';
import { buildHistories } from './build.js';
import { OfflineCli } from './offline-cli.js';
import { HistoryStore } from './store.js';

/** Records and stores the histories of a new run: one set for each agent and each folder that a case starts in. */
export async function recordHistories(
  run: OpenRun<DecayDesign>,
  { project: { root }, signal }: RunContext,
): Promise<{ design: DecayDesign; warnings: string[] }> {
  const { plan, folder, local } = run;
  const agents = plan.agents.filter(({ key }) => needsHistory(paddingModeOf(plan.design, key)));
  if (agents.length === 0) return { design: plan.design, warnings: [] };
  const padding = { fillers: historyFillersOf(run), filter: paddingFilterOf(plan) };
  const instructionPaths = documentsOf(plan).map(({ path }) => path);
  const paths = await sourceFilesOf(root, instructionPaths, basesOf(plan.cases));
  const store = new HistoryStore(folder);
  const [histories, warnings]: [HistoryFacts[], string[]] = [[], []];
  for (const [cwd, cases] of groupBy(plan.cases.flatMap(casesIn), (entry) => entry.cwd ?? '')) {
    const { base, setup } = await earliestOf(root, cases);
    // Only a folder to start in may need the `setup`, which belongs to one case.
    const start = { arm: plannedArm(plan, 'present'), base, ...(cwd && { cwd, setup }) };
    for (const { key: agent } of agents) {
      const cli = new OfflineCli(local.agent(agent), await local.workspaces('repo'), start, signal);
      const built = await buildHistories(cli, { ...padding, plan, cwd, paths });
      for (const [depth, session] of built.sessions) store.save({ agent, cwd, depth }, session);
      histories.push({ ...built.facts, base, setup: start.setup });
      warnings.push(...built.warnings);
    }
  }
  return { design: { ...plan.design, histories }, warnings };
}

/** A CLI tells its model of the latest commits, and those after a job's base may give its solution away. */
async function earliestOf(root: string, cases: Case[]): Promise<Case> {
  const ages = await Promise.all(
    cases.map(async ({ base }) => (base ? Number(await askCheckout(root, ['rev-list', '--count', base])) : Infinity)),
  );
  return cases[ages.indexOf(Math.min(...ages))]!;
}
