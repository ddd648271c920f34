import type { Agent, Transcript } from '../agents/types.js';
import { OutageError } from '../errors.js';
import { findInstructions } from '../instructions/find.js';
import { askAgent } from '../runner/ask.js';
import { isFatal } from '../runner/backoff.js';
import { Budget } from '../runner/budget.js';
import { withScratch } from '../workspace/scratch.js';
import type { Workspaces } from '../workspace/types.js';
import { withWorkspaces } from '../workspace/with-workspaces.js';
import { DEFAULT_TIMEOUT_SECONDS } from './cases/case-trials.js';
import { repoSource } from './cases/suite.js';
import { type Session, type SnapshotSource } from './mode.js';
import { chooseAgents } from './project.js';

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
  const { root, config } = project;
  const deskAt = (workspaces: Workspaces): Desk => ({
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
        throw new OutageError(`${call.agent} cannot answer: ${reply.ending.detail}`, 'Mend that, and run this again.');
      }
      return reply;
    },
  });
  const settings = { root, sandbox, share: [], network: config.network, signal };
  const workIn = (source: SnapshotSource): Promise<Result> =>
    withWorkspaces(source, settings, (workspaces) => work(deskAt(workspaces)));
  if (workspace === 'repo') return workIn(repoSource(project, (await findInstructions(root)).files));
  return withScratch(root, (empty) => workIn({ root: empty, instructionPaths: [], plain: true }));
}
