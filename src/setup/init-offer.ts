import { agentsAtHand } from '../agents/resolve.js';
import type { RunOptions } from '../pipeline/context.js';
import { openProject } from '../pipeline/project.js';

/** A paid call is offered only where a question would really be asked, and there is an agent to make it. */
export async function agentToOffer(cwd: string, { yes, json, dryRun }: RunOptions): Promise<string | undefined> {
  if (yes || json || dryRun) return undefined;
  const { config } = await openProject(cwd);
  return config.agent ?? agentsAtHand(config)[0];
}
