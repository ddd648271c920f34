import { byFrequency } from '../../report/trials/records.js';
import { suiteName, tallyRow } from '../../report/trials/rows.js';
import type { TrialMode } from '../../report/trials/trial-mode.js';
import type { SummaryHead } from '../../report/trials/types.js';
import type { TestCase } from '../../report/view/findings.js';
import { count, rateText } from '../../report/view/numbers.js';
import { statusTones } from '../../report/view/standings.js';
import { armName } from '../../report/view/tallies.js';
import type { CsvRow, TaskLine } from '../../report/view/view.js';
import { judgedIn } from '../../stats/count.js';
import type { TasksDesign, TaskVerdict } from './design.js';
import { taskResults } from './results.js';
import { standingTables } from './standing.js';
import { taskStudies } from './study.js';
import { taskTables } from './tables.js';
import type { Leaderboard, TaskResult, TaskResults } from './types.js';

const MOST_REASONS = 3;

export const tasksMode: TrialMode<TasksDesign, TaskVerdict, TaskResults> = {
  name: 'tasks',
  runsTrials: true,
  studies: taskStudies,
  shuffles: true,
  measuresRates: true,
  whyNotRegraded: 'which its tests grade',
  describePlan: ({ tasks, design }) => ({
    scope: `${count(tasks.length, 'task')}, ${design.arms.map(armName).join(' and ')}`,
  }),
  results: taskResults,
  rows: (summary) =>
    summary.results.map(({ agent, task, level, arm, tally }) => ({
      task,
      level,
      ...tallyRow(summary, agent, { label: arm, tally }),
    })),
  otherCounts,
  view: (summary) => ({
    question: 'Which agent gets the work done?',
    answer: answerOf(summary.leaderboard),
    findings: [],
    tasks: summary.results.map((result) => lineOf(result, summary)),
    tables: [...taskTables(summary), ...standingTables(summary.standing)],
    tests: summary.results.map((result) => taskTest(result, summary)),
  }),
};

function answerOf({ entries, withheld }: Leaderboard): string {
  const field = entries.filter(({ arm, tally }) => arm === entries[0]!.arm && tally.rate !== null);
  const [first] = field;
  if (!first) return 'Nothing was measured.';
  if (field.length === 1) return `${first.agent} succeeds in ${rateText(first.tally)} of its trials.`;
  if (withheld.length > 0) return 'No ranking can be shown for this run.';
  const leaders = field.filter(({ rank }) => rank === 1).map(({ agent }) => agent);
  if (leaders.length === 1) return `${first.agent} leads, with success in ${rateText(first.tally)} of its trials.`;
  return `${leaders.slice(0, -1).join(', ')} and ${leaders.at(-1)} tie: the difference may be noise.`;
}

function lineOf({ task, level, agent, arm, tally, trials }: TaskResult, { agents }: SummaryHead): TaskLine {
  const reasons = trials.flatMap(({ status, reason }) =>
    status !== 'success' && reason ? `${status}: ${reason}` : [],
  );
  return {
    id: task,
    level,
    agent,
    arm,
    tally,
    name: agents.length > 1 ? `${task} (${agent})` : task,
    marks: trials.map(({ status }) => statusTones[status]),
    failures: byFrequency(reasons).slice(0, MOST_REASONS),
  };
}

function taskTest({ agent, task, level, arm, tally }: TaskResult, summary: SummaryHead): TestCase {
  const unjudged = tally.assigned === 0 ? 'skipped' : 'error';
  return {
    suite: suiteName(summary, agent),
    name: `${task} (${arm})`,
    classname: `${agent}.${level}`,
    status: judgedIn(tally) === 0 ? unjudged : tally.failed > 0 ? 'failure' : 'passed',
    message: `${tally.passed} of ${tally.assigned} trials succeeded.`,
    rates: [{ label: arm, tally }],
  };
}

function otherCounts({ results, leaderboard }: TaskResults): CsvRow[] {
  const trials = results.flatMap(({ agent, task, trials }) =>
    trials.map(({ status, score, runState, gradeState }) => ({ agent, task, status, score, runState, gradeState })),
  );
  const entries = leaderboard.entries
    .map(({ agent, arm, meanScore, tally: { assigned, passed, failed, outages } }) => ({
      agent,
      arm,
      assigned,
      passed,
      failed,
      outages,
      meanScore,
    }))
    .sort((a, b) => (`${a.arm} ${a.agent}` < `${b.arm} ${b.agent}` ? -1 : 1));
  return [...trials, ...entries];
}
