import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from '../agents/types.js';
import type { Graders } from '../checks/graders.js';
import { isDiskFull, messageOf } from '../errors.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Ending, Transcript } from '../evidence/transcript.js';
import type { Stop } from '../ledger/types.js';
import { sha256 } from '../text/hash.js';
import { runShell } from '../workspace/shell.js';
import type { Workspace, Workspaces } from '../workspace/types.js';
import { askAgent } from './ask.js';
import { isFatal, isTransient, RETRY_DELAYS_MS } from './backoff.js';
import { LimitReached } from './budget.js';
import type { TrialJob, TrialResult, TrialTracker } from './job.js';
import { LOST_CALL, outagesFor } from './outages.js';
import { RunStopped } from './stop.js';

interface GradedTrial {
  job: TrialJob;
  /** This is what the checks see, which may hold secrets that `result` does not. */
  evidence: Evidence;
  result: TrialResult;
  /** This agent's secrets are kept from the judge. Stored evidence has none left. */
  agent?: Agent;
  judge(): Promise<{ agent: Agent; workspaces: Workspaces }>;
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
      // The agent may have removed the folder, for example. The trial is paid for, and its other checks can still be judged.
      return { code: null, output: messageOf(error) };
    } finally {
      signal.throwIfAborted();
    }
  }

  /** A judge that cannot be called gives no reply, so the checks that need none keep their verdicts. */
  async judge(prompt: string): Promise<string | null> {
    const { agent, signal } = this.trial;
    try {
      return await this.judgeWithRetries(prompt);
    } catch (error) {
      throwIfHalting(error, signal);
      const problem = `The judge could not be called: ${messageOf(error)}`;
      this.result = { ...this.result, judgeReply: agent?.redact(problem) ?? problem, judgedPrompt: undefined };
      return null;
    }
  }

  /** Retries after a transient outage. After a fatal one it throws, so that the trial waits for a resume. */
  private async judgeWithRetries(evidencePrompt: string): Promise<string | null> {
    const { job, agent, tracker, signal } = this.trial;
    const prompt = agent?.redact(evidencePrompt) ?? evidencePrompt;
    if (this.result.judgedPrompt === sha256(prompt)) return this.result.judgeReply ?? '';
    let reply = await this.callJudge(prompt);
    for (const delay of job.judgesOnce ? [] : RETRY_DELAYS_MS) {
      if (!isTransient(reply.ending)) break;
      await sleep(delay, undefined, { signal });
      reply = await this.callJudge(prompt);
    }
    const stop = tracker && stopForJudge(reply.ending);
    if (stop) throw new RunStopped(stop);
    return reply.ending.kind === 'completed' ? reply.answer : null;
  }

  private async callJudge(prompt: string): Promise<Transcript> {
    const { job, tracker, signal } = this.trial;
    const before = this.result;
    const { judges = [] } = before;
    const { agent, workspaces } = await this.trial.judge();
    const beforeCall = async (): Promise<void> => {
      await tracker?.judgeStarts(before);
      this.result = { ...before, judges: [...judges, LOST_CALL] };
    };
    const question = { prompt, timeoutMs: job.timeoutMs, trialNumber: job.trialNumber, signal, beforeCall };
    const reply = await askAgent(agent, workspaces, question);
    const { answer, usage, ending, model } = reply;
    const judgedPrompt = ending.kind === 'completed' ? sha256(prompt) : undefined;
    this.result = { ...before, judges: [...judges, { usage, ending, model }], judgeReply: answer, judgedPrompt };
    tracker?.judgeEnded(this.result);
    return reply;
  }
}

/** Returns why the run must stop, if no retry can mend the way that a judge's call ended. */
export function stopForJudge(ending: Ending | undefined): Stop | undefined {
  if (ending?.kind !== 'outage' || !isFatal(ending)) return undefined;
  return { reason: 'outage', detail: `The judge cannot go on (${ending.cause}): ${ending.detail}` };
}

/** If grading fails in a way that a resume would not mend, the checks become outages. The trial is not repeated. */
export function outagesUnlessHalted(
  job: TrialJob,
  signal: AbortSignal,
  grading: Promise<TrialResult['results']>,
): Promise<TrialResult['results']> {
  return grading.catch((error: unknown) => {
    throwIfHalting(error, signal);
    return outagesFor(job, `Grading failed: ${messageOf(error)}`);
  });
}

function throwIfHalting(error: unknown, signal: AbortSignal): void {
  signal.throwIfAborted();
  if (error instanceof LimitReached || error instanceof RunStopped || isDiskFull(error)) throw error;
}

export async function runMatcherCommand(
  workspace: Workspace,
  command: string,
  evidenceJson: string,
  { cwd, timeoutMs, signal }: { cwd?: string; timeoutMs: number; signal: AbortSignal },
): ReturnType<Graders['run']> {
  // The agent cannot know this name, so it cannot have left a link there.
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
