import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sha256 } from '../text/hash.js';
import type { Workspace } from '../workspace/types.js';
import type { HistoryFormat, StoredConversation } from './adapters/types.js';
import { findHomeFiles } from './home-files.js';
import { startStandIn } from './stand-in/server.js';
import type { Agent, AgentCall, AgentReply, Turn } from './types.js';

type Conversation = { stored: StoredConversation } | { failed: AgentReply };

/**
 * Makes stored conversations for trials to fork, at no cost. The CLI itself runs the first turn against the stand-in
 * model, so that the instructions are where the CLI puts them. In a conversation that agents-bench wrote from scratch,
 * the CLI would add them at the end.
 */
export class Conversations {
  private readonly firstTurns = new Map<string, Promise<Conversation>>();

  constructor(
    private readonly format: HistoryFormat,
    private readonly rehearsal: (standInUrl: string) => Agent,
  ) {}

  async make(
    workspace: Workspace,
    call: AgentCall,
    [first, ...rest]: readonly [Turn, ...Turn[]],
  ): Promise<Conversation> {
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
    return { stored: { ...firstTurn.stored, text: this.format.extend(firstTurn.stored.text, rest) } };
  }

  private async open(workspace: Workspace, call: AgentCall, turn: Turn): Promise<Conversation> {
    // Some CLIs report a conversation's usage as a running total.
    const standIn = await startStandIn(() => ({ text: turn.assistant, usage: { input: 0, cached: 0, output: 0 } }));
    try {
      const firstTurn = { ...call, prompt: turn.user, history: undefined, reach: 'provider' } as const;
      const reply = await this.rehearsal(standIn.url).call(workspace, firstTurn);
      const [stored] = await findHomeFiles(workspace.home.outside, this.format);
      // The CLI's files are removed, so that this trial starts with the same HOME as the others.
      await rm(join(workspace.home.outside, dirname(this.format.folder)), { recursive: true, force: true });
      const { ending } = reply.transcript;
      if (stored?.text && ending.kind === 'completed') return { stored: { ...stored, text: stored.text } };
      const detail = `The earlier turns could not be stored. ${'detail' in ending ? ending.detail : ending.kind}`;
      const transcript = {
        ...reply.transcript,
        answer: '',
        ending: { kind: 'outage', cause: 'harness', detail },
      } as const;
      return { failed: { ...reply, transcript, unredacted: undefined } };
    } finally {
      await standIn.close();
    }
  }
}
