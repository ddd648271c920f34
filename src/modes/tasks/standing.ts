import { verifyExamples } from '../../checks/examples.js';
import { needsJudge } from '../../checks/needs.js';
import { hadNoOccasion } from '../../experiments/tally.js';
import { trialsOf } from '../../ledger/read.js';
import type { Run } from '../../ledger/types.js';
import type { Project } from '../../pipeline/context.js';
import { tallyTrials } from '../../report/trials/records.js';
import { rateText } from '../../report/view/numbers.js';
import { armName } from '../../report/view/tallies.js';
import type { Table } from '../../report/view/tables.js';
import { loadStandingChecks } from '../../suite/standing-checks.js';
import type { Check } from '../../suite/types.js';
import { groupBy } from '../../text/group-by.js';
import type { StandingResult } from './types.js';

/** Returns the standing checks that cost no call. A trial's outcomes go by id, so a task's namesake is left out. */
export async function freeChecks({ root, suiteHome }: Project, tasks: readonly { id: string }[]): Promise<Check[]> {
  const checks = (await loadStandingChecks(root, suiteHome)).filter(
    (check) => !needsJudge(check) && !tasks.some(({ id }) => id === check.id),
  );
  await verifyExamples(checks);
  return checks;
}

export function standingResults(run: Run): StandingResult[] | undefined {
  const { standing, agents, design } = run.plan;
  const trials = trialsOf(run);
  return standing?.flatMap(({ id: check }) =>
    agents.flatMap(({ key: agent }) =>
      design.arms!.map((arm): StandingResult => {
        const own = trials.filter((trial) => trial.agent === agent && trial.arm === arm);
        return { agent, case: null, check, kind: 'watched', arm, tally: { ...tallyTrials(own, check), onJobs: true } };
      }),
    ),
  );
}

export function standingTables(results: readonly StandingResult[] = []): Table[] {
  const rows = [...groupBy(results, ({ check }) => check)];
  if (!rows[0]) return [];
  return [
    {
      title: 'Rules at work',
      columns: ['Check', ...rows[0][1].map(({ agent, arm }) => `${agent}, ${armName(arm)}`)],
      rows: rows.map(([check, own]) => [
        { text: check },
        ...own.map(({ tally }) => ({ text: hadNoOccasion(tally) ? 'no occasion' : rateText(tally) })),
      ]),
      notes: ['These are the standing checks that need no judge. They do not change the grade of a task.'],
    },
  ];
}
