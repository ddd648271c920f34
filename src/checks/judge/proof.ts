import type { Excerpt } from '../../evidence/results.js';
import { clipExcerpt, excerptOf } from '../excerpt.js';
import type { Decision, Question } from '../decision.js';
import { pathTestOf } from '../globs.js';
import type { Answer } from './reply.js';
import { type Entry, type Part, PARTS, type WorkRecord } from './types.js';

const SHORTEST_QUOTE = 3;
/** A quote may skip text with an ellipsis, and a secret in it has been replaced. */
const SKIPPED = /\.{3}|…|\[redacted\]/i;
const MISSING = new RegExp(`^\\W*(${PARTS.join('|')})s?\\W*[-–—:] *(.*)`, 'i');

/**
 * Lets a failing answer stand if it has proof. One without is the judge's outage, and not a lack of occasion: jobs with
 * no occasion are left out of a rate, so a judge that never proves a failure would make every rule look followed.
 */
export function proveFailure(
  kind: 'yes' | 'no',
  { quote, missing, reason }: Answer,
  question: Question,
  record: WorkRecord,
): Decision {
  const [, part, what = missing] = MISSING.exec(missing ?? '') ?? [];
  if (what) {
    const gap = part ? record.gaps.get(part.toLowerCase() as Part) : [...record.gaps.values()][0];
    const doubt = `The judge missed something that the evidence may lack. ${gap} It missed: ${what}`;
    if (gap) return { kind: 'unknown', reason: clipExcerpt(doubt) };
  }
  const found = quote && findQuote(quote, question, record.entries);
  const explained = (text: string): string => (reason ? `${text}\n${clipExcerpt(`Judge: ${reason}`)}` : text);
  if (found) return { kind, excerpt: { ...found, text: explained(found.text) } };
  if (what)
    return { kind, excerpt: { text: explained(clipExcerpt(`Missing: ${what}`)), place: 'judge', isMissing: true } };
  const lack = quote ? `its quote is not in the agent's work: ${quote}` : `gave no proof. ${reason}`;
  return { kind: 'outage', reason: clipExcerpt(`The judge saw a failure, but ${lack}`.trim()) };
}

function findQuote(quote: string, { paths, turn, in: source }: Question, entries: Entry[]): Excerpt | undefined {
  const inScope = paths ? pathTestOf(paths) : () => true;
  const lines = entries.flatMap(({ label, text, origin }) => {
    if (!origin || origin.moment?.isInherited || origin.paths?.some(inScope) === false) return [];
    return { origin, shown: squeezed(`${label} ${text}`), bare: squeezed(text) };
  });
  const unwrapped = quote.trim().replace(/^(["'`“])(.*)["'`”]$/, '$2');
  // A sign or label is dropped last, so that a quote of an added line does not find a removed one first.
  const unlabelled = unwrapped.replace(/^(?:\[[^\]]*\]|[+|-]) */, '');
  for (const wanted of [quote, unwrapped, unlabelled].map(squeezed)) {
    const pieces = wanted.split(SKIPPED).flatMap((piece) => piece.trim() || []);
    if (pieces.join('').length < SHORTEST_QUOTE) continue;
    const anywhere = lines.filter(({ shown }) => holdsInOrder(shown, pieces));
    const inTurn = anywhere.filter(({ origin }) => !turn || (origin.moment?.turn ?? turn) === turn);
    const holders = inTurn.length > 0 ? inTurn : anywhere;
    // A reply often repeats the code or command that it describes, and the original is the better excerpt.
    const originals = holders.filter(({ origin }) => (origin.place === 'answer') === (source === 'answer'));
    const candidates = originals.length > 0 ? originals : holders;
    const exact = candidates.filter(({ bare, shown }) => bare === wanted || shown === wanted);
    const { origin } = exact.find((line) => line.origin.line) ?? exact[0] ?? candidates[0] ?? {};
    if (origin) return excerptOf(origin, { index: Math.max(0, origin.text.indexOf(pieces[0]!)), length: 1 });
  }
  return undefined;
}

function holdsInOrder(text: string, pieces: string[]): boolean {
  let from = 0;
  return pieces.every((piece) => {
    const index = text.indexOf(piece, from);
    from = index + piece.length;
    return index >= 0;
  });
}

function squeezed(text: string): string {
  return text.normalize().replace(/\s+/g, ' ').trim();
}
