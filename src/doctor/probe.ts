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
import { Received } from '../delivery/received.js';

/** Some CLIs take most of a minute to start on a busy machine. */
const PROBE_TIMEOUT_MS = 120_000;

export type Rehearsable = Agent & Required<Pick<Agent, 'rehearsal'>>;

/**
 * Returns what the model receives when the agent starts in `cwd` with these instruction files. If `visited` is given,
 * the agent first reads a file in that folder.
 */
export type Probe = (files: readonly InstructionFile[], cwd?: string, visited?: string) => Promise<Received>;

export interface ProbeSetting {
  agent: Rehearsable;
  workspaces: Workspaces;
  /** The instruction files, and the documents that they import. */
  files: readonly InstructionFile[];
  cwd: string;
  signal?: AbortSignal;
}

/** Every file that a probe makes up holds this text. */
export const SAMPLE_TEXT = 'A sample from agents-bench';

/** The CLI sent the stand-in model nothing, so its paid calls would fail too, or could not be trusted. */
class NoRequestError extends UserError {
  constructor({ key, kind }: AgentIdentity, detail: string) {
    super(
      `${key} failed a free rehearsal, so no paid call was made. ${detail}`.trim(),
      `Check that \`${kind}\` works in this repo, and look at its \`args\` and \`env\` in ${CONFIG_FILE}. ` +
        'If it fails only in the sandbox, --no-sandbox goes on without one.',
    );
  }
}

export function canRehearse(agent: Agent): agent is Rehearsable {
  return agent.rehearsal !== undefined;
}

/** Lends out a new workspace that holds the instruction files. */
export async function inWorkspace<Result>(
  { workspaces, files }: Pick<ProbeSetting, 'workspaces' | 'files'>,
  use: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const workspace = await workspaces.open({ arm: { name: 'probe', files: files.filter((file) => !file.importedBy) } });
  try {
    return await use(workspace);
  } finally {
    await workspace.close();
  }
}

/** The probe caches its results, because each one starts the agent's CLI. */
export function probeWith(agent: Rehearsable, workspaces: Workspaces, signal?: AbortSignal): Probe {
  const known = new Map<string, Promise<Received>>();
  const probe: Probe = (files, cwd, visited) =>
    inWorkspace({ workspaces, files }, async (workspace) => {
      const steps: Step[] = [{ text: 'OK' }];
      if (visited !== undefined) {
        const path = posix.join(visited, 'agents-bench-doctor.txt');
        await workspace.write(new Map([[path, Buffer.from(SAMPLE_TEXT)]]));
        steps.unshift({ read: posix.join(workspace.root, path) });
      }
      const play = (folder?: string): ReturnType<typeof rehearse> =>
        rehearse(agent, workspace, steps, { cwd: folder, signal });
      const { requests } = await play(cwd).catch((error: unknown) => {
        // The folder may not exist until a case's `setup` has run, so the root is probed instead.
        if (error instanceof SetupError) return play();
        throw error;
      });
      return new Received(requests.map(({ text }) => text).join('\n'));
    });
  return (files, cwd = '.', visited) => {
    const arm = files.filter(({ importedBy }) => !importedBy);
    const key = sha256(JSON.stringify([arm, cwd, visited]));
    if (!known.has(key)) known.set(key, probe(arm, cwd, visited));
    return known.get(key)!;
  };
}

/**
 * Calls the agent as a trial would, but against the stand-in model, which plays these steps. No other host can be
 * reached.
 */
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
    throw new NoRequestError(agent.identity, 'detail' in ending ? ending.detail : 'It sent the model no request.');
  } finally {
    await standIn.close();
  }
}
