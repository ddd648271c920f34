import { needsGrader, runCommandsOf } from '../checks/needs.js';
import type { CheckResult } from '../evidence/results.js';
import { readTrialFile, refuseChangedFiles, unlessDamaged } from '../ledger/read.js';
import type { Run, UngradedTrial } from '../ledger/types.js';
import type { Check } from '../suite/types.js';
import { manifestKindOf } from '../tasks/dependencies/manifests.js';
import type { Workspace } from '../workspace/types.js';
import { outagesUnlessHalted, TrialGraders } from './graders.js';
import type { TrialJob, TrialResult, TrialTracker } from './job.js';
import type { LocalExecutor } from './local-executor.js';
import { asOutage, outageOf } from './outages.js';
import { gradeAgain, storedResult } from './stored.js';

interface GradingContext {
  job: TrialJob;
  local: LocalExecutor;
  tracker: TrialTracker;
  signal: AbortSignal;
}

/** Applies today's checks to a trial of an earlier run. `isKnown` tells whether that run had this very check. */
export function regradeTrial(
  stored: TrialResult,
  isKnown: (check: Check) => boolean,
  grading: GradingContext,
): Promise<TrialResult> {
  // A diff brings back files but not commits, and a command that looked for those would be misled.
  const lost = grading.job.checks.filter(
    (check) =>
      !isKnown(check) &&
      stored.evidence.commits.length > 0 &&
      runCommandsOf(check).some((run) => /\bgit\b|commit/.test(run)),
  );
  const reason = 'Its command needs commits, which are not stored.';
  return gradeStored(stored, { isKnown, lost, reason }, grading);
}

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

  // What an agent installs goes to shared folders, and shows only in a manifest.
  const { commits, files, unpatched } = stored.evidence;
  const isInDiff = commits.length === 0 && !unpatched && !files.some(({ path }) => manifestKindOf(path));
  const lost = isInDiff ? [] : job.checks.filter((check) => runCommandsOf(check).length > 0);
  const reason = 'The run stopped before its command ran, and the diff does not hold all that the agent left.';
  const result = { ...stored, ...known, judgedPrompt, reusedFrom: undefined };
  return gradeStored(result, { isKnown: () => false, lost, reason }, grading);
}

/** A `run` matcher gets the trial's diff replayed on a fresh workspace. The `lost` checks are not exercised. */
async function gradeStored(
  result: TrialResult,
  { isKnown, lost, reason }: { isKnown: (check: Check) => boolean; lost: Check[]; reason: string },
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
    ...{ job, evidence, result, tracker, signal },
    tree: () => (replayed ??= replay()),
    judge: async () => ({ agent: local.judgeOf(job.agent), workspaces: await local.workspaces(job.snapshot) }),
  });

  const unjudged: CheckResult = { outcome: 'notExercised', reason };
  const settled = evidence.ending.kind === 'outage' ? [] : lost;
  const results = { ...result.results, ...Object.fromEntries(settled.map(({ id }) => [id, unjudged])) };
  const keeps = (check: Check): boolean => settled.includes(check) || (isKnown(check) && needsGrader(check));
  try {
    const grading = gradeAgain({ ...result, results }, job.checks, { keeps, isKnown }, graders);
    const regraded = await outagesUnlessHalted(job, signal, grading);
    return { ...graders.result, results: regraded };
  } finally {
    await workspace?.close();
  }
}
