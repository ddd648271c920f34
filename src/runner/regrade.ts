import { needsGrader, runCommandsOf } from '../checks/needs.js';
import type { CheckResult } from '../evidence/results.js';
import { readTrialFile, refuseChangedFiles, unlessDamaged } from '../ledger/read.js';
import type { Run, UngradedTrial } from '../ledger/types.js';
import type { Check } from '../suite/types.js';
import type { Workspace } from '../workspace/types.js';
import { outagesUnlessHalted, TrialGraders } from './graders.js';
import type { TrialJob, TrialResult, TrialTracker } from './job.js';
import type { LocalExecutor } from './local-executor.js';
import { asOutage, outageOf } from './outages.js';
import { canReplay } from './replay.js';
import { gradeAgain, storedResult } from './stored.js';

interface GradingContext {
  job: TrialJob;
  local: LocalExecutor;
  tracker: TrialTracker;
  signal: AbortSignal;
}

const NOT_REPLAYED: CheckResult = {
  outcome: 'notExercised',
  reason: 'Its command may need work that the stored diff does not hold.',
};

/** Grades a trial whose call had ended when its run stopped. */
export async function finishGrading(run: Run, trial: UngradedTrial, grading: GradingContext): Promise<TrialResult> {
  const { job } = grading;
  const { usage, ending, model, turns, judges, wallMs, denied, worker, judgedPrompt } = trial;
  const known = { wallMs, denied, worker, paid: turns ?? [{ usage, ending, model }], judges };
  const stored = unlessDamaged(() => {
    refuseChangedFiles(run, trial);
    return trial.files['evidence.json'] ? storedResult(run, trial) : undefined;
  });
  if (!stored) {
    const blank = outageOf(job, 'evidence', '');
    const [stdout = '', stderr = ''] = (['stdout.txt', 'stderr.txt'] as const).map((name) =>
      unlessDamaged(() => readTrialFile(run, trial, name)),
    );
    const ended = { ...blank, ...known, stdout, stderr, evidence: { ...blank.evidence, usage, ending, model } };
    return asOutage(job, ended, 'evidence', 'The run ended before the changes of this trial were stored.');
  }

  const result = { ...stored, ...known, judgedPrompt, reusedFrom: undefined };
  return regradeTrial(result, () => false, grading);
}

/**
 * Applies today's checks to a stored trial. `isKnown` tells whether the trial was graded by this very check. A `run`
 * matcher gets the trial's diff replayed on a fresh workspace.
 */
export async function regradeTrial(
  result: TrialResult,
  isKnown: (check: Check) => boolean,
  { job, local, tracker, signal }: GradingContext,
): Promise<TrialResult> {
  const { evidence } = result;
  let workspace: Workspace | undefined;
  let replayed: Promise<Workspace> | undefined;
  const replay = async (): Promise<Workspace> => {
    workspace = await (await local.workspaces(job.snapshot)).open(job);
    if (evidence.patch) await workspace.apply(evidence.patch);
    return workspace;
  };
  const graders = new TrialGraders({
    job,
    evidence,
    result,
    tracker,
    signal,
    tree: () => (replayed ??= replay()),
    judge: async () => ({ agent: local.judgeOf(job.agent), workspaces: await local.workspaces(job.snapshot) }),
  });

  const isLost = (check: Check): boolean =>
    !isKnown(check) && !runCommandsOf(check).every((command) => canReplay(command, evidence));
  const settled = evidence.ending.kind === 'outage' ? [] : job.checks.filter(isLost);
  const results = { ...result.results, ...Object.fromEntries(settled.map(({ id }) => [id, NOT_REPLAYED])) };
  const keeps = (check: Check): boolean => settled.includes(check) || (isKnown(check) && needsGrader(check));
  try {
    const grading = gradeAgain({ ...result, results }, job.checks, { keeps, isKnown }, graders);
    const regraded = await outagesUnlessHalted(job, signal, grading);
    return { ...graders.result, results: regraded };
  } finally {
    await workspace?.close();
  }
}
