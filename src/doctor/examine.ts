import type { Agent } from '../agents/types.js';
import { UserError } from '../errors.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import type { Workspaces } from '../workspace/types.js';
import { tryHiddenArm } from './hidden-arm.js';
import { refuseLeaks } from './leaks.js';
import { findMisses } from './misses.js';
import { canRehearse, probeWith } from './probe.js';
import type { AgentHealth } from './types.js';

/** All that can be learnt of an agent for free. */
export async function examineAgent(
  agent: Agent,
  workspaces: Workspaces,
  { files, rules, signal }: { files: readonly InstructionFile[]; rules: readonly RuleLocation[]; signal?: AbortSignal },
): Promise<AgentHealth> {
  const { key, version } = agent.identity;
  const notes = agent.obstacle ? [agent.obstacle] : [];
  const health: AgentHealth = { agent: key, version, proven: false, undelivered: [], works: null, problems: [], notes };
  if (!canRehearse(agent)) {
    return { ...health, notes: ['No proof can be made: the requests of a command agent cannot be seen.'] };
  }
  const probe = probeWith(agent, workspaces, signal);
  try {
    const [misses, { works, received }] = await Promise.all([
      findMisses(rules, { probe, files, cwd: '.', fixes: agent.fixes }),
      tryHiddenArm(agent, workspaces, signal),
    ]);
    health.proven = true;
    health.works = works;
    health.undelivered = [...misses].map(([{ file, line, text }, miss]) => ({ file, line, text, ...miss }));
    for (const [tool, worked] of Object.entries(works)) {
      if (worked) continue;
      health.problems.push(
        `The trial ${tool} did not work. Look for a permission or hook in the repo's or the agent's settings.`,
      );
    }
    await refuseLeaks(rules, received, { agent, sandbox: workspaces.sandbox, signal });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    health.problems.push(error.message);
  }
  return health;
}
