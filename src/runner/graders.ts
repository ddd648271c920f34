import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../agents/types.js';
import type { Graders } from '../checks/graders.js';
import { isDiskFull, messageOf } from '../errors.js';
import type { Evidence } from '../evidence/evidence.js';
import { sha256 } from '../text/hash.js';
import { runShell } from '../workspace/shell.js';
import type { Workspace, Workspaces } from '../workspace/types.js';
import { askAgent } from './ask.js';
import { LimitReached } from './budget.js';
import type { TrialJob, TrialResult, TrialTracker } from './job.js';
import { LOST_CALL, outagesFor } from './outages.js';

interface GradedTrial {
  job: TrialJob;
  /** This is what the checks see, which may hold secrets that `result` does not. */
  evidence: Evidence;
  result: TrialResult;
  judge(): Promise<{ agent: Agent; workspaces: Workspaces }>;
  /** This is the workspace as the agent left it. */
  tree(): Workspace | Promise<Workspace>;
  tracker?: TrialTracker;
  signal: AbortSignal;
}

export class TrialGraders implements Graders {
  /** The trial's result, with the judge's call and reply once there are any. */
  result: TrialResult;

  constructor(private readonly trial: GradedTrial) {
    this.result = trial.result;
  }

  async run(command: string): ReturnType<Graders['run']> {
    const { job, evidence, signal } = this.trial;
    try {
      return await runMatcherCommand(await this.trial.tree(), command, JSON.stringify(evidence), { ...job, signal });
    } catch (error) {
      if (isDiskFull(error)) throw error;
      // Such as a folder that the agent removed. The trial is paid for, and its other checks can still be judged.
      return { code: null, output: messageOf(error) };
    } finally {
      signal.throwIfAborted();
    }
  }

  async judge(prompt: string): Promise<string | null> {
    const { job, tracker, signal } = this.trial;
    const before = this.result;
    if (before.judgedPrompt === sha256(prompt)) return before.judgeReply ?? '';
    const { agent, workspaces } = await this.trial.judge();
    const beforeCall = async (): Promise<void> => {
      await tracker?.judgeStarts(before);
      this.result = { ...before, paid: [...before.paid, LOST_CALL] };
    };
    const question = { prompt, timeoutMs: job.timeoutMs, trialNumber: job.trialNumber, signal, beforeCall };
    const { answer, usage, ending, model } = await askAgent(agent, workspaces, question);
    const isAnswered = ending.kind === 'completed';
    const paid = [...before.paid, { usage, ending, model }];
    this.result = { ...before, paid, judgeReply: answer, judgedPrompt: isAnswered ? sha256(prompt) : undefined };
    tracker?.judgeEnded(this.result);
    return isAnswered ? answer : null;
  }
}

/** If grading fails in a way that a resume would not mend, the checks become outages. The trial is not repeated. */
export function outagesUnlessHalted(
  job: TrialJob,
  signal: AbortSignal,
  grading: Promise<TrialResult['results']>,
): Promise<TrialResult['results']> {
  return grading.catch((error: unknown) => {
    signal.throwIfAborted();
    if (error instanceof LimitReached || isDiskFull(error)) throw error;
    return outagesFor(job, `Grading failed: ${messageOf(error)}`);
  });
}

export async function runMatcherCommand(
  workspace: Workspace,
  command: string,
  evidenceJson: string,
  { cwd, timeoutMs, signal }: { cwd?: string; timeoutMs: number; signal: AbortSignal },
): ReturnType<Graders['run']> {
  // A name that the agent could not know, so that it cannot have left a link there.
  const name = `evidence-${randomUUID()}.json`;
  const file = join(workspace.exchange.outside, name);
  writeFileSync(file, evidenceJson, { flag: 'wx' });
  try {
    const env = { BENCH_BASE: workspace.baseCommit, BENCH_EVIDENCE: join(workspace.exchange.inside, name) };
    return await runShell(workspace, command, { env, cwd, timeoutMs, signal, network: { reach: 'nothing' } });
  } finally {
    rmSync(file, { force: true, recursive: true });
  }
}
