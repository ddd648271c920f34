import { type Recording, recordSession, rehearseCompaction, type ScriptedTurn } from '../../../agents/sessions.js';
import type { ModelRequest, Step } from '../../../agents/stand-in/types.js';
import type { Agent, Session } from '../../../agents/types.js';
import { UserError } from '../../../errors.js';
import { SetupError } from '../../../workspace/setup-error.js';
import type { StartingState, Workspace, Workspaces } from '../../../workspace/types.js';

const SUMMARY = 'The user asked how the code fits together, and the assistant read some files. Nothing is left to do.';
/** Most CLIs compact by the size that their model last reported. With this one, a trial starts at its full depth. */
const REPORTED_USAGE = { input: 1000, cached: 0, output: 10 };

/** A CLI that counts tokens for itself asked for a summary in the middle of a history. */
export class CompactedEarly extends UserError {}

/** Runs one agent's CLI against the stand-in model, at no cost, each time in a fresh workspace. */
export class OfflineCli {
  constructor(
    readonly agent: Agent,
    private readonly workspaces: Workspaces,
    private readonly start: StartingState & { cwd?: string },
    private readonly signal: AbortSignal,
  ) {}

  async inWorkspace<Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    const workspace = await this.workspaces.open(this.start).catch((error: unknown) => {
      throw error instanceof SetupError ? this.refusal(`${error.message}\n${error.output}`.trim()) : error;
    });
    try {
      return await work(workspace);
    } finally {
      await workspace.close();
    }
  }

  async record(fork: Session | undefined, turnsIn: (workspace: Workspace) => Iterable<ScriptedTurn>): Promise<Session> {
    return this.sessionOf(await this.play(fork, turnsIn));
  }

  /** Returns the first request of a trial that goes on from this session. */
  async firstRequest(fork: Session | undefined): Promise<ModelRequest> {
    const recording = await this.play(fork, () => [{ prompt: 'Hello.', steps: [{ text: 'OK' }] }]);
    this.sessionOf(recording);
    return recording.requests[0]!;
  }

  /** Has the CLI compact a session with a summary that holds no rule. */
  async compact(fork: Session): Promise<Session> {
    const call = { fork, summary: SUMMARY, cwd: this.start.cwd, signal: this.signal };
    return this.sessionOf(await this.inWorkspace((workspace) => rehearseCompaction(this.agent, workspace, call)));
  }

  refusal(problem: string, nextStep = 'Use --mode prompt, which needs no history.'): UserError {
    return new UserError(`No history could be built for ${this.agent.identity.key}. ${problem}`, nextStep);
  }

  private async play(
    fork: Session | undefined,
    turnsIn: (workspace: Workspace) => Iterable<ScriptedTurn>,
  ): Promise<Recording> {
    // The stand-in would answer an exception with an HTTP error, which would hide the reason.
    let failure: Error | undefined;
    const answer = ({ steps }: ScriptedTurn, request: ModelRequest, index: number): Step => {
      try {
        if (request.wantsSummary) {
          const problem = `${this.agent.identity.key} compacts even a short conversation.`;
          throw new CompactedEarly(problem, 'Give its model a longer context.');
        }
        const step = typeof steps === 'function' ? steps(request, index) : steps[Math.min(index, steps.length - 1)]!;
        return { ...step, usage: REPORTED_USAGE };
      } catch (error) {
        failure ??= error as Error;
        return { text: 'Done.' };
      }
    };
    function* turns(workspace: Workspace): Generator<ScriptedTurn> {
      for (const turn of turnsIn(workspace)) {
        yield { ...turn, steps: (request, index) => answer(turn, request, index) };
        if (failure) throw failure;
      }
    }
    const setting = { fork, cwd: this.start.cwd, signal: this.signal };
    const recording = await this.inWorkspace((workspace) =>
      recordSession(this.agent, workspace, turns(workspace), setting),
    );
    if (failure) throw failure;
    return recording;
  }

  private sessionOf({ session, replies, requests }: Recording): Session {
    if (session && requests.length > 0) return session;
    const { ending } = replies.at(-1)!.transcript;
    throw this.refusal('detail' in ending ? ending.detail : `Its CLI stored no conversation (${ending.kind}).`);
  }
}
