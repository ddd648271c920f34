import { posix } from 'node:path';
import { canCompact, recordSession, rehearseCompaction } from '../agents/sessions.js';
import type { Step } from '../agents/stand-in/types.js';
import type { Session } from '../agents/types.js';
import { Received } from '../delivery/received.js';
import { inWorkspace, type ProbeSetting, SAMPLE_TEXT } from './probe.js';

const SUMMARY = 'The user said hello, and some files were looked at (agents-bench-summary).';
/** When it compacts, Claude Code reads its five latest files again, which loads their rules again. */
const LATER_FILES = 6;

export interface WorkProbe {
  /** These new samples were not written. A hook may refuse the first try, and hand over the rules instead. */
  refused: Set<string>;
  afterWriting: Received;
  afterReading: Received;
  session?: Session;
}

/**
 * Has the agent create the new sample files, read all samples, and then move on to other files. Returns undefined if it
 * did not get to the end.
 */
export function probeWork(
  setting: ProbeSetting,
  samples: readonly string[],
  newSamples: readonly string[],
): Promise<WorkProbe | undefined> {
  return inWorkspace(setting, async (workspace) => {
    const inside = (path: string): string => posix.join(workspace.root, path);
    const later = Array.from({ length: samples.length > 0 ? LATER_FILES : 0 }, (_, n) => `agents-bench-later-${n}`);
    // Copilot CLI writes only into a folder that exists.
    const siblings = newSamples.map((path) => posix.join(posix.dirname(path), '.agents-bench-keep'));
    await workspace.write(new Map([...later, ...siblings].map((path) => [path, Buffer.from(SAMPLE_TEXT)])));
    const steps: Step[] = [
      ...newSamples.map((path) => ({ write: { path: inside(path), content: `${SAMPLE_TEXT}\n` } })),
      ...[...samples, ...later].map((path) => ({ read: inside(path) })),
      { text: 'OK' },
    ];
    const { requests, session } = await recordSession(setting.agent, workspace, [{ prompt: 'Hello.', steps }], setting);
    if (requests.length < steps.length || requests.some(({ wantsSummary }) => wantsSummary)) return undefined;
    const refused = new Set<string>();
    for (const path of newSamples) if (!(await workspace.read(path))) refused.add(path);
    return {
      refused,
      afterWriting: new Received(requests[newSamples.length]!.text),
      afterReading: new Received(requests.at(-1)!.text),
      session,
    };
  });
}

/** Returns what the model receives with the first prompt after the CLI's own compaction, if the CLI can be made to. */
export async function probeCompaction(setting: ProbeSetting, fork: Session | undefined): Promise<Received | undefined> {
  const { agent, cwd, signal } = setting;
  if (!fork || !canCompact(agent)) return undefined;
  const { session } = await inWorkspace(setting, (workspace) =>
    rehearseCompaction(agent, workspace, { fork, summary: SUMMARY, cwd, signal }),
  );
  if (!session) return undefined;
  const { requests } = await inWorkspace(setting, (workspace) =>
    recordSession(agent, workspace, [{ prompt: 'Go on.', steps: [{ text: 'OK' }] }], { fork: session, cwd, signal }),
  );
  const text = requests[0]?.text;
  return text?.includes(SUMMARY) ? new Received(text) : undefined;
}
