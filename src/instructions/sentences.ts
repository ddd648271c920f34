import { stripVTControlCharacters } from 'node:util';
import { readInline } from './markdown.js';
import { forceOf } from './wording/languages.js';
import type { Force } from './wording/types.js';

export interface Sentence {
  /** Its Markdown, on one line. */
  source: string;
  /** Lines are counted from 0 within the sentence's block. */
  firstLine: number;
  lastLine: number;
  /** The text without Markdown syntax. Each code span is replaced by its index in `code`, in backticks. */
  prose: string;
  code: string[];
  force: Force;
}

/** Only this many characters of a sentence are read, which limits the time that any regex can take. */
const MAX_READ = 700;
const UNBREAKABLE =
  /``.{1,300}?``|`[^`]{1,1000}`|\b(?:e\.g|i\.e|etc|vs|cf)\.(?! [A-Z][a-z])|\([^()]{1,300}\)|（[^（）]{1,300}）/gs;
const SENTENCE_END =
  /(?<!^\W{0,3}\d{1,2})[.!?][*_"')]{0,3}\s+(?=[^a-z\s])|[。！？][*_]{0,2}\s*|(?<=[^\s,、，])[ ]{0,9}\n(?=[ ]{0,9}(?:\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|[A-Z][a-z]{2,15}: [A-Z]|[✅❌]|(?:Never|Always|Do not|Don't|Use|Run|Prefer|Avoid) ))/g;

export function sentencesOf(source: string): Sentence[] {
  const masked = source.replace(UNBREAKABLE, (span) => 'X'.repeat(span.length));
  const ends = [...masked.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length);
  const sentences: Sentence[] = [];
  let start = 0;
  let line = 0;
  for (const end of [...ends, source.length]) {
    const text = source.slice(start, end);
    if (text.trim() !== '')
      sentences.push({ ...sentenceOf(text), firstLine: line, lastLine: line + breaksIn(text.trimEnd()) });
    line += breaksIn(text);
    start = end;
  }
  return sentences;
}

export function sentenceOf(text: string): Sentence {
  const source = text.replace(/\s+/g, ' ').trim();
  const { prose, code } = readInline(stripVTControlCharacters(source.slice(0, MAX_READ)));
  return { source, firstLine: 0, lastLine: 0, prose, code, force: forceOf(prose) };
}

/** Returns the code spans in this part of a sentence's prose. */
export function codeIn(sentence: Sentence, part: string): string[] {
  return [...part.matchAll(/`(\d+)`/g)].map(([, index]) => sentence.code[Number(index)]!);
}

/** Returns this part of a sentence's prose with its code spans put back. */
export function spelledOut(sentence: Sentence, part: string = sentence.prose): string {
  return part.replace(/`(\d+)`/g, (_, index: string) => `\`${sentence.code[Number(index)]}\``);
}

function breaksIn(text: string): number {
  return text.split('\n').length - 1;
}
