import { join } from 'node:path';
import type { Workspaces } from '../workspace/types.js';
import { type Rehearsable, rehearse } from './probe.js';
import type { AgentHealth } from './types.js';

const FILE = 'agents-bench-doctor';
const SUBJECT = 'chore: try a commit';

/** Has the stand-in model run a command, edit and commit, and looks for each in the evidence that a trial would leave. */
export async function tryTools(
  agent: Rehearsable,
  workspaces: Workspaces,
  signal?: AbortSignal,
): Promise<AgentHealth['works']> {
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
    const wasTold = (kind: string): boolean =>
      reply.transcript.actions?.some((action) => action.kind === kind) ?? false;
    return {
      command: wasTold('command') && requests.some(({ text }) => text.includes('sum-42')),
      edit: wasTold('edit') && (await workspace.read(FILE)) !== undefined,
      commit: commits.some(({ subject }) => subject === SUBJECT),
    };
  } finally {
    await workspace.close();
  }
}
