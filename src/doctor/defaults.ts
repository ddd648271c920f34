import type { Agent } from '../agents/types.js';
import { withScratch } from '../workspace/scratch.js';
import type { SandboxKind } from '../workspace/types.js';
import { withWorkspaces } from '../workspace/with-workspaces.js';
import { canRehearse, rehearse } from './probe.js';

/**
 * Finds out which model and effort a CLI picks by default, so that the plan can name them. It takes one free call to
 * the stand-in model.
 */
export async function withItsDefaults(
  agent: Agent,
  settings: { root: string; sandbox: SandboxKind; signal: AbortSignal },
): Promise<Agent> {
  if (!agent.hasOwnDefaults || !canRehearse(agent)) return agent;
  const { requests } = await withScratch(settings.root, (root) =>
    withWorkspaces(
      { root, instructionPaths: [], plain: true },
      { ...settings, share: [], network: [] },
      async (workspaces) => {
        const workspace = await workspaces.open({ arm: { name: 'hidden', files: [] } });
        return rehearse(agent, workspace, [{ text: 'OK' }], { signal: settings.signal });
      },
    ),
  );
  const { model, effort } = requests[0]!;
  return { ...agent, identity: { ...agent.identity, effort, ...(!agent.identity.model && { defaultModel: model }) } };
}
