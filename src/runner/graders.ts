import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../agents/types.js';
import type { Evidence, Graders } from '../checks/types.js';
import { messageOf } from '../errors.js';
import { runShell } from '../workspace/shell.js';
import type { Workspace, Workspaces } from '../workspace/types.js';
import { askAgent } from './ask.js';
import type { TrialJob, TrialResult } from './job.js';

interface GradedTrial {
  job: TrialJob;
  evidence: Evidence;
  judge(): Promise<{ agent: Agent; workspaces: Workspaces }>;
  /** The workspace as the agent left it. */
  tree(): Workspace | Promise<Workspace>;
  /** A judge's call is added to it. */
  paid: TrialResult['paid'];
  signal: AbortSignal;
}

export class TrialGraders implements Graders {
  judgeReply?: string;

  constructor(private readonly trial: GradedTrial) {}

  async run(command: string): ReturnType<Graders['run']> {
    const { job, evidence, signal } = this.trial;
    try {
      return await runMatcherCommand(await this.trial.tree(), command, JSON.stringify(evidence), { ...job, signal });
    } catch (error) {
      // Such as a folder that the agent removed. The trial is paid for, and its other checks can still be judged.
      return { code: null, output: messageOf(error) };
    }
  }

  async judge(prompt: string): Promise<string | null> {
    const { job, paid, signal } = this.trial;
    const { agent, workspaces } = await this.trial.judge();
    const { ending, usage, answer } = await askAgent(agent, workspaces, prompt, { ...job, signal });
    paid.push({ usage, ending });
    this.judgeReply = answer;
    return ending.kind === 'completed' ? answer : null;
  }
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
