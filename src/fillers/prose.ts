import type { Turn } from '../agents/types.js';
import type { TokenCounter } from '../text/tokens.js';
import { ACKNOWLEDGEMENT, type PaddingFilter } from './filter.js';
import { type Filler, filteredTurns, longestStart, tooLittleFiller } from './padding.js';

/** Hands out the text of some fillers in pieces of any size. The fillers take turns, and no piece is handed out twice. */
export class Prose {
  private readonly sources: { filler: Filler; turns: Generator<Turn, undefined> }[];
  private pieces = 0;
  private tokens = 0;

  constructor(
    fillers: readonly Filler[],
    filter: PaddingFilter,
    private readonly count: TokenCounter,
    /** An error names this depth, should the fillers run out. */
    private readonly deepest: number,
  ) {
    this.sources = fillers.map((filler) => ({ filler, turns: filteredTurns(filler, filter) }));
  }

  /** Returns about `tokens` of what this side says, and never an empty text. */
  take(tokens: number, side: keyof Turn): string {
    const { filler, turns } = this.sources[this.pieces++ % this.sources.length]!;
    const parts: string[] = [];
    let left = Math.max(1, tokens);
    while (left > 0) {
      const turn = turns.next().value;
      if (!turn) throw tooLittleFiller(filler, this.tokens, this.deepest);
      // A plain text has no replies of its own.
      const text = turn[side] === ACKNOWLEDGEMENT ? turn.user : turn[side];
      const size = this.count(`${text}\n\n`);
      parts.push(size <= left ? text : longestStart(text, left, this.count));
      this.tokens += size;
      left -= size;
    }
    return parts.join('\n\n');
  }
}
