import { briefFor } from '../drafts/agent-brief.js';
import { draftsInReply } from '../drafts/agent-drafts.js';
import { type Drafting, finishDrafting, type InitResult, rulesForAnAgent, startDrafting } from '../drafts/init.js';
import { scopeOf } from '../drafts/scope.js';
import { messageOf } from '../errors.js';
import { takeInventory } from '../instructions/inventory.js';
import type { Passage } from '../instructions/passages.js';
import { type Asker, withAsker } from '../pipeline/ask.js';
import type { RunContext } from '../pipeline/context.js';
import { chooseAgents } from '../pipeline/project.js';
import { count } from '../report/view/numbers.js';

/** More would not fit in one reply. */
const RULES_A_CALL = 40;

/** `init --with`: the patterns draft what they can, and the agent is asked for the rest. */
export async function initWithAgent(context: RunContext): Promise<InitResult> {
  const { project, options, display } = context;
  const { key } = (await chooseAgents(project, options)).agents[0]!.identity;
  const drafting = await startDrafting(project.root, project.suiteHome);
  const rest = rulesForAnAgent(drafting);
  if (rest.length === 0) return finishDrafting(drafting, options);

  const calls = Math.min(Math.ceil(rest.length / RULES_A_CALL), options.maxCalls ?? Infinity);
  display.onEvent({
    type: 'notice',
    level: 'info',
    text: `Drafting checks for ${count(rest.length, 'rule')} with ${key} takes ${count(calls, 'call')}.`,
  });
  if (options.dryRun || !(await display.confirm(`Ask ${key}?`))) return finishDrafting(drafting, options);
  const spent = await withAsker(context, async (asker) => {
    // What was paid for is kept, even if a later call fails or is interrupted.
    await askInBatches(asker, drafting, rest).catch((error: unknown) => {
      if (drafting.drafts.every(({ work }) => work.kind !== 'own')) throw error;
      drafting.warnings.push(context.signal.aborted ? 'Interrupted.' : messageOf(error));
    });
    return asker.spent();
  });
  return finishDrafting(drafting, { dryRun: false, calls: spent.calls, cost: spent.cost });
}

async function askInBatches(
  asker: Asker,
  { root, files, drafts, left, warnings }: Drafting,
  rules: Passage[],
): Promise<void> {
  const agent = asker.agents[0]!;
  const { key } = agent.identity;
  const repo = await takeInventory(root);
  const scopes = new Map(files.map((file) => [file.path, scopeOf(file, files, repo)]));
  for (let start = 0; start < rules.length; start += RULES_A_CALL) {
    const batch = rules.slice(start, start + RULES_A_CALL);
    const reply = await asker.ask(agent, briefFor(batch));
    if (reply?.ending.kind !== 'completed') {
      const ending = reply && ('detail' in reply.ending ? reply.ending.detail : reply.ending.kind);
      const why = ending ? `${key} gave no answer (${ending})` : '--budget or --max-calls allows no further call';
      warnings.push(`${why}, which leaves ${count(rules.length - start, 'rule')}. Run this again to go on.`);
      return;
    }
    const { kept, rejected, problems } = await draftsInReply(reply.answer, batch, ({ file }) => scopes.get(file));
    drafts.push(...kept);
    for (const [rule, detail] of rejected) left.set(rule, { reason: 'rejected', detail });
    warnings.push(...new Set(problems.map((problem) => `In the reply of ${key}: ${problem}`)));
  }
}
