import { isJudgedTask } from '../../ledger/states.js';
import type { Run, TrialRecord } from '../../ledger/types.js';
import { indexTrials } from '../../report/trials/records.js';
import { knownMean } from '../../stats/known.js';
import type { PlannedTask } from '../../tasks/types.js';
import { differenceOf, type Stratum } from './difference.js';
import { figuresOf, isSuccess, secondsOf } from './figures.js';
import type { ArmComparison, Leaderboard, LeaderboardEntry, TaskStanding } from './types.js';

/** A side holds one agent's trials in one arm, task by task. */
interface Side {
  agent: string;
  arm: string;
  byTask: TrialRecord[][];
}

const alpha = 0.05;

export function leaderboardOf(run: Run, arms: string[], withheld: string[]): Leaderboard {
  const { agents, tasks } = run.plan;
  const trialsFor = indexTrials(run);
  const sideOf = (agent: string, arm: string): Side => {
    const byTask = tasks.map(({ id }) => trialsFor(agent, id).filter((trial) => trial.arm === arm));
    return { agent, arm, byTask };
  };
  const fields = arms.map((arm) => agents.map(({ key }) => sideOf(key, arm)));
  const ranked = withheld.length === 0;
  const compared = ranked && arms.includes('present') && arms.includes('hidden') ? agents : [];
  return {
    withheld,
    entries: fields.flatMap((field) => entriesOf(field, tasks, ranked)),
    tasks: fields.flatMap((field) => tasks.map((task, index) => standingOf(field, task, index, ranked))),
    arms: compared.map(({ key }) => compareArms(sideOf(key, 'present'), sideOf(key, 'hidden'))),
  };
}

function entriesOf(field: Side[], tasks: PlannedTask[], ranked: boolean): LeaderboardEntry[] {
  const beats = (one: Side, other: Side): boolean =>
    differenceOf(strataOf(one, other, successOf), 'binary', alphaAmong(field.length)).direction === 'higher';
  const entries = field.map((side) => {
    const figures = figuresOf(side.byTask.flat(), tasks);
    const hasRank = ranked && figures.tally.rate !== null;
    const rank = hasRank ? 1 + field.filter((other) => other !== side && beats(other, side)).length : null;
    return { agent: side.agent, arm: side.arm, rank, ...figures };
  });
  if (!ranked) return entries;
  const last = field.length + 1;
  return entries.sort((a, b) => (a.rank ?? last) - (b.rank ?? last) || (b.tally.rate ?? 0) - (a.tally.rate ?? 0));
}

function standingOf(field: Side[], { id, level }: PlannedTask, index: number, ranked: boolean): TaskStanding {
  const times = field.map(({ byTask }) => byTask[index]!.filter(isSuccess).map(secondsOf));
  const agents = field.map(({ agent, byTask }, place) => {
    const counts = { success: 0, partial: 0, failed: 0, outage: 0 };
    for (const { task } of byTask[index]!) counts[task?.status ?? 'outage']++;
    return { agent, ...counts, meanSecondsToSuccess: knownMean(times[place]!) };
  });
  const finishers = agents
    .map((standing, place) => ({ ...standing, times: times[place]! }))
    .filter(({ success }) => ranked && success > 0)
    .sort((a, b) => a.meanSecondsToSuccess! - b.meanSecondsToSuccess!);
  const fastest = finishers.filter(({ times }) => {
    return differenceOf([[times, finishers[0]!.times]], 'continuous', alphaAmong(field.length)).direction === 'tie';
  });
  return { task: id, level, arm: field[0]!.arm, agents, fastest: fastest.map(({ agent }) => agent) };
}

function compareArms(present: Side, hidden: Side): ArmComparison {
  const costOf = ({ usage }: TrialRecord): number | null => usage.cost;
  return {
    agent: present.agent,
    success: differenceOf(strataOf(present, hidden, successOf), 'binary', alpha),
    seconds: differenceOf(strataOf(present, hidden, secondsOf), 'continuous', alpha),
    cost: differenceOf(strataOf(present, hidden, costOf), 'continuous', alpha),
  };
}

function strataOf(first: Side, second: Side, valueOf: (trial: TrialRecord) => number | null): Stratum[] {
  const valuesOf = (trials: TrialRecord[]): number[] =>
    trials.filter(isJudgedTask).flatMap((trial) => valueOf(trial) ?? []);
  return first.byTask.map((trials, index) => [valuesOf(trials), valuesOf(second.byTask[index]!)]);
}

function successOf(trial: TrialRecord): number {
  return Number(isSuccess(trial));
}

/** Shared among all pairs, so that equal agents are told apart at most 5% of the time however many there are. */
function alphaAmong(agents: number): number {
  return alpha / Math.max(1, (agents * (agents - 1)) / 2);
}
