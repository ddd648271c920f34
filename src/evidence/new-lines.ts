import type { FileChange } from './changes.js';

/**
 * Lines with fewer letters and digits than this, such as `return null;`, are often alike by chance. Git's
 * `--color-moved` has the same limit.
 */
const LEAST_MOVED = 20;

interface Line {
  /** Lines are numbered as in the finished file. */
  number: number;
  text: string;
}

interface Replacement {
  removed: string[];
  added: Line[];
}

/**
 * Finds the runs of new lines in each file's section of a diff. A line is not new if it was only reindented, or moved
 * within a file or between files. Each removed line accounts for at most one added line, so a copy is new.
 */
export function newLinesOf(sections: readonly string[]): FileChange['added'][] {
  const files = sections.map(replacementsIn);
  const old = new Set<Line>();
  const left = new Map(files.flat().map((replacement) => [replacement, markReindented(replacement, old)]));
  const removals = [...left.values()];
  const spare = countsOf(removals.flat());
  const wholeRemovals = new Set(removals.map((lines) => lines.join('\n')));
  for (const { added } of files.flat()) markMoved(added, old, spare, wholeRemovals);
  const newRunsOf = (replacement: Replacement): FileChange['added'] => {
    const replaced = left.get(replacement)!.join('\n');
    return runsOf(replacement.added, old).map((run) => ({ ...run, replaced }));
  };
  return files.map((replacements) => replacements.flatMap(newRunsOf));
}

/** All runs of a hunk replaced the same lines, so a stored trial has those only once. */
export function withoutRepeats(runs: FileChange['added']): FileChange['added'] {
  return runs.map(({ replaced, ...run }, index) =>
    replaced === runs[index - 1]?.replaced ? run : { ...run, replaced },
  );
}

export function withRepeats(runs: FileChange['added']): FileChange['added'] {
  let replaced: string | undefined;
  return runs.map((run) => ({ ...run, replaced: (replaced = run.replaced ?? replaced) }));
}

function replacementsIn(section: string): Replacement[] {
  const replacements: Replacement[] = [];
  let number: number | undefined;
  let open: Replacement | undefined;
  for (const line of section.split('\n')) {
    if (line.startsWith('@@ ')) number = Number(/\+(\d+)/.exec(line)![1]);
    else if (line.startsWith('diff ')) number = undefined;
    if (number === undefined || line.startsWith('\\')) continue;
    if (!/^[-+]/.test(line)) {
      open = undefined;
      if (line.startsWith(' ')) number++;
      continue;
    }
    if (!open) replacements.push((open = { removed: [], added: [] }));
    const text = line.slice(1).replace(/\r$/, '');
    if (line.startsWith('+')) open.added.push({ number: number++, text });
    else if (text.trim() !== '') open.removed.push(text.trimStart());
  }
  return replacements;
}

/** Marks the added lines that only replace themselves with another indent. Returns the other removed lines. */
function markReindented({ removed, added }: Replacement, old: Set<Line>): string[] {
  const counts = countsOf(removed);
  for (const line of added) if (take(counts, line.text)) old.add(line);
  return removed.filter((text) => take(counts, text));
}

/** A block counts as moved if it is too long to match by chance, or if it is all that was removed at some place. */
function markMoved(added: Line[], old: Set<Line>, spare: Map<string, number>, wholeRemovals: Set<string>): void {
  let block: Line[] = [];
  const endBlock = (): void => {
    const texts = block.map(({ text }) => text.trimStart());
    const letters = texts.join('').replace(/[^\p{L}\p{N}]/gu, '').length;
    const isMoved = letters >= LEAST_MOVED || (letters > 0 && wholeRemovals.has(texts.join('\n')));
    if (isMoved) for (const line of block) old.add(line);
    else for (const text of texts) spare.set(text, spare.get(text)! + 1);
    block = [];
  };
  for (const line of added) {
    if (old.has(line) || line.text.trim() === '') continue;
    if (take(spare, line.text)) block.push(line);
    else if (block.length > 0) endBlock();
  }
  endBlock();
}

/** Blank lines next to old lines were moved along with them, so they are not new either. */
function runsOf(added: Line[], old: Set<Line>): FileChange['added'] {
  const runs: FileChange['added'] = [];
  let run: FileChange['added'][number] | undefined;
  for (const line of added) {
    if (old.has(line)) run = undefined;
    else if (run) run.text += `\n${line.text}`;
    else runs.push((run = { line: line.number, text: line.text }));
  }
  return added.some((line) => old.has(line)) ? runs.filter(({ text }) => text.trim() !== '') : runs;
}

function countsOf(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

function take(counts: Map<string, number>, line: string): boolean {
  const text = line.trimStart();
  const count = counts.get(text) ?? 0;
  if (count > 0) counts.set(text, count - 1);
  return count > 0;
}
