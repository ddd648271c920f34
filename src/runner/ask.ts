import { withOutage } from '../agents/reply.js';
import type { Agent, AgentCall, AgentReply } from '../agents/types.js';
import type { Transcript } from '../evidence/transcript.js';
import type { Workspace, Workspaces } from '../workspace/types.js';

interface Question extends Pick<AgentCall, 'prompt' | 'timeoutMs' | 'maxCost' | 'signal'> {
  trialNumber?: number;
  /** This is awaited right before the call. */
  beforeCall?(): void | Promise<void>;
}

/** Asks a fresh agent one question, in a workspace of its own with no instruction files. */
export async function askAgent(agent: Agent, workspaces: Workspaces, question: Question): Promise<Transcript> {
  const { beforeCall, trialNumber = 0, ...call } = question;
  const workspace = await workspaces.open({ arm: { name: 'hidden', files: [] } });
  try {
    await beforeCall?.();
    const { transcript } = await callAgent(agent, workspace, { ...call, trialNumber, reach: 'provider' });
    return { ...transcript, answer: agent.redact(transcript.answer) };
  } finally {
    await workspace.close();
  }
}

/** A call that our own cap cut off says nothing about the agent, so it ends as an outage. */
export async function callAgent(agent: Agent, workspace: Workspace, call: AgentCall): Promise<AgentReply> {
  const maxCost = agent.capsCost ? call.maxCost : undefined;
  const reply = await agent.call(workspace, { ...call, maxCost });
  const { ending, usage } = reply.transcript;
  if (maxCost === undefined || ending.kind !== 'cut-short' || (usage.cost ?? 0) < maxCost) return reply;
  const detail = `The call was cut off at $${maxCost}, which was all that --budget had left.`;
  return withOutage(reply, { kind: 'outage', cause: 'budget', detail });
}
