import type { ModelRequest } from '../../../agents/stand-in/types.js';
import type { Session } from '../../../agents/types.js';
import { CompactedEarly, type OfflineCli } from './offline-cli.js';
import { type Progress, Script, type ScriptSources } from './script.js';

/** A history is a session whose depth was measured on the request of a trial that goes on from it. */
export interface RecordedSession {
  session: Session | undefined;
  progress: Progress;
  request: ModelRequest;
  /** The CLI adds about this many tokens when it goes on from a session. */
  overhead: number;
}

/** A depth may be off by 2%. Half of that is left for the ways in which a trial differs from a rehearsal. */
const TOLERANCE = 0.01;
const LEAST_TOLERANCE_TOKENS = 10;
const MOST_TRIES = 5;
/** A history that falls short by more than this has lost tool output, and would do so again in another try. */
const DROPPED_TOKENS = 1000;

/** Adds turns to a history until the CLI's request is `depth` tokens larger than at depth 0. */
export async function deepen(
  from: RecordedSession,
  depth: number,
  sources: ScriptSources,
  cli: OfflineCli,
): Promise<RecordedSession> {
  const tolerance = Math.max(LEAST_TOLERANCE_TOKENS, depth * TOLERANCE);
  let { overhead } = from;
  let [start, reached] = [from, from];
  for (let tries = 0; Math.abs(depth - reached.progress.depth) > tolerance; tries++) {
    if (tries === MOST_TRIES) {
      const problem = `A depth of ${depth} tokens was wanted, and its request had ${reached.progress.depth}.`;
      throw cli.refusal(problem, 'Use other --depths, or --mode prompt.');
    }
    let script!: Script;
    const refuse = (error: unknown): never => {
      if (!(error instanceof CompactedEarly)) throw error;
      const problem = `Its CLI compacts the conversation before it reaches a depth of ${depth} tokens.`;
      throw cli.refusal(problem, 'Use smaller --depths. --mode compact tests what is left after a compaction.');
    };
    const session = await cli
      .record(start.session, (workspace) => {
        script = new Script(sources, workspace, start.progress, depth - overhead);
        return script.turns();
      })
      .catch(refuse);
    const request = await cli.firstRequest(session).catch(refuse);
    const progress = { ...script.progress, depth: sources.depthOf(request) };
    const hasDropped = depth - progress.depth > DROPPED_TOKENS;
    if (!hasDropped) overhead += progress.depth - depth;
    reached = { session, progress: { ...progress, pastes: progress.pastes || hasDropped }, request, overhead };
    if (hasDropped) start = reached;
  }
  return reached;
}
