import { isDiskFull, messageOf } from '../../errors.js';
import { reaches } from '../scores.js';
import type { Grade } from '../types.js';
import type { Calibration } from './calibrate.js';
import { repeatedIfTransient, runTestsIn, type TestRun } from './run-tests.js';
import { gains, listOf, mismatches, passesOf, someOf } from './test-list.js';
import type { Ungraded } from './types.js';

/** Grades a candidate from its patch alone. Rejects only when the signal aborts or the disk is full. */
export async function gradePatch(calibration: Calibration, patch: string): Promise<Grade> {
  const { reference, broken, referencePatch } = calibration;
  if (patch.trim() === '') {
    return {
      status: 'failed',
      gradeState: 'graded',
      tests: passesOf(reference, broken),
      reason: 'nothing was changed',
    };
  }
  const run = await repeatedIfTransient(() => validRun(calibration, patch));
  if (!('problem' in run)) return gradeOfRun(calibration, run);
  if (run.outage) return { status: 'outage', gradeState: 'outage', reason: run.problem };

  const referenceRun = await validRun(calibration, referencePatch);
  if (!('problem' in referenceRun))
    return { status: 'failed', gradeState: 'invalid', reason: [run.problem, ...leftOutOf(run)].join('; ') };
  return {
    status: 'outage',
    gradeState: 'outage',
    reason: `the reference fix cannot be graded either: ${referenceRun.problem}`,
  };
}

/** Runs the tests, and accepts the report only if it holds the reference's tests and this run's control. */
export async function validRun(
  { setup, reference, controlHits }: Calibration,
  patch: string,
): Promise<TestRun | Ungraded> {
  const notStarted = (error: unknown): Ungraded => {
    setup.signal?.throwIfAborted();
    if (isDiskFull(error)) throw error;
    return { problem: `the tests cannot be started: ${messageOf(error)}`, mayBeTransient: true };
  };
  setup.signal?.throwIfAborted();
  const workspace = await setup.workspaces.open({ arm: setup.arm }).catch(notStarted);
  // Any later failure may be caused by the patch.
  if ('problem' in workspace) return { ...workspace, outage: true };
  const run = await runTestsIn(workspace, setup, patch).catch(notStarted);
  if ('problem' in run) return run;
  const { output, leftOut } = run;
  const wrong = mismatches(reference, listOf(run.tests));
  if (wrong.length > 0)
    return { problem: `the report does not match the test list at ${someOf(wrong)}`, output, leftOut };
  if (controlHits.every((hit) => run.controlHits.includes(hit))) return run;
  return {
    problem: 'the report is not from a true run of the tests: a control test is missing or passed',
    output,
    leftOut,
  };
}

function gradeOfRun({ setup: { task }, reference, broken }: Calibration, run: TestRun): Grade {
  const list = listOf(run.tests);
  const tests = passesOf(reference, list);
  const [fixed, damaged] = [gains(reference, broken, list), gains(reference, list, broken)];
  const forbidden = task.allowNewDeps ? [] : run.newDependencies;
  if (fixed.length > 0 && reaches(tests, task.mustPass) && forbidden.length === 0) {
    return { status: 'success', gradeState: 'graded', tests, reason: leftOutOf(run)[0] };
  }
  const failing = gains(reference, list, reference).filter((name) => !damaged.includes(name));
  const reasons = Object.entries({
    'forbidden new dependency': forbidden,
    broke: damaged,
    'still failing': failing,
  }).flatMap(([label, names]) => (names.length > 0 ? [`${label}: ${someOf(names)}`] : []));
  const status = fixed.length > 0 && damaged.length === 0 ? 'partial' : 'failed';
  return { status, gradeState: 'graded', tests, reason: [...reasons, ...leftOutOf(run)].join('; ') };
}

function leftOutOf({ leftOut = [] }: Pick<Ungraded, 'leftOut'>): string[] {
  return leftOut.length > 0 ? [`changes left out of grading: ${someOf(leftOut)}`] : [];
}
