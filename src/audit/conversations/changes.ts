import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileChange } from '../../evidence/changes.js';
import type { Evidence } from '../../evidence/evidence.js';
import { newLinesOf } from '../../evidence/new-lines.js';
import { hunksOf, type Piece, type RebuiltFile } from './rebuilt-file.js';
import type { Replay } from './replay.js';

type Run = FileChange['added'][number];

/** Lists what the replayed conversation left in each file. */
export function changesOf(
  { files: touched, disturbedAt, mayBeDeleted }: Replay,
  root: string,
): Pick<Evidence, 'files' | 'patch' | 'restored' | 'mayBeDeleted'> {
  const files = [...touched].filter(([, file]) => !file.isAsItWas);
  const restored = [...touched].flatMap(([path, { isAsItWas, changedAt }]) =>
    isAsItWas && changedAt !== undefined ? { path, changedAt } : [],
  );
  const pieces = files.flatMap(([path, file]) => file.pieces.map((piece) => ({ path, piece, hunks: hunksOf(piece) })));
  const newLines = newLinesOf(pieces.map(({ hunks }) => hunks));
  const runsByPiece = new Map(pieces.map(({ piece }, index) => [piece, newLines[index]!]));

  const changes = files.map(([path, file]): FileChange => {
    const disturbed = disturbedAt.get(file) ?? -Infinity;
    let today: string | undefined;
    // A formatter or a script may have taken a line out again. It did not, if the file still has the line today.
    const mayBeGone = (line: string): boolean =>
      (file.written.get(line)?.startedAt ?? 0) <= disturbed && !(today ??= textOf(join(root, path))).includes(line);
    return {
      path,
      change: file.change ?? 'modified',
      added: file.pieces.flatMap((piece) =>
        runsByPiece.get(piece)!.flatMap((run) => split(run, piece, file, mayBeGone)),
      ),
      content: file.pieces.find(({ isWhole }) => isWhole)?.now,
      moment: file.moment,
      changedAt: disturbed > (file.changedAt ?? 0) ? undefined : file.changedAt,
      mayBeUndoneAt: file.mayBeUndoneAt,
      ...(file.isMoved && { isMoved: true }),
      ...(file.isPartial && { isPartial: true }),
    };
  });
  const patch = pieces.map(({ path, hunks }) => `diff --git a/${path} b/${path}\n${hunks}`).join('');
  return { files: changes, patch, restored, mayBeDeleted: [...mayBeDeleted].filter((path) => !touched.has(path)) };
}

/** Splits a run of new lines wherever the time at which they were written changes, or how sure they are. */
function split(run: Run, piece: Piece, file: RebuiltFile, mayBeGone: (line: string) => boolean): Run[] {
  const runs: Run[] = [];
  let open: Run | undefined;
  for (const [offset, text] of run.text.split('\n').entries()) {
    const line = text.trim();
    // A line that no edit wrote came from the user or from a tool, between two edits.
    if (!file.written.has(line) && line !== '') open = undefined;
    else if (file.removed.has(line)) open = undefined;
    else {
      const moment = file.written.get(line);
      const isDoubtful = piece.mayBeOld || mayBeGone(line) || undefined;
      const isFiller = !/\w/.test(line);
      if (open && (isFiller || (open.moment === moment && open.isDoubtful === isDoubtful))) open.text += `\n${text}`;
      else
        runs.push(
          (open = {
            line: run.line + offset,
            text,
            moment,
            isDoubtful,
            replaced: run.replaced,
            fragment: piece.isWhole ? undefined : piece.now,
          }),
        );
    }
  }
  return runs;
}

function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
