import { needsGrader, runCommandsOf } from '../checks/needs.js';
import type { CheckResult } from '../checks/types.js';
import type { Run, TrialRecord } from '../ledger/types.js';
import type { Check } from '../suite/types.js';
import type { Workspace } from '../workspace/types.js';
import { TrialGraders } from './graders.js';
import type { TrialJob, TrialResult } from './job.js';
import type { Site } from './site.js';
import { gradeAgain, storedResult } from './stored.js';

interface Regrading {
  source: Run;
  stored: TrialRecord;
  job: TrialJob;
  /** Whether the stored run had this very check. */
  isKnown: (check: Check) => boolean;
  site: Site;
  signal: AbortSignal;
}

/** A new `run` matcher gets the trial's diff replayed on a fresh workspace. */
export async function regradeTrial({ source, stored, job, isKnown, site, signal }: Regrading): Promise<TrialResult> {
  const result = storedResult(source, stored);
  const { evidence, paid } = result;
  let workspace: Workspace | undefined;
  let replayed: Promise<Workspace> | undefined;
  const replay = async (): Promise<Workspace> => {
    workspace = await (await site.workspaces(job.snapshot)).open({ arm: job.arm, setup: job.setup });
    if (evidence.patch) await workspace.apply(evidence.patch);
    return workspace;
  };
  const graders = new TrialGraders({
    ...{ job, evidence, paid, signal },
    tree: () => (replayed ??= replay()),
    judge: async () => ({ agent: site.agent(job.agent), workspaces: await site.workspaces(job.snapshot) }),
  });

  // A diff brings back files but not commits, and a command that looked for those would be misled.
  const lost = job.checks.filter(
    (check) =>
      !isKnown(check) && evidence.commits.length > 0 && runCommandsOf(check).some((run) => /\bgit\b|commit/.test(run)),
  );
  const unjudged: CheckResult = { outcome: 'notExercised', reason: 'Its command needs commits, which are not stored.' };
  const results = { ...result.results, ...Object.fromEntries(lost.map(({ id }) => [id, unjudged])) };
  const keeps = (check: Check): boolean => lost.includes(check) || (isKnown(check) && needsGrader(check));
  try {
    const regraded = await gradeAgain({ ...result, results }, job.checks, { keeps, isKnown }, graders);
    return { ...result, results: regraded, judgeReply: graders.judgeReply ?? result.judgeReply };
  } finally {
    await workspace?.close();
  }
}
