import type { Workspace } from '../workspace/types.js';
import { startStandIn } from './stand-in/server.js';
import type { ModelRequest, Step } from './stand-in/types.js';
import type { Agent, AgentCall, AgentReply, CompactionCall, Session, Turn } from './types.js';

/** Some CLIs take most of a minute to start on a busy machine. */
const FREE_CALL_TIMEOUT_MS = 180_000;

/** This is a message of the user's, and what the stand-in model does about it. */
export interface ScriptedTurn {
  prompt: string;
  /** The last step of a list repeats. A function is also given how many requests of this turn came before. */
  steps: readonly Step[] | ((request: ModelRequest, index: number) => Step);
}

export interface Recording {
  /** This is missing if a call did not complete, and the last reply then says why. */
  session?: Session;
  replies: AgentReply[];
  requests: ModelRequest[];
}

type Setting = Pick<AgentCall, 'cwd' | 'signal'>;

export function canFork(agent: Agent): boolean {
  return agent.sessions !== undefined && agent.rehearsal !== undefined;
}

export function canCompact(agent: Agent): boolean {
  return canFork(agent) && agent.sessions?.compact !== undefined;
}

/**
 * Has the real CLI play these turns against the stand-in model, at no cost. Its tools really run, in this workspace,
 * whose HOME must hold no conversation yet. Each turn is asked for only after the one before has ended.
 */
export async function recordSession(
  agent: Agent,
  workspace: Workspace,
  turns: Iterable<ScriptedTurn>,
  { fork, ...setting }: Setting & { fork?: Session } = {},
): Promise<Recording> {
  let respond: (request: ModelRequest) => Step;
  const standIn = await startStandIn((request) => respond(request));
  try {
    const rehearsal = agent.rehearsal!(standIn.url);
    const earlier: Turn[] = [];
    const recording: Recording = { replies: [], requests: standIn.requests };
    for (const { prompt, steps } of turns) {
      let index = 0;
      respond = (request) =>
        typeof steps === 'function' ? steps(request, index++) : steps[Math.min(index++, steps.length - 1)]!;
      const reply = await rehearsal.call(workspace, {
        ...setting,
        ...(earlier.length > 0 ? { earlier } : { fork }),
        prompt,
        timeoutMs: FREE_CALL_TIMEOUT_MS,
        trialNumber: 0,
        reach: 'provider',
      });
      recording.replies.push(reply);
      if (reply.transcript.ending.kind !== 'completed') return recording;
      earlier.push({ user: prompt, assistant: reply.transcript.answer });
    }
    return { ...recording, session: await rehearsal.sessions?.save(workspace) };
  } finally {
    await standIn.close();
  }
}

/** Has the CLI compact a session with the agent's own model, which is one paid call. It needs an unused workspace. */
export async function compactSession(
  agent: Agent,
  workspace: Workspace,
  call: CompactionCall,
): Promise<{ session?: Session; reply: AgentReply }> {
  const reply = await agent.sessions!.compact!(workspace, call);
  const isDone = reply.transcript.ending.kind === 'completed';
  return { reply, session: isDone ? await agent.sessions!.save(workspace) : undefined };
}

/** Has the CLI compact a session at no cost, with this text for the model's summary. It needs an unused workspace. */
export async function rehearseCompaction(
  agent: Agent,
  workspace: Workspace,
  { summary, ...call }: Setting & { fork: Session; summary: string },
): Promise<Recording> {
  // Claude Code asks again unless the summary is in these tags.
  const standIn = await startStandIn(({ wantsSummary }) => ({
    text: wantsSummary ? `<summary>${summary}</summary>` : 'OK',
  }));
  try {
    const { session, reply } = await compactSession(agent.rehearsal!(standIn.url), workspace, {
      ...call,
      timeoutMs: FREE_CALL_TIMEOUT_MS,
    });
    return { session, replies: [reply], requests: standIn.requests };
  } finally {
    await standIn.close();
  }
}
