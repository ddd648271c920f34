import { join } from 'node:path';
import { readEvidence, readRun, trialsOf } from '../../ledger/read.js';
import type { Plan, Run } from '../../ledger/types.js';
import type { Summary } from '../../report/types.js';
import { Budget } from '../../runner/budget.js';
import { meaningOf } from '../../suite/meaning.js';
import { runsOfInstructions } from '../cases/earlier-runs.js';
import type { Session } from '../mode.js';
import { runExperiment } from '../run/session.js';
import { baselineMode, type Brief } from './modes.js';

const MOST_FAILURES = 5;

export interface Failure {
  prompt: string;
  excerpt?: string;
  answer: string;
}

export interface FailingEvidence {
  failures: Failure[];
  /** What finding them cost. */
  spent?: Plan['preparation'];
}

/** From the newest run of these files in which this agent broke the rule. */
export function storedFailures(
  { project }: Session,
  { suite, target: { check } }: Brief,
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

/** A short run of its own. It is the command's result where it finds no failure, or cannot end. */
export async function freshFailures(
  session: Session,
  brief: Brief,
  wordings: string[],
): Promise<FailingEvidence | { exitCode: number }> {
  let found: FailingEvidence | undefined;
  const showResult = async (summary: Summary, footer: string[]): Promise<void> => {
    const run = readRun(join(session.project.reportsFolder, summary.run));
    const failures = summary.stopped ? [] : failuresIn(run, brief.target.check.id, wordings);
    if (failures.length > 0) found = { failures, spent: new Budget(session.options, run).spent };
    else await session.display.showResult(summary, footer);
  };
  const display = { ...session.display, showResult, confirm: () => Promise.resolve(true) };
  const exitCode = await runExperiment(baselineMode(brief, wordings), { ...session, display });
  return found ?? { exitCode };
}

/** Trials with the instructions in which the check failed, on these wordings only. */
function failuresIn(run: Run, check: string, wordings: readonly string[]): Failure[] {
  const failures: Failure[] = [];
  for (const trial of trialsOf(run)) {
    const result = trial.results[check];
    if (trial.arm !== 'present' || result?.outcome !== 'failed' || failures.length === MOST_FAILURES) continue;
    const { prompt, answer } = readEvidence(run, trial);
    const excerpt = result.excerpt && `${result.excerpt.place}: ${result.excerpt.text}`;
    if (wordings.includes(prompt)) failures.push({ prompt, excerpt, answer: answer.slice(0, 600) });
  }
  return failures;
}
