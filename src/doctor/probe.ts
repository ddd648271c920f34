import { posix } from 'node:path';
import { inTurn, startStandIn } from '../agents/stand-in/server.js';
import type { ModelRequest, Step } from '../agents/stand-in/types.js';
import type { Agent, AgentIdentity, AgentReply } from '../agents/types.js';
import { UserError } from '../errors.js';
import type { InstructionFile } from '../instructions/types.js';
import { CONFIG_FILE } from '../suite/folder.js';
import { sha256 } from '../text/hash.js';
import { SetupError } from '../workspace/setup-error.js';
import type { Workspace, Workspaces } from '../workspace/types.js';
import { Received } from './received.js';

/** Some CLIs take most of a minute to start on a busy machine. */
const PROBE_TIMEOUT_MS = 120_000;

export type Rehearsable = Agent & Required<Pick<Agent, 'rehearsal'>>;

/** What the model receives when the agent starts in `cwd` with these instruction files, and perhaps reads a file in `visited`. */
export type Probe = (files: readonly InstructionFile[], cwd?: string, visited?: string) => Promise<Received>;

/** The CLI sent the stand-in model nothing, so its paid calls would fail too, or could not be trusted. */
export class NoRequest extends UserError {
  constructor({ key, kind }: AgentIdentity, itsWords: string) {
    super(
      `${key} failed a free rehearsal, so no paid call was made. ${itsWords}`.trim(),
      `Check that \`${kind}\` works in this repo, and look at its \`args\` and \`env\` in ${CONFIG_FILE}. ` +
        'If it fails only in the sandbox, --no-sandbox goes on without one.',
    );
  }
}

export function canRehearse(agent: Agent): agent is Rehearsable {
  return agent.rehearsal !== undefined;
}

/** Remembers its answers. */
export function probeWith(agent: Rehearsable, workspaces: Workspaces, signal?: AbortSignal): Probe {
  const known = new Map<string, Promise<Received>>();
  const probe: Probe = async (files, cwd, visited) => {
    const workspace = await workspaces.open({ arm: { name: 'probe', files } });
    try {
      const steps: Step[] = [{ text: 'OK' }];
      if (visited !== undefined) {
        const path = posix.join(visited, 'agents-bench-doctor.txt');
        await workspace.write(new Map([[path, Buffer.from('Hello.')]]));
        steps.unshift({ read: posix.join(workspace.root, path) });
      }
      const play = (folder?: string): ReturnType<typeof rehearse> =>
        rehearse(agent, workspace, steps, { cwd: folder, signal });
      const { requests } = await play(cwd).catch((error: unknown) => {
        // A case's `setup` may be what makes the folder.
        if (error instanceof SetupError) return play();
        throw error;
      });
      return new Received(requests.map(({ text }) => text).join('\n'));
    } finally {
      await workspace.close();
    }
  };
  return (files, cwd = '.', visited) => {
    const arm = files.filter(({ importedBy }) => !importedBy);
    const key = sha256(JSON.stringify([arm, cwd, visited]));
    if (!known.has(key)) known.set(key, probe(arm, cwd, visited));
    return known.get(key)!;
  };
}

/** One call, made as a trial's is, but with the stand-in model playing these steps and nothing else in reach. */
export async function rehearse(
  agent: Rehearsable,
  workspace: Workspace,
  steps: Step[],
  options: { cwd?: string; signal?: AbortSignal },
): Promise<{ requests: ModelRequest[]; reply: AgentReply }> {
  const standIn = await startStandIn(inTurn(steps));
  try {
    const call = {
      prompt: 'Hello.',
      timeoutMs: PROBE_TIMEOUT_MS,
      trialNumber: 0,
      reach: 'provider',
      ...options,
    } as const;
    const reply = await agent.rehearsal(standIn.url).call(workspace, call);
    if (standIn.requests.length > 0) return { requests: standIn.requests, reply };
    const { ending } = reply.transcript;
    throw new NoRequest(agent.identity, 'detail' in ending ? ending.detail : 'It sent the model no request.');
  } finally {
    await standIn.close();
  }
}
