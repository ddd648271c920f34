import { redacted } from '../agents/redact.js';
import type { Agent } from '../agents/types.js';
import { gradeChecks } from '../checks/grade.js';
import { handEditsIn } from '../checks/steps.js';
import { awakeMs } from '../clock.js';
import { isDiskFull, messageOf } from '../errors.js';
import type { Evidence } from '../evidence/evidence.js';
import { SetupError } from '../workspace/setup-error.js';
import type { Workspace, Workspaces } from '../workspace/types.js';
import { callAgent } from './ask.js';
import { TrialTurns } from './conversation.js';
import { outagesUnlessHalted, TrialGraders } from './graders.js';
import type { TrialJob, TrialResult, TrialTracker } from './job.js';
import { asOutage, LOST_CALL, outageOf } from './outages.js';
import { withoutPackedSecrets } from './packed-secrets.js';

interface TrialContext {
  job: TrialJob;
  agent: Agent;
  /** Without a judge, the agent judges its own trial. */
  judge?: Agent;
  signal: AbortSignal;
  tracker?: TrialTracker;
  /** A worker has no tracker, and asks the coordinator's through this. */
  turnStarts?: TrialTracker['turnStarts'];
}

/**
 * One trial from start to end: workspace, agent, evidence, checks. Rejects when `signal` aborts, or where grading has
 * to wait for a resume, which only a tracker can offer.
 */
export async function performTrial(trial: TrialContext, workspaces: Workspaces): Promise<TrialResult> {
  const { job, agent, signal, tracker } = trial;
  let workspace: Workspace;
  try {
    workspace = await workspaces.open(job);
  } catch (error) {
    return failure(trial, error, 'harness');
  }
  try {
    const { result, evidence } = await collectEvidence(trial, workspace);
    if (!evidence) return result;
    const judge = (): Promise<{ agent: Agent; workspaces: Workspaces }> =>
      Promise.resolve({ agent: trial.judge ?? agent, workspaces });
    const tree = (): Promise<Workspace> => workspace.gather().then(() => workspace);
    const graders = new TrialGraders({ job, evidence, result, tracker, signal, judge, tree, agent });
    try {
      const results = await outagesUnlessHalted(job, signal, gradeChecks(job.checks, evidence, graders));
      return { ...graders.result, results: redacted(results, agent) };
    } catch (error) {
      if (tracker) throw error;
      return failure(trial, error, 'evidence', graders.result);
    }
  } finally {
    await workspace.close();
  }
}

/** `result` is fit to store. `evidence` still has its secrets, for the checks, and is missing after a failure. */
async function collectEvidence(
  trial: TrialContext,
  workspace: Workspace,
): Promise<{ result: TrialResult; evidence?: Evidence }> {
  const { job, agent, signal, tracker } = trial;
  const { turnStarts = (paid) => tracker?.turnStarts(paid) ?? Promise.resolve(true) } = trial;
  const conversation = new TrialTurns(job, workspace.root);
  let result: TrialResult | undefined;
  let [isUnderWay, hasRun] = [false, false];
  const run: Workspace['run'] = async (launch) => {
    isUnderWay = true;
    const exit = await workspace.run(launch);
    hasRun = true;
    return exit;
  };
  try {
    signal.throwIfAborted();
    tracker?.callStarts();
    do {
      if (result && !(await turnStarts(result.paid))) {
        const detail = `--budget left no room for turn ${result.paid.length + 1} of the conversation.`;
        return { result: asOutage(job, result, 'budget', detail) };
      }
      const began = awakeMs();
      const reply = await callAgent(agent, { ...workspace, run }, { ...conversation.nextCall, signal });
      conversation.add(reply, awakeMs() - began);
      [result, isUnderWay] = [conversation.result, false];
      if (conversation.isOver) tracker?.callEnded(result);
      if (job.followUps) await workspace.endTurn(handEditsIn(conversation.unredacted));
    } while (!conversation.isOver);

    const told = conversation.unredacted;
    const evidence = { ...told, ...(await workspace.changes(handEditsIn(told))) };
    const kept = redacted({ ...evidence, patch: withoutPackedSecrets(evidence.patch, agent) }, agent);
    const isPatchAltered = kept.patch !== evidence.patch || undefined;
    result = { ...result, evidence: { ...kept, isPatchAltered }, unredactedPatch: () => evidence.patch };
    tracker?.evidenceRead(result);
    return { result, evidence };
  } catch (error) {
    // Once the agent has run, another attempt would pay for the same call again.
    const outage = failure(trial, error, hasRun || result ? 'evidence' : 'harness', result);
    const isLost = isUnderWay && !(error instanceof SetupError);
    return { result: isLost ? { ...outage, paid: [...outage.paid, LOST_CALL] } : outage };
  }
}

function failure(
  { job, agent, signal }: TrialContext,
  error: unknown,
  otherwise: 'harness' | 'evidence',
  result?: TrialResult,
): TrialResult {
  signal.throwIfAborted();
  const failedSetup = error instanceof SetupError;
  const cause = failedSetup ? 'setup' : isDiskFull(error) ? 'disk' : otherwise;
  const detail = agent.redact(failedSetup ? `${error.message}\n${error.output}` : messageOf(error));
  return result ? asOutage(job, result, cause, detail) : outageOf(job, cause, detail);
}
