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
 * Makes stored conversations for trials to fork, at no cost. The CLI itself holds the first turn, with the stand-in
 * model, so that the instructions stand where it puts them; in a conversation written by hand they would come last.
 */
export class Conversations {
  private readonly openings = new Map<string, Promise<Conversation>>();

  constructor(
    private readonly format: HistoryFormat,
    private readonly rehearsal: (standInUrl: string) => Agent,
  ) {}

  async make(
    workspace: Workspace,
    call: AgentCall,
    [first, ...rest]: readonly [Turn, ...Turn[]],
  ): Promise<Conversation> {
    // An opening holds the instructions and the paths, so it serves only workspaces of the same arm: the commit tells.
    const key = sha256(JSON.stringify([workspace.root, workspace.home.inside, workspace.baseCommit, call.cwd, first]));
    if (!this.openings.has(key)) this.openings.set(key, this.open(workspace, call, first));
    let opening;
    try {
      opening = await this.openings.get(key)!;
    } finally {
      if (!opening || 'failed' in opening) this.openings.delete(key);
    }
    if ('failed' in opening) return opening;
    return { stored: { ...opening.stored, text: this.format.extend(opening.stored.text, rest) } };
  }

  private async open(workspace: Workspace, call: AgentCall, turn: Turn): Promise<Conversation> {
    // Some CLIs report a conversation's usage as a running total.
    const standIn = await startStandIn(() => ({ text: turn.assistant, usage: { input: 0, cached: 0, output: 0 } }));
    try {
      const opening = { ...call, prompt: turn.user, history: undefined, reach: 'provider' } as const;
      const reply = await this.rehearsal(standIn.url).call(workspace, opening);
      const [stored] = await findHomeFiles(workspace.home.outside, this.format);
      // This workspace's trial must start as those of the others do.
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
