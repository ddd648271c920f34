import { type IntegrityCondition, ledgerProblems, trialFileProblems } from '../../ledger/integrity.js';
import { missingRecords } from '../../ledger/reconcile.js';
import type { Run } from '../../ledger/types.js';
import { indexTrials } from '../../report/trials/records.js';
import { groupBy } from '../../text/group-by.js';
import type { TaskVerdict } from './design.js';
import { leaderboardOf } from './leaderboard.js';
import { standingResults } from './standing.js';
import type { TaskResults } from './types.js';

const breaches: Record<IntegrityCondition, string> = {
  seal: 'The seal does not hold',
  reconciled: 'Plan and ledger do not reconcile',
  conditions: "A trial did not run under the plan's conditions",
  tallies: 'The tallies do not match the ledger',
};

export function taskResults(run: Run, verdicts: TaskVerdict[], stopped: boolean): TaskResults {
  const trialsFor = indexTrials(run);
  const levels = new Map(run.plan.tasks.map(({ id, level }) => [id, level]));
  const results = verdicts.map(({ agent, task, arm, tally }) => {
    const records = trialsFor(agent, task).filter((trial) => trial.arm === arm);
    const inOrder = records.sort((a, b) => a.slot - b.slot || a.attempt - b.attempt);
    return { agent, task, level: levels.get(task)!, arm, tally, trials: inOrder.flatMap((trial) => trial.task ?? []) };
  });
  const arms = [...new Set(verdicts.map(({ arm }) => arm))];
  return { results, leaderboard: leaderboardOf(run, arms, whyUnranked(run, stopped)), standing: standingResults(run) };
}

/** The fourth condition holds by construction here, since these tallies are counted from the ledger. */
function whyUnranked(run: Run, stopped: boolean): string[] {
  if (stopped && missingRecords(run).length > 0)
    return [`${breaches.reconciled}: the run ended before every planned trial had run.`];
  const problems = [...ledgerProblems(run), ...trialFileProblems(run)];
  return [...groupBy(problems, ({ condition }) => condition)].map(([condition, [first, ...rest]]) => {
    return `${breaches[condition]}. ${first!.text}${rest.length > 0 ? ` And ${rest.length} more.` : ''}`;
  });
}
