import { NoConversation } from '../agents/session-files.js';
import { recordSession } from '../agents/sessions.js';
import type { Agent } from '../agents/types.js';
import { UserError } from '../errors.js';
import { CONFIG_FILE } from '../suite/folder.js';
import { casesIn } from '../suite/pool.js';
import type { Case } from '../suite/types.js';
import type { Workspace } from '../workspace/types.js';
import type { OpenRun } from './planner.js';

const FIRST = { prompt: 'Name a harbour.', reply: 'Bergen is one.' };

/** Refuses an agent that would fail at a later turn, since the turns before that one would have been paid for. */
export async function tryTurns({ plan, local }: OpenRun, agents: readonly Agent[], signal: AbortSignal): Promise<void> {
  const conversations = plan.cases.flatMap(casesIn).filter(({ followUps }) => followUps);
  const [first] = conversations;
  if (!first) return;
  for (const agent of agents) {
    for (const entry of conversations) refuseUnsendable(agent, entry);
    if (!agent.rehearsal) continue;
    const workspace = await (await local.workspaces('repo')).open({ arm: { name: 'probe', files: [] } });
    const problem = await problemOfSecondTurn(agent, workspace, signal)
      .catch((error: unknown) => {
        if (error instanceof NoConversation) return error.message;
        throw error;
      })
      .finally(() => workspace.close());
    if (problem === undefined) continue;
    const { key, kind } = agent.identity;
    throw new UserError(
      `Case "${first.id}" has several turns, and ${key} failed a free rehearsal of two, so no paid call was made. ${problem}`,
      `Update \`${kind}\`, and look at its \`args\` in ${CONFIG_FILE}. Or give the case a \`prompt\` in place of \`turns\`.`,
      first.definedAt,
    );
  }
}

function refuseUnsendable(agent: Agent, { id, followUps = [], definedAt }: Case): void {
  for (const [index, prompt] of followUps.entries()) {
    const problem = agent.cannotSend?.(prompt);
    if (!problem) continue;
    const next = 'Reword that turn, or put its text in a file of the repo.';
    throw new UserError(`Turn ${index + 2} of case "${id}": ${problem}`, next, definedAt);
  }
}

/** A CLI may also begin a new conversation without any error, so the request itself must hold the first turn. */
async function problemOfSecondTurn(
  agent: Agent,
  workspace: Workspace,
  signal: AbortSignal,
): Promise<string | undefined> {
  let lastRequest = '';
  const { replies } = await recordSession(
    agent,
    workspace,
    [
      { prompt: FIRST.prompt, steps: [{ text: FIRST.reply }] },
      {
        prompt: 'Thanks.',
        steps({ text }) {
          lastRequest = text;
          return { text: 'OK' };
        },
      },
    ],
    { signal },
  );
  const { ending } = replies.at(-1)!.transcript;
  if (ending.kind !== 'completed') return 'detail' in ending ? ending.detail : 'It timed out.';
  const remembers = lastRequest.includes(FIRST.prompt) && lastRequest.includes(FIRST.reply);
  return remembers ? undefined : 'In the second turn, the model was not shown the first.';
}
