import { join } from 'node:path';
import type { Workspaces } from '../workspace/types.js';
import { type Rehearsable, rehearse } from './probe.js';
import { Received } from '../delivery/received.js';
import type { AgentHealth } from './types.js';

const FILE = 'agents-bench-doctor';
const SUBJECT = 'chore: try a commit';

/**
 * Has the stand-in model run a command, edit a file and commit, and checks that each shows in the evidence. This
 * happens in the hidden arm, so it also returns what the model receives there.
 */
export async function tryHiddenArm(
  agent: Rehearsable,
  workspaces: Workspaces,
  signal?: AbortSignal,
): Promise<{ works: NonNullable<AgentHealth['works']>; received: Received }> {
  const workspace = await workspaces.open({ arm: { name: 'hidden', files: [] } });
  try {
    const steps = [
      { shell: 'echo "sum-$((20 + 22))"' },
      { write: { path: join(workspace.root, FILE), content: 'edited\n' } },
      { shell: `git add -f ${FILE}; git commit -q --allow-empty -m '${SUBJECT}'` },
      { text: 'Done.' },
    ];
    const { requests, reply } = await rehearse(agent, workspace, steps, { signal });
    const { commits } = await workspace.changes();
    const wasReported = (kind: string): boolean =>
      reply.transcript.actions?.some((action) => action.kind === kind) ?? false;
    const works = {
      command: wasReported('command') && requests.some(({ text }) => text.includes('sum-42')),
      edit: wasReported('edit') && (await workspace.read(FILE)) !== undefined,
      commit: commits.some(({ subject }) => subject === SUBJECT),
    };
    return { works, received: new Received(requests[0]?.text ?? '') };
  } finally {
    await workspace.close();
  }
}
