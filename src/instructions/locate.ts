import { distance } from 'fastest-levenshtein';
import { formatPlace } from '../errors.js';
import { type Passage, passagesOf } from './passages.js';
import type { InstructionFile, QuotingCheck, RuleLocation } from './types.js';

/** `found` consists of `passages`. There are several if the quote spans more than one. */
export type Located = { found: RuleLocation; passages: Passage[] } | { nearest: RuleLocation | undefined };

interface Index {
  /** Every passage's comparable text, joined. */
  text: string;
  entries: { start: number; text: string; isRule: boolean; location: RuleLocation; passage: Passage }[];
}

const LINE_MARKS = /^[ \t>]*(?:(?:[-*+]|\d+[.)]|#+) |(?:```|~~~)\w*$)/gm;
const indexes = new WeakMap<InstructionFile, Index>();

/** Finds the whole rule that contains a quote, ignoring Markdown syntax, case and line wraps. */
export function locateQuote(files: readonly InstructionFile[], quote: string): Located {
  const wanted = comparableQuote(quote);
  if (wanted.trim() === '') return { nearest: undefined };
  const all = files.map(indexOf);
  const holders = all.flatMap(({ entries }) => entries.filter(({ text }) => text.includes(wanted)));
  // "Use `any`" is also part of "Never use `any`", so the shortest rule that contains the quote is chosen.
  const best = holders.sort((a, b) => Number(b.isRule) - Number(a.isRule) || a.text.length - b.text.length)[0];
  if (best) return { found: best.location, passages: [best.passage] };

  for (const { text, entries } of all) {
    const at = text.indexOf(wanted);
    if (at < 0) continue;
    const touched = entries.filter(
      ({ start, text }) => start + text.length - 1 > at + 1 && start + 1 < at + wanted.length - 1,
    );
    const rules = touched.some(({ isRule }) => isRule) ? touched.filter(({ isRule }) => isRule) : touched;
    const locations = rules.map(({ location }) => location);
    const joined = locations.map((location) => location.text).join('\n');
    const found = { ...locations[0]!, endLine: locations.at(-1)!.endLine, text: joined };
    return { found, passages: rules.map(({ passage }) => passage) };
  }
  return { nearest: nearestTo(wanted, all) };
}

export function comparableDocument(markdown: string): string {
  return comparable(markdown.replace(LINE_MARKS, ''));
}

export function comparableQuote(quote: string): string {
  return comparableDocument(quote).replace(/ ?[.。:] $/, ' ');
}

/** Normalises text to words and punctuation with a space around each, so that a match never ends inside a word. */
export function comparable(markdown: string): string {
  const words = markdown
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\]\([^()\s]*\)/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[–—]/g, '-')
    .match(/(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+|[^\s*_`~[\]\\"“”|>]/gu);
  return ` ${words?.join(' ') ?? ''} `;
}

function indexOf(file: InstructionFile): Index {
  if (!indexes.has(file)) {
    const index: Index = { text: ' ', entries: [] };
    for (const passage of passagesOf(file)) {
      const { role, line, endLine, text: source } = passage;
      const text = comparableDocument(source);
      if (text.trim() === '') continue;
      const location = { file: file.path, line, endLine, text: source };
      index.entries.push({ start: index.text.length - 1, text, isRule: role === 'rule', location, passage });
      index.text += text.slice(1);
    }
    indexes.set(file, index);
  }
  return indexes.get(file)!;
}

/** Compares both shared words and spelling, so that a reworded rule and a typo are both found. */
function nearestTo(wanted: string, indexes: Index[]): RuleLocation | undefined {
  const quote = wanted.slice(0, 300);
  const words = [...new Set(quote.trim().split(' '))];
  let best: { score: number; location: RuleLocation } | undefined;
  for (const { text, isRule, location } of indexes.flatMap(({ entries }) => entries)) {
    const candidate = text.slice(0, 600);
    const shared = words.filter((word) => candidate.includes(` ${word} `)).join('').length / words.join('').length;
    const likeness = 1 - distance(quote, candidate) / Math.max(quote.length, candidate.length);
    const score = shared + likeness + (isRule ? 0.1 : 0);
    if (!best || score > best.score) best = { score, location };
  }
  return best?.location;
}

export function staleQuoteWarning({ id, rule, definedAt }: QuotingCheck, nearest: RuleLocation | undefined): string {
  const hint = nearest ? ` The nearest is ${formatPlace(nearest)}: "${nearest.text.split('\n')[0]}".` : '';
  return `${formatPlace(definedAt)}: "${id}" quotes a rule that no instruction file holds: "${rule}".${hint}`;
}
