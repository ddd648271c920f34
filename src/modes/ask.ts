import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Agent, Transcript } from '../agents/types.js';
import { OutageError } from '../errors.js';
import { findInstructions } from '../instructions/find.js';
import { askAgent } from '../runner/ask.js';
import { isFatal } from '../runner/backoff.js';
import { Budget } from '../runner/budget.js';
import { takeSnapshot } from '../workspace/snapshot.js';
import { openWorkspaces } from '../workspace/workspaces.js';
import { DEFAULT_TIMEOUT_SECONDS } from './case-trials.js';
import type { Session } from './mode.js';
import { chooseAgents } from './project.js';
import { repoSource } from './suite.js';

export interface Desk {
  agents: readonly Agent[];
  /**
   * A new conversation, in a copy of the repo with no instruction files. Undefined, with no call made, where
   * `--budget` or `--max-calls` leaves no room. A failed login is an OutageError; other failures are endings.
   */
  ask(agent: Agent, prompt: string): Promise<Transcript | undefined>;
  spent(): { calls: number; cost: number | null };
}

/** For questions to the agents of `options.agents` that are no trials: drafts, rewrites, self-ratings. */
export async function withDesk<Result>(
  { project, options, signal, spent }: Omit<Session, 'display'> & { spent?: ReturnType<Desk['spent']> },
  work: (desk: Desk) => Promise<Result>,
  workspace: 'repo' | 'empty' = 'repo',
): Promise<Result> {
  const { agents, sandbox } = await chooseAgents(project, options);
  const budget = new Budget(options, {
    plan: { agents: agents.map(({ identity }) => identity), preparation: spent },
    records: [],
  });
  const timeoutMs = 1000 * (options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS);
  const scratch = mkdtempSync(join(tmpdir(), 'agents-bench-desk-'));
  try {
    const source =
      workspace === 'empty'
        ? { root: mkdtempSync(join(scratch, 'empty-')), instructionPaths: [], plain: true }
        : repoSource(project, (await findInstructions(project.root)).files);
    const snapshot = await takeSnapshot({ ...source, into: join(scratch, 'snapshot') });
    const { root, config } = project;
    const workspaces = await openWorkspaces({ snapshot, root, sandbox, share: [], network: config.network, signal });
    try {
      return await work({
        agents,
        spent: () => ({ calls: budget.calls, cost: budget.cost }),
        async ask(agent, prompt) {
          const call = { agent: agent.identity.key, depth: 0 };
          const hold = budget.reserve(call, 1);
          if ('limit' in hold) return undefined;
          const reply = await askAgent(agent, workspaces, prompt, { timeoutMs, signal });
          budget.release(hold);
          budget.charge({ ...call, ...reply, calls: 1, cost: reply.usage.cost });
          if (reply.ending.kind === 'outage' && isFatal(reply.ending)) {
            throw new OutageError(
              `${call.agent} cannot answer: ${reply.ending.detail}`,
              'Mend that, and run this again.',
            );
          }
          return reply;
        },
      });
    } finally {
      await workspaces.close();
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
