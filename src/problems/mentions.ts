import { type Block, readReferences } from '../instructions/markdown.js';
import { sentencesOf } from '../instructions/sentences.js';
import { shellLinesOf } from '../instructions/shell-lines.js';
import { isDoubtful, isDoubtfulBlock } from './doubt.js';

/** A piece of a document that may name a path or a command. */
export interface Mention {
  text: string;
  /** A `word` is plain text with a slash in it, and a `line` is a command in a code block. */
  form: 'span' | 'link' | 'import' | 'word' | 'line';
  line: number;
  block: Block;
  /** Whether the words around it allow that it does not exist. */
  isDoubtful: boolean;
}

const MAX_LENGTH = 500;
const CONTEXT = 300;
const REFERENCE = /`(\d+)`|(?<=^|[\s(（：])(@?[\w.][\w./-]{0,200}\.[a-z]{1,5})(?=$|[\s),;:）。，、]|\.(?:\s|$))/g;

export function mentionsIn(blocks: readonly Block[]): Mention[] {
  const mentions = blocks
    .flatMap((block) => (block.kind === 'fence' ? linesIn(block) : referencesIn(block)))
    .filter(({ text }) => text.length <= MAX_LENGTH);
  // A file says only once that a path is optional or still to be made.
  const doubtful = new Set(mentions.filter(({ isDoubtful }) => isDoubtful).map(({ text }) => text));
  const isPath = ({ form, text }: Mention): boolean => form !== 'link' && !text.includes(' ');
  return mentions.map((one) => (isPath(one) && doubtful.has(one.text) ? { ...one, isDoubtful: true } : one));
}

function linesIn(block: Block): Mention[] {
  return shellLinesOf(block).map(({ command, comment, line, discouraged }) => ({
    text: command,
    form: 'line',
    line,
    block,
    isDoubtful: discouraged || isDoubtfulBlock(block) || isDoubtful(comment.slice(0, CONTEXT), ''),
  }));
}

function referencesIn(block: Block): Mention[] {
  if (!/[`/@(]/.test(block.source)) return [];
  const lines = block.source.split('\n');
  return sentencesOf(block.source).flatMap(({ source, firstLine, lastLine }) => {
    const { prose, references } = readReferences(source);
    const own = lines.slice(firstLine, Math.min(lastLine + 1, firstLine + 50));
    return [...prose.matchAll(REFERENCE)].flatMap(({ 0: whole, 1: index, 2: word, index: at }): Mention[] => {
      // Markdown may have taken characters out of a word, as it takes the stars of two globs for bold text.
      if (word !== undefined && !(/^@|\//.test(word) && source.includes(word))) return [];
      const { text, isLink } = word === undefined ? references[Number(index)]! : { text: word, isLink: false };
      const form = isLink ? 'link' : word === undefined ? 'span' : word.startsWith('@') ? 'import' : 'word';
      const offset = Math.max(
        0,
        own.findIndex((one) => one.includes(text)),
      );
      const [before, after] = [
        prose.slice(Math.max(0, at - CONTEXT), at),
        prose.slice(at + whole.length, at + CONTEXT),
      ];
      return [
        {
          text: form === 'import' ? text.slice(1) : text,
          form,
          line: block.line + firstLine + offset,
          block,
          isDoubtful: isDoubtfulBlock(block) || isDoubtful(before, after),
        },
      ];
    });
  });
}
