import type { Agent, OutageCause } from '../agents/types.js';
import { gradeChecks } from '../checks/grade.js';
import type { Evidence } from '../checks/types.js';
import { messageOf } from '../errors.js';
import { SetupError } from '../workspace/setup-error.js';
import type { Workspace, Workspaces } from '../workspace/types.js';
import { TrialGraders } from './graders.js';
import type { TrialJob, TrialResult } from './job.js';
import { redacted, withoutPackedSecrets } from './redacted.js';

/** One trial from start to end: workspace, agent, evidence, checks. Rejects only when `signal` aborts. */
export async function performTrial(
  job: TrialJob,
  agent: Agent,
  workspaces: Workspaces,
  signal: AbortSignal,
): Promise<TrialResult> {
  const paid: TrialResult['paid'] = [];
  let workspace: Workspace | undefined;
  try {
    workspace = await workspaces.open({ arm: job.arm, setup: job.setup });
    const { prompt, history, cwd, timeoutMs, trialNumber, reach } = job;
    const began = performance.now();
    const reply = await agent.call(workspace, { prompt, history, cwd, timeoutMs, trialNumber, reach, signal });
    const wallMs = Math.round(performance.now() - began);
    const { transcript, unredacted, ...output } = reply;
    paid.push({ usage: transcript.usage, ending: transcript.ending });

    const changes = await workspace.changes();
    const evidence = {
      ...transcript,
      ...unredacted?.(),
      ...changes,
      prompt: job.wording.text,
      cwd: cwd ?? '',
      root: workspace.root,
    };
    const finished = workspace;
    const graders = new TrialGraders({
      job,
      evidence,
      paid,
      signal,
      tree: () => finished,
      judge: () => Promise.resolve({ agent, workspaces }),
    });
    const results = await gradeChecks(job.checks, evidence, graders);
    signal.throwIfAborted();
    const kept = { evidence: { ...evidence, patch: withoutPackedSecrets(evidence.patch, agent) }, results };
    return { ...output, ...redacted({ ...kept, judgeReply: graders.judgeReply }, agent), wallMs, paid };
  } catch (error) {
    signal.throwIfAborted();
    const failedSetup = error instanceof SetupError;
    const detail = agent.redact(failedSetup ? `${error.message}\n${error.output}` : messageOf(error));
    return { ...outageOf(job, failedSetup ? 'setup' : 'harness', detail), paid };
  } finally {
    await workspace?.close();
  }
}

/** The result of a job that never got as far as evidence. */
export function outageOf(job: TrialJob, cause: OutageCause, detail: string): TrialResult {
  const evidence: Evidence = {
    ending: { kind: 'outage', cause, detail },
    answer: '',
    actions: null,
    usage: { input: null, cached: null, output: null, cost: null },
    model: null,
    prompt: job.wording.text,
    cwd: job.cwd ?? '',
    root: '',
    files: [],
    commits: [],
    patch: '',
  };
  const results = Object.fromEntries(job.checks.map(({ id }) => [id, { outcome: 'outage' as const, reason: detail }]));
  return { evidence, stdout: '', stderr: '', denied: [], wallMs: 0, results, paid: [] };
}
