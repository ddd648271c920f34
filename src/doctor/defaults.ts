import type { Agent } from '../agents/types.js';
import { withScratch } from '../workspace/scratch.js';
import type { SandboxKind } from '../workspace/types.js';
import { withWorkspaces } from '../workspace/with-workspaces.js';
import { canRehearse, rehearse } from './probe.js';

/** Learns, from one free call in an empty folder, the model and effort that a CLI picks, so that a plan can name them. */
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
