import type { Turn } from '../agents/types.js';
import { UserError } from '../errors.js';
import type { TokenCounter } from '../text/tokens.js';
import type { PaddingFilter } from './filter.js';

export interface Filler {
  name: string;
  turns(): Iterable<Turn>;
}

/** What goes before a case's prompt: text in the same message, or earlier turns. */
export type Padding = { prefix: string; history?: Turn[] };

const OPENING = 'Earlier in this conversation:\n\n';
const CLOSING = 'That was all earlier. The new message follows.\n\n';
/** Each turn of a history starts the agent's CLI once more, so turns are merged down to this many. */
const MOST_TURNS = 12;
const MOST_MISSES_IN_A_ROW = 2000;
const SHORTEST_TO_TRIM = 5;

/** Builds `depth` tokens of padding. The count can be off by a few, because tokens merge where texts are joined. */
export function buildPadding(
  filler: Filler,
  depth: number,
  { mode, filter, count }: { mode: 'prompt' | 'turns'; filter: PaddingFilter; count: TokenCounter },
): Padding {
  const sizeOf = (turn: Turn): number => count(mode === 'prompt' ? asText(turn) : `${turn.user}\n\n${turn.assistant}`);
  let size = mode === 'prompt' ? count(OPENING) + count(CLOSING) : 0;
  const turns: Turn[] = [];
  for (const turn of filteredTurns(filler, filter)) {
    turns.push(turn);
    if ((size += sizeOf(turn)) >= depth) break;
  }
  if (size < depth) throw tooLittleFiller(filler, size, depth);

  if (mode === 'prompt')
    return {
      prefix:
        OPENING +
        trimmed(turns, size - depth, (text) => count(`${text}\n\n`))
          .map(asText)
          .join('') +
        CLOSING,
    };
  const history = joinedTurns(turns);
  const total = history.reduce((sum, { user, assistant }) => sum + count(user) + count(assistant), 0);
  return { prefix: '', history: trimmed(history, total - depth, count) };
}

/** Ends where the filler does, or where the filter leaves nothing of it for too long. */
export function* filteredTurns(filler: Filler, filter: PaddingFilter): Generator<Turn, undefined> {
  let misses = 0;
  for (const raw of filler.turns()) {
    const turn = filter.apply(raw);
    misses = turn ? 0 : misses + 1;
    if (misses > MOST_MISSES_IN_A_ROW) return;
    if (turn) yield turn;
  }
}

export function tooLittleFiller({ name }: Filler, tokens: number, depth: number): UserError {
  return new UserError(
    `The filler "${name}" has about ${tokens} tokens that no check matches, and a depth of ${depth} needs more.`,
    'Padding is never repeated. Give --filler more text, or ask for smaller --depths.' +
      (name === 'repo' ? " Files that changed after a job's base do not count." : ''),
  );
}

function asText({ user, assistant }: Turn): string {
  return `User: ${user}\n\nAssistant: ${assistant}\n\n`;
}

/** Takes `excess` tokens off the ends of the last texts, and leaves none of them empty. */
function trimmed(turns: Turn[], excess: number, sizeOf: TokenCounter): Turn[] {
  const result = turns.map((turn) => ({ ...turn }));
  for (const turn of result.toReversed()) {
    for (const side of ['user', 'assistant'] as const) {
      if (excess <= 0) return result;
      const before = sizeOf(turn[side]);
      turn[side] = longestStart(turn[side], Math.max(SHORTEST_TO_TRIM, before - excess), sizeOf);
      excess -= before - sizeOf(turn[side]);
    }
  }
  return result;
}

export function longestStart(text: string, tokens: number, count: TokenCounter): string {
  const characters = [...text];
  let [fits, tooLong] = [1, characters.length + 1];
  while (tooLong - fits > 1) {
    const middle = (fits + tooLong) >> 1;
    if (count(characters.slice(0, middle).join('').trimEnd()) <= tokens) fits = middle;
    else tooLong = middle;
  }
  return characters.slice(0, fits).join('').trimEnd();
}

function joinedTurns(turns: Turn[]): Turn[] {
  const each = Math.ceil(turns.length / MOST_TURNS);
  return Array.from({ length: Math.ceil(turns.length / each) }, (_, index) => {
    const group = turns.slice(index * each, (index + 1) * each);
    const joined = (side: keyof Turn): string => group.map((turn) => turn[side]).join('\n\n');
    return { user: joined('user'), assistant: joined('assistant') };
  });
}
