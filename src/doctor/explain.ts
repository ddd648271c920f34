import type { DeliveryFixes } from '../agents/types.js';
import { bodyOf, frontMatterOf } from '../instructions/markdown.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import { piecesOf, type Received } from '../delivery/received.js';
import type { Miss } from './types.js';

/** A shorter line could be in any request by chance. */
const FEWEST_DISTINCTIVE_LETTERS = 12;

interface MissContext {
  file: InstructionFile;
  files: readonly InstructionFile[];
  /** A request that holds some of the file. */
  loadedIn: Received | undefined;
  received: Received[];
  /** Probes with no other instruction file in the workspace. */
  probeAlone(): Promise<Received>;
  fixes?: DeliveryFixes;
}

export async function explainMiss(rule: RuleLocation, context: MissContext): Promise<Miss> {
  const { file, files, loadedIn, received, fixes } = context;
  const { path } = file;
  const hiddenIn = enclosingMarkup(rule, file);
  const stripped: Miss = {
    cause: 'stripped',
    reason: `stripped: the agent drops ${hiddenIn ?? 'this part'} from ${path}`,
    fix: `Move the rule ${hiddenIn ? 'out of it, ' : ''}into plain text.`,
  };
  if (isUtf16(file)) return { cause: 'garbled', reason: `garbled: ${path} is in UTF-16`, fix: 'Save it as UTF-8.' };
  const cut = (where: string): Miss => ({
    cause: 'cut',
    reason: `cut: the agent's size limit for instructions is reached ${where}`,
    fix: fixes?.cut?.(path) ?? 'Shorten the file, or move parts of it to files that it points to.',
  });
  if (loadedIn) {
    const lastLine = lastLineIn(loadedIn, file);
    const isCut = lastLine < rule.endLine && lastLine < lastDistinctiveLine(file);
    if (!isCut) return stripped;
    const kib = Math.round(Buffer.byteLength(file.text.split('\n', lastLine).join('\n')) / 1024);
    return cut(`after line ${lastLine} of ${path}, at ${kib} KiB`);
  }
  const alone = await context.probeAlone();
  if (wasLoaded(file, [], alone) || alone.holdsLine(file.text.split('\n')[rule.line - 1] ?? rule.text)) {
    const loaded = files.filter((other) => received.some((request) => wasLoaded(other, files, request)));
    const filled = loaded.find((other) =>
      received.every((request) => lastLineIn(request, other) < lastDistinctiveLine(other)),
    );
    if (filled) return cut(`in ${filled.path}, before ${path}`);
    const rivals = loaded.map((other) => other.path).join(', ') || 'another instruction file';
    return {
      cause: 'shadowed',
      reason: `shadowed: the agent loads ${rivals} instead of ${path}`,
      fix: fixes?.shadowed?.(path) ?? `Keep the rules in one of these files, or have ${rivals} point to ${path}.`,
    };
  }
  // If the whole file is a comment, an agent may load it and still send none of it.
  if (hiddenIn && distinctiveLines(file).length === 0) return stripped;
  return {
    cause: 'unread',
    reason: `never read: the agent is not set to load ${path}`,
    fix: fixes?.unread?.(path) ?? `Move the rules to AGENTS.md, or have it point to ${path}.`,
  };
}

/** Tells whether a request holds a line that only this file has. */
export function wasLoaded(file: InstructionFile, files: readonly InstructionFile[], received: Received): boolean {
  return distinctiveLines(file).some(
    ({ text }) => received.holdsLine(text) && !files.some((other) => other !== file && other.text.includes(text)),
  );
}

const distinctiveLinesByFile = new WeakMap<InstructionFile, { text: string; line: number }[]>();

/**
 * Returns the lines that are long enough to recognise. Comments and front matter are left out, since agents may drop
 * them.
 */
function distinctiveLines(file: InstructionFile): { text: string; line: number }[] {
  const blanked = (text: string): string => text.replace(/[^\n]/g, '');
  const lines =
    distinctiveLinesByFile.get(file) ??
    bodyOf(file)
      .replace(/<!--.*?(-->|$)/gs, blanked)
      .split('\n')
      .map((text, index) => ({ text: text.trim(), line: index + 1 }))
      .filter(({ text }) => !text.includes('@') && piecesOf(text).join('').length >= FEWEST_DISTINCTIVE_LETTERS);
  distinctiveLinesByFile.set(file, lines);
  return lines;
}

function lastDistinctiveLine(file: InstructionFile): number {
  return distinctiveLines(file).at(-1)?.line ?? 0;
}

/**
 * Returns the last line before the first one that is missing. A later line may be found only because it repeats an
 * earlier one.
 */
function lastLineIn(received: Received, file: InstructionFile): number {
  const lines = distinctiveLines(file);
  const gap = lines.findIndex(({ text }) => !received.holdsLine(text) && !received.holds(text));
  return gap === -1 ? lastDistinctiveLine(file) : (lines[gap - 1]?.line ?? 0);
}

function enclosingMarkup({ line, endLine }: RuleLocation, file: InstructionFile): string | undefined {
  const matter = frontMatterOf(file);
  if (matter && line <= matter.split('\n').length) return 'the front matter';
  const lines = file.text.split('\n', endLine);
  const before = lines.slice(0, line - 1).join('\n');
  const isInComment = before.lastIndexOf('<!--') > before.lastIndexOf('-->') || lines[line - 1]?.includes('<!--');
  return isInComment ? 'HTML comments' : undefined;
}

function isUtf16({ base64 = '' }: InstructionFile): boolean {
  return Buffer.from(base64.slice(0, 400), 'base64').includes(0);
}
