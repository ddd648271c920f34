import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { ScriptedTurn } from '../../../agents/sessions.js';
import type { ModelRequest, Move } from '../../../agents/stand-in/types.js';
import type { Prose } from '../../../fillers/prose.js';
import { shellWord } from '../../../text/escape.js';
import type { TokenCounter } from '../../../text/tokens.js';
import type { Workspace } from '../../../workspace/types.js';
import type { Lookup } from './lookups.js';

/** A history is written from these. */
export interface ScriptSources {
  prose: Prose;
  questions: string[];
  /** This starts a command that prints a log. Without it, logs are pasted into the user's messages. */
  logReader: string | undefined;
  count: TokenCounter;
  /** Tells how many tokens a request has more than it would at depth 0. */
  depthOf(request: ModelRequest): number;
}

export interface Progress {
  depth: number;
  unused: readonly Lookup[];
  turns: number;
  logs: number;
  /** The CLI drops tool output or refuses the calls, so only messages make the history longer. */
  pastes: boolean;
}

/** Each turn starts the CLI once more, which takes longer than all of its tool calls. */
const TURN_TOKENS = 50_000;
const CALLS_IN_A_MOVE = 10;
const MOVE_TOKENS = 15_000;
const LOG_TOKENS = 2500;
/** A move ends with a log only if at least this much room is left. */
const SHORTEST_LOG_TOKENS = 150;
const TALK_TOKENS = 300;
const REPLY_TOKENS = 200;
/** CLIs add line numbers, escapes and a frame to a tool's output, and the call itself has tokens too. */
const WRAPPING = { share: 1.2, perLine: 4, perCall: 100 };

/** Plays the user and the model until the history is `target` tokens deep, going by the CLI's own requests. */
export class Script {
  readonly progress: Progress;

  constructor(
    private readonly sources: ScriptSources,
    private readonly workspace: Workspace,
    from: Progress,
    private readonly target: number,
  ) {
    this.progress = { ...from };
  }

  *turns(): Generator<ScriptedTurn> {
    for (let isLast = false; !isLast;) {
      const { depth, unused } = this.progress;
      const left = this.target - depth;
      const end = depth + Math.round(left / Math.max(1, Math.round(left / TURN_TOKENS)));
      this.progress.pastes ||= unused.length === 0 && !this.sources.logReader;
      const turn = { end, expected: 0, isOver: false };
      yield { prompt: this.message(end - depth), steps: (request) => this.step(request, turn) };
      // A turn that ran out of tool calls ends early, and another takes its place.
      isLast = end === this.target && this.target - this.progress.depth < REPLY_TOKENS;
    }
  }

  private message(room: number): string {
    const { prose, questions } = this.sources;
    const question = questions[this.progress.turns++ % questions.length];
    const talk = this.progress.pastes ? room - 2 * REPLY_TOKENS : room > 10 * TALK_TOKENS ? TALK_TOKENS : 0;
    return [(talk > 0 || !question) && prose.take(talk, 'user'), question].filter(Boolean).join('\n\n');
  }

  private step(request: ModelRequest, turn: { end: number; expected: number; isOver: boolean }): Move {
    // A hook may ask the model to go on after its reply.
    if (turn.isOver) return { text: 'Done.' };
    const { progress, sources } = this;
    const depth = sources.depthOf(request);
    const wasPasted = progress.pastes;
    progress.pastes ||= turn.expected > 0 && depth - progress.depth < turn.expected / 4;
    progress.depth = depth;
    const room = turn.end - depth;
    const { moves, tokens } = progress.pastes ? { moves: [], tokens: 0 } : this.calls(room - REPLY_TOKENS);
    turn.expected = tokens;
    if (moves.length > 0) return { together: moves };

    turn.isOver = true;
    const isShort = !wasPasted && room > 4 * REPLY_TOKENS;
    progress.pastes ||= isShort;
    const text = sources.prose.take(isShort ? REPLY_TOKENS : room, 'assistant');
    progress.depth += sources.count(text);
    return { text };
  }

  /** Returns calls whose results surely fit into `room`, and the tokens that they will show. */
  private calls(room: number): { moves: Move[]; tokens: number } {
    const { progress, sources, workspace } = this;
    const moves: Move[] = [];
    let [left, tokens] = [Math.min(room, MOVE_TOKENS), 0];
    const add = (move: Move, shows: string): void => {
      moves.push(move);
      tokens += sources.count(shows);
      left -= this.mostTokensOf(shows);
    };
    while (moves.length < CALLS_IN_A_MOVE - 1) {
      const next = progress.unused.slice(0, CALLS_IN_A_MOVE).find(({ shows }) => this.mostTokensOf(shows) <= left);
      if (!next) break;
      progress.unused = progress.unused.filter((lookup) => lookup !== next);
      add(next.move.read ? { read: posix.join(workspace.root, next.move.read) } : next.move, next.shows);
    }
    // While the repo has more to show, about a fifth of a move is a log.
    let logs = progress.unused.length > 0 && moves.length > 0 ? Math.min(left, tokens / 4) : left;
    while (sources.logReader && moves.length < CALLS_IN_A_MOVE) {
      const size = Math.min(LOG_TOKENS, Math.floor((logs - WRAPPING.perCall) / WRAPPING.share ** 2));
      if (size < SHORTEST_LOG_TOKENS) break;
      const [name, text] = [`output-${++progress.logs}.log`, `${sources.prose.take(size, 'user')}\n`];
      writeFileSync(join(workspace.temp.outside, name), text, { flag: 'wx' });
      add({ shell: `${sources.logReader} ${shellWord(posix.join(workspace.temp.inside, name))}` }, text);
      logs -= this.mostTokensOf(text);
    }
    return { moves, tokens };
  }

  private mostTokensOf(text: string): number {
    return this.sources.count(text) * WRAPPING.share + text.split('\n').length * WRAPPING.perLine + WRAPPING.perCall;
  }
}
