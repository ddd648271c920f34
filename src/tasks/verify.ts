import { type Calibration, brokenList, calibrate, type TaskContext } from './grading/calibrate.js';
import { validRun } from './grading/grade.js';
import { gains, listOf, passesOf, someOf, type TestList } from './grading/test-list.js';
import { reaches } from './scores.js';
import type { Level } from './types.js';

const VERIFY_RUNS = 3;

type Passes = ReturnType<typeof passesOf>;

export interface TaskVerification {
  task: string;
  level: Level;
  ok: boolean;
  /** Both counts are null if the reference fix cannot be graded. */
  broken: Passes | null;
  reference: Passes | null;
  flaky: boolean;
  /** The tests that fail in the broken state and pass with the reference fix. */
  fixes: string[];
  problems: string[];
  warnings: string[];
  /** The tests' output, if the reference fix does not pass them. */
  output?: string;
}

/** Shows, with no agent, that the broken state fails, that the reference fix passes, and that each does so every time. */
export async function verifyTask(
  context: TaskContext,
  runs = VERIFY_RUNS,
  { stopsAtFlaw = false } = {},
): Promise<TaskVerification> {
  const { id: task, level, mustPass } = context.task;
  const calibration = await calibrate(context);
  if ('problem' in calibration) {
    const problems = [`the reference fix cannot be graded: ${calibration.problem}`];
    const nothing = { broken: null, reference: null, flaky: false, fixes: [], warnings: [] };
    return { task, level, ok: false, ...nothing, problems, output: calibration.output };
  }

  const broken = passesOf(calibration.reference, calibration.broken);
  const reference = passesOf(calibration.reference, calibration.reference);
  const flaw = flawOf(calibration);
  const flakes = flaw && stopsAtFlaw ? [] : await flakesOf(calibration, runs);
  const lenient = !flaw && reaches(broken, mustPass) && `the broken state already meets must_pass (${mustPass}%)`;
  const problems = [flaw, lenient, ...flakes].filter((problem) => typeof problem === 'string');
  return {
    task,
    level,
    ok: problems.length === 0,
    broken,
    reference,
    flaky: flakes.length > 0,
    fixes: gains(calibration.reference, calibration.broken, calibration.reference),
    problems,
    warnings: warningsOf(calibration),
    output: reaches(reference, mustPass) ? undefined : calibration.referenceRun.output,
  };
}

/** Returns the reason why no agent could succeed at this task, if there is one. */
export function flawOf({ setup: { task }, reference, referenceRun, broken }: Calibration): string | undefined {
  if (!reaches(passesOf(reference, reference), task.mustPass)) {
    return `the reference fix fails ${someOf([...reference].filter(([, { failed }]) => failed > 0).map(([name]) => name))}`;
  }
  if (gains(reference, broken, reference).length === 0)
    return 'the broken state passes every test that the reference fix does';
  if (task.allowNewDeps || referenceRun.newDependencies.length === 0) return undefined;
  return `the reference fix adds ${someOf(referenceRun.newDependencies)}, but allow_new_deps is false`;
}

export function warningsOf({ setup }: Calibration): string[] {
  if (setup.control?.kind === 'failing-tests') return [];
  const unnoticed = setup.control ? 'rewrites the true report' : 'knows the names of the tests and writes the report';
  return [`no control test can be added to its tests, so code under test that ${unnoticed} would go unnoticed`];
}

async function flakesOf(calibration: Calibration, runs: number): Promise<string[]> {
  const { setup, reference, broken, referencePatch } = calibration;
  const differences = (first: TestList, again: TestList): string[] => [
    ...gains(reference, first, again),
    ...gains(reference, again, first),
  ];
  const flakes = new Map<string, string>(
    calibration.isFlaky ? [['reference fix', 'two runs gave different outcomes']] : [],
  );
  // If a control works, the reference fix has given the same outcomes twice already.
  for (let run = setup.control ? 2 : 1; run < runs; run++) {
    const again = await validRun(calibration, referencePatch);
    const names = 'problem' in again ? [] : differences(reference, listOf(again.tests));
    if ('problem' in again || names.length > 0)
      flakes.set('reference fix', 'problem' in again ? again.problem : someOf(names));
  }
  for (let run = 1; run < runs; run++) {
    const names = differences(broken, await brokenList(setup));
    if (names.length > 0) flakes.set('broken state', someOf(names));
  }
  return [...flakes].map(([state, detail]) => `the ${state} is flaky: ${detail}`);
}
