import type { Agent } from '../agents/types.js';
import { OutageError } from '../errors.js';
import type { Transcript } from '../evidence/transcript.js';
import { findInstructions } from '../instructions/find.js';
import type { PaidCall, Spending } from '../ledger/types.js';
import { askAgent } from '../runner/ask.js';
import { isFatal } from '../runner/backoff.js';
import { Budget } from '../runner/budget.js';
import { LOST_CALL } from '../runner/outages.js';
import { withScratch } from '../workspace/scratch.js';
import type { Workspaces } from '../workspace/types.js';
import { withWorkspaces } from '../workspace/with-workspaces.js';
import { DEFAULT_TIMEOUT_SECONDS } from './cases/case-trials.js';
import { repoSource } from './cases/suite.js';
import type { RunContext } from './context.js';
import type { SnapshotSource } from './planner.js';
import { chooseAgents } from './project.js';

export interface Asker {
  agents: readonly Agent[];
  /**
   * A new conversation, in a copy of the repo with no instruction files. Undefined, with no call made, where
   * `--budget` or `--max-calls` leaves no room. A failed login is an OutageError; other failures are endings.
   */
  ask(agent: Agent, prompt: string): Promise<Transcript | undefined>;
  spent(): Spending;
}

/** Lets `work` ask the agents questions that are not trials, such as for drafts, rewrites or self-ratings. */
export async function withAsker<Result>(
  { project, options, signal, spent }: Omit<RunContext, 'display'> & { spent?: Spending },
  work: (asker: Asker) => Promise<Result>,
  workspace: 'repo' | 'empty' = 'repo',
): Promise<Result> {
  const { agents, sandbox } = await chooseAgents(project, options);
  const budget = new Budget(options, {
    plan: { agents: agents.map(({ identity }) => identity), preparation: spent },
    records: [],
  });
  const timeoutMs = 1000 * (options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS);
  const { root, config } = project;
  const askerIn = (workspaces: Workspaces): Asker => ({
    agents,
    spent: () => budget.spent,
    async ask(agent, prompt) {
      const { key } = agent.identity;
      const hold = await budget.waitForRoom({ agent: key, subject: 'question', arm: 'hidden', depth: 0 });
      if (typeof hold === 'string') return undefined;
      let paid: PaidCall | undefined;
      const beforeCall = (): void => void (paid = LOST_CALL);
      const question = { prompt, timeoutMs, maxCost: budget.capFor(hold), signal, beforeCall };
      const reply = await askAgent(agent, workspaces, question)
        .then((transcript) => (paid = transcript))
        .finally(() => budget.release(hold, paid));
      if (reply.ending.kind === 'outage' && isFatal(reply.ending)) {
        throw new OutageError(`${key} cannot answer: ${reply.ending.detail}`, 'Mend that, and run this again.');
      }
      return reply;
    },
  });
  const settings = { root, sandbox, share: [], network: config.network, signal };
  const workIn = (source: SnapshotSource): Promise<Result> =>
    withWorkspaces(source, settings, (workspaces) => work(askerIn(workspaces)));
  if (workspace === 'repo') return workIn(repoSource(project, (await findInstructions(root)).files));
  return withScratch(root, (empty) => workIn({ root: empty, instructionPaths: [], plain: true }));
}
