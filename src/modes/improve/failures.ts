import { readEvidence, stopsOf, trialsOf } from '../../ledger/read.js';
import type { Plan, Run } from '../../ledger/types.js';
import { runsOfInstructions } from '../../pipeline/cases/earlier-runs.js';
import type { RunContext } from '../../pipeline/context.js';
import { planNewRun } from '../../pipeline/plan.js';
import { performRun, showRun } from '../../pipeline/run.js';
import { Budget } from '../../runner/budget.js';
import { meaningOf } from '../../suite/meaning.js';
import { baselinePlanner, type RuleToImprove } from './planner.js';

const MOST_FAILURES = 5;

export interface FailedTrial {
  prompt: string;
  excerpt?: string;
  answer: string;
}

export interface FailingEvidence {
  failures: FailedTrial[];
  spent?: Plan['preparation'];
}

/** Finds failures in the newest run of these files in which this agent broke the rule. */
export function storedFailures(
  { project }: RunContext,
  { suite, target: { check } }: RuleToImprove,
  wordings: string[],
  agent: string,
): FailingEvidence | undefined {
  const hasCheck = ({ cases }: Plan): boolean =>
    cases.some(({ checks }) => checks.some((other) => meaningOf(other) === meaningOf(check)));
  for (const run of runsOfInstructions(project.reportsFolder, suite.instructions, hasCheck)) {
    const records = trialsOf(run).filter((trial) => trial.agent === agent);
    const failures = failuresIn({ ...run, records }, check.id, wordings);
    if (failures.length > 0) return { failures };
  }
  return undefined;
}

/** Looks for failures in a short run of its own. If it finds none or stops early, that run is the command's result. */
export async function freshFailures(
  context: RunContext,
  subject: RuleToImprove,
  wordings: string[],
): Promise<FailingEvidence | { exitCode: number }> {
  const finished = await performRun(await planNewRun(baselinePlanner(subject, wordings), context), context);
  const { run } = finished;
  const failures = stopsOf(run).length > 0 ? [] : failuresIn(run, subject.target.check.id, wordings);
  if (failures.length === 0) return { exitCode: await showRun(finished, context) };
  return { failures, spent: new Budget(context.options, run).spent };
}

/** Returns trials of the present arm in which the check failed on one of these wordings. */
function failuresIn(run: Run, check: string, wordings: readonly string[]): FailedTrial[] {
  const failures: FailedTrial[] = [];
  for (const trial of trialsOf(run)) {
    const result = trial.results[check];
    if (trial.arm !== 'present' || result?.outcome !== 'failed' || failures.length === MOST_FAILURES) continue;
    const { prompt, answer } = readEvidence(run, trial);
    const excerpt = result.excerpt && `${result.excerpt.place}: ${result.excerpt.text}`;
    if (wordings.includes(prompt)) failures.push({ prompt, excerpt, answer: answer.slice(0, 600) });
  }
  return failures;
}
