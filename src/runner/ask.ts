import type { Agent, Transcript } from '../agents/types.js';
import type { Workspaces } from '../workspace/types.js';

/** One question to a fresh agent, in a workspace of its own with no instruction files. */
export async function askAgent(
  agent: Agent,
  workspaces: Workspaces,
  prompt: string,
  { timeoutMs, trialNumber = 0, signal }: { timeoutMs: number; trialNumber?: number; signal: AbortSignal },
): Promise<Transcript> {
  const workspace = await workspaces.open({ arm: { name: 'hidden', files: [] } });
  try {
    const { transcript } = await agent.call(workspace, { prompt, timeoutMs, trialNumber, reach: 'provider', signal });
    return { ...transcript, answer: agent.redact(transcript.answer) };
  } finally {
    await workspace.close();
  }
}
