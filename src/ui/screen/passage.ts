import { parsePatch, type StructuredPatch } from 'diff';
import { count } from '../../report/view/numbers.js';
import { clip } from '../../text/clip.js';
import { inert } from '../../text/terminal.js';
import { faint, type Span, text, type Tone, toned } from '../layout/blocks.js';
import { type Canvas, renderBlocks } from '../layout/render.js';

export interface MarkedLines {
  lines: string[];
  /** The indexes of the lines that `n` jumps to. */
  marks?: number[];
}

/** A line of a prompt, an answer, a command or a diff. */
export interface PassageLine {
  text: string;
  tone?: Tone;
  /** A line of a diff has its file, and its number in that file after the change. */
  file?: string;
  number?: number;
  mark?: Span;
}

/** An agent can write more than can be wrapped quickly, so only this much is shown. */
const MOST_CHARACTERS = 150_000;
const LONGEST_LINE = 4000;
const LINES_BEFORE_MARK = 20;

export function textPassage(content: string): PassageLine[] {
  return content.trim() === ''
    ? []
    : content
        .trimEnd()
        .split('\n')
        .map((line) => ({ text: line }));
}

/** Lists each file's name and its hunks, without git's headers. */
export function diffPassage(patch: string, keep: (file: string) => boolean = () => true): PassageLine[] {
  return parsePatch(patch)
    .filter((file) => pathOf(file) !== '' && keep(pathOf(file)))
    .flatMap(fileLines);
}

export function renderPassage(passage: PassageLine[], canvas: Canvas): Required<MarkedLines> {
  const marks: number[] = [];
  const lines: string[] = [];
  const digits = String(passage.reduce((most, { number = 0 }) => Math.max(most, number), 0)).length;
  for (const line of withinLimit(passage)) {
    const content = inert(clip(line.text.replace(/\r$/, ''), LONGEST_LINE));
    const number = line.file === undefined ? '' : `${String(line.number ?? '').padStart(digits)} `;
    // A wrapped line continues at its own indentation.
    const hang = Math.min(/^[-+$]? */.exec(content)![0].length, Math.floor(canvas.width / 3));
    const lead = [line.mark ?? ' ', ' ', faint(number), toned(line.tone ?? 'none', content.slice(0, hang))];
    if (line.mark) marks.push(lines.length);
    lines.push(
      ...renderBlocks([text(toned(line.mark ? 'selected' : (line.tone ?? 'none'), content.slice(hang)), lead)], canvas),
    );
  }
  return { lines, marks };
}

/** Keeps the start of a long passage, and the lines around the first mark beyond that. */
function withinLimit(passage: PassageLine[]): PassageLine[] {
  let size = 0;
  const end = passage.findIndex((line) => (size += Math.min(line.text.length, LONGEST_LINE) + 20) > MOST_CHARACTERS);
  if (end === -1) return passage;
  const mark = passage.findIndex((line, index) => line.mark && index >= end);
  const from = mark === -1 ? passage.length : Math.max(end, mark - LINES_BEFORE_MARK);
  const to = Math.min(passage.length, from + 2 * LINES_BEFORE_MARK);
  const gap = (lines: number): PassageLine[] =>
    lines > 0 ? [{ text: `… ${count(lines, 'more line')}, in the run's trials folder`, tone: 'fair' }] : [];
  return [...passage.slice(0, end), ...gap(from - end), ...passage.slice(from, to), ...gap(passage.length - to)];
}

function pathOf({ oldFileName, newFileName }: StructuredPatch): string {
  return ((newFileName === '/dev/null' ? oldFileName : newFileName) ?? '').replace(/^[ab]\//, '');
}

function fileLines(patch: StructuredPatch): PassageLine[] {
  const file = pathOf(patch);
  const state = patch.isCreate ? ' (new)' : patch.isDelete ? ' (deleted)' : '';
  const hunks = patch.hunks.flatMap(({ lines, newStart }, index): PassageLine[] => {
    let number = newStart;
    const body = lines.map((line): PassageLine => {
      if (line.startsWith('-')) return { text: line, tone: 'bad', file };
      if (line.startsWith('\\')) return { text: line, tone: 'faint', file };
      return { text: line, tone: line.startsWith('+') ? 'good' : undefined, file, number: number++ };
    });
    return index === 0 ? body : [{ text: '…', tone: 'faint', file }, ...body];
  });
  return [{ text: file + state, tone: 'accent' }, ...hunks];
}
