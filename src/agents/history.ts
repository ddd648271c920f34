import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256 } from '../text/hash.js';
import type { Workspace } from '../workspace/types.js';
import type { SessionFormat } from './adapters/types.js';
import { withOutage } from './reply.js';
import { recordSession } from './sessions.js';
import type { Agent, AgentCall, AgentReply, Session, Turn } from './types.js';

type SessionOrFailure = { session: Session } | { failed: AgentReply };

/**
 * Makes stored conversations for trials to fork, at no cost. The CLI itself runs the first turn against the stand-in
 * model, so that the instructions are where the CLI puts them. In a conversation that agents-bench wrote from scratch,
 * the CLI would add them at the end. The other turns are added to its file, since each would take a start of the CLI.
 */
export class HistorySessions {
  private readonly firstTurns = new Map<string, Promise<SessionOrFailure>>();

  constructor(
    private readonly extend: NonNullable<SessionFormat['extend']>,
    private readonly agent: Agent,
  ) {}

  async make(
    workspace: Workspace,
    call: AgentCall,
    [first, ...rest]: readonly [Turn, ...Turn[]],
  ): Promise<SessionOrFailure> {
    // The first turn holds instructions and paths, so only workspaces with the same paths and commit can share it.
    const key = sha256(JSON.stringify([workspace.root, workspace.home.inside, workspace.baseCommit, call.cwd, first]));
    if (!this.firstTurns.has(key)) this.firstTurns.set(key, this.open(workspace, call, first));
    let firstTurn;
    try {
      firstTurn = await this.firstTurns.get(key)!;
    } finally {
      if (!firstTurn || 'failed' in firstTurn) this.firstTurns.delete(key);
    }
    if ('failed' in firstTurn) return firstTurn;
    const files = Object.entries(firstTurn.session.files).map(
      ([path, text]) => [path, this.extend(text, rest)] as const,
    );
    return { session: { ...firstTurn.session, files: Object.fromEntries(files) } };
  }

  private async open(workspace: Workspace, { cwd, signal }: AgentCall, turn: Turn): Promise<SessionOrFailure> {
    // A count of tokens would be wrong once more turns are added.
    const steps = [{ text: turn.assistant, usage: { input: 0, cached: 0, output: 0 } }];
    const { session, replies } = await recordSession(this.agent, workspace, [{ prompt: turn.user, steps }], {
      cwd,
      signal,
    });
    if (session) {
      // The CLI's files are removed, so that this trial starts with the same HOME as the others.
      for (const path of Object.keys(session.files))
        await rm(join(workspace.home.outside, path.split('/')[0]!), { recursive: true, force: true });
      return { session };
    }
    const reply = replies[0]!;
    const { ending } = reply.transcript;
    const detail = `The earlier turns could not be stored. ${'detail' in ending ? ending.detail : ending.kind}`;
    return { failed: withOutage(reply, { kind: 'outage', cause: 'harness', detail }) };
  }
}
