import { isJudgedTask } from '../../ledger/states.js';
import type { TrialRecord } from '../../ledger/types.js';
import { tallyTrials } from '../../report/trials/records.js';
import { fixedInterval } from '../../stats/interval.js';
import { knownMean, knownSum } from '../../stats/known.js';
import type { PlannedTask } from '../../tasks/types.js';
import { groupBy } from '../../text/group-by.js';
import type { TaskFigures } from './types.js';

export function figuresOf(trials: TrialRecord[], tasks: PlannedTask[]): TaskFigures {
  const judged = trials.filter(isJudgedTask);
  const budgets = new Map(tasks.map(({ id, timeBudgetSeconds }) => [id, timeBudgetSeconds]));
  const overruns = judged.map((trial) => secondsOf(trial) - budgets.get(trial.subject)!).filter((over) => over >= 0);
  const repeated = [...groupBy(judged, ({ subject }) => subject).values()].filter((repeats) => repeats.length > 1);
  return {
    // Tasks never stop on their results, so the narrower interval holds.
    tally: tallyTrials(trials, undefined, fixedInterval),
    meanScore: knownMean(judged.map(({ task }) => task?.score)),
    testPassRate: knownMean(
      judged.map(({ task }) => (task?.tests?.total ? task.tests.passed / task.tests.total : null)),
    ),
    meanSeconds: knownMean(judged.map(secondsOf)),
    meanSecondsToSuccess: knownMean(trials.filter(isSuccess).map(secondsOf)),
    overBudget: { trials: overruns.length, seconds: knownSum(overruns) ?? 0 },
    stability: knownMean(
      repeated.map((repeats) => Number(new Set(repeats.map(({ task }) => task?.status)).size === 1)),
    ),
    tokens: knownSum(trials.flatMap(({ usage }) => [usage.input, usage.output])),
    cost: knownSum(trials.map(({ usage }) => usage.cost)),
    meanCost: knownMean(judged.map(({ usage }) => usage.cost)),
  };
}

export function isSuccess({ task }: TrialRecord): boolean {
  return task?.status === 'success';
}

export function secondsOf({ wallMs }: TrialRecord): number {
  return wallMs / 1000;
}
