import { structuredPatch } from 'diff';
import type { FileEdit, Replacement } from '../../conversations/edits.js';
import type { FileChange } from '../../evidence/changes.js';
import type { Moment } from '../../evidence/moment.js';

/** A piece is a part of a file, as it was when the conversation began, and as it is now. */
export interface Piece {
  old: string;
  now: string;
  isWhole?: boolean;
  /** The file was overwritten, and what it held is unknown. */
  mayBeOld?: boolean;
}

/** Comparing texts with more differences is slow, so the old one then counts as replaced whole. */
const MOST_DIFFERENCES = 400;

/**
 * This holds what a conversation's edits tell of one file. Most edits show only the lines around them, so it is kept in
 * pieces.
 */
export class RebuiltFile {
  change?: FileChange['change'];
  pieces: Piece[] = [];
  /** Some change to it cannot be rebuilt. */
  isPartial = false;
  /** It was in the repo before, at another path. */
  isMoved = false;
  /** These give the action that last changed it, and when that ended. */
  moment?: Moment;
  changedAt?: number;
  mayBeUndoneAt?: number;
  /** This maps a line's trimmed text to the moment at which it was written. */
  readonly written = new Map<string, Moment | undefined>();
  /** An edit removed these trimmed lines from a piece that could not be found. */
  readonly removed = new Set<string>();

  /** This is true if its edits cancel out. */
  get isAsItWas(): boolean {
    const isKnown = this.change === 'modified' && !this.isPartial && !this.isMoved && this.pieces.length > 0;
    return isKnown && this.pieces.every(({ old, now, mayBeOld }) => old === now && !mayBeOld);
  }

  /** `existed` is the best guess, for an edit that does not say. */
  apply(edit: FileEdit, existed: boolean): void {
    this.change =
      this.change === 'deleted' ? 'modified' : (this.change ?? edit.change ?? (existed ? 'modified' : 'added'));
    if (edit.original !== undefined) this.anchor(edit.original.replaceAll('\r\n', '\n'));
    if (edit.content !== undefined) this.overwrite(edit.content);
    else if (edit.replacements) for (const replacement of edit.replacements) this.replace(replacement);
    else this.isPartial = true;
  }

  /** Joins the pieces into one, now that the whole file is known. */
  private anchor(content: string): void {
    const whole = this.pieces.find(({ isWhole }) => isWhole);
    const old = this.pieces.reduceRight(withoutPiece, content);
    this.pieces = [{ ...whole, old: whole?.old ?? old, now: content, isWhole: true }];
    this.removed.clear();
  }

  private overwrite(content: string): void {
    const whole = this.pieces.find(({ isWhole }) => isWhole);
    this.note(whole?.now ?? '', content);
    this.pieces = [{ old: '', mayBeOld: this.change !== 'added', ...whole, now: content, isWhole: true }];
    if (whole) this.pieces[0]!.mayBeOld = whole.mayBeOld;
    this.removed.clear();
  }

  private replace({ before, after, isEverywhere }: Replacement): void {
    const holders = before === '' ? [] : this.pieces.filter(({ now }) => now.includes(before));
    for (const piece of isEverywhere ? holders : holders.slice(-1)) {
      const { now } = piece;
      piece.now = isEverywhere ? now.replaceAll(before, () => after) : now.replace(before, () => after);
      if (isEverywhere) this.note(now, piece.now);
      else {
        const at = now.indexOf(before);
        const [head, tail] = [
          now.slice(now.lastIndexOf('\n', at) + 1, at),
          now.slice(at + before.length).split('\n', 1)[0],
        ];
        this.note(head + before + tail, head + after + tail);
      }
    }
    if (holders.length > 0) return;
    const kept = new Set(linesOf(after));
    for (const line of linesOf(before)) if (!kept.has(line) && this.written.has(line)) this.removed.add(line);
    this.note(before, after);
    this.pieces.push({ old: before, now: after });
  }

  private note(before: string, after: string): void {
    const known = new Set(linesOf(before));
    for (const line of linesOf(after)) {
      if (known.has(line)) continue;
      this.written.set(line, this.moment);
      this.removed.delete(line);
    }
  }
}

/** Takes a piece's change out of a text again. If a later change reached into the piece, that goes line by line. */
function withoutPiece(text: string, { old, now }: Piece): string {
  if (now && text.includes(now)) return text.replace(now, () => old);
  const [lines, known] = [text.split('\n'), new Set(linesOf(old))];
  for (const added of linesOf(now).filter((line) => /\w/.test(line) && !known.has(line))) {
    const at = lines.findIndex((line) => line.trim() === added);
    if (at >= 0) lines.splice(at, 1);
  }
  return lines.join('\n');
}

/** Returns the hunks of a unified diff without context. */
export function hunksOf({ old, now }: Piece): string {
  const [from, to] = [old, now].map((text) => (text === '' || text.endsWith('\n') ? text : `${text}\n`)) as [
    string,
    string,
  ];
  const signed = (text: string, sign: string): string[] =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => sign + line);
  const patch = from && structuredPatch('', '', from, to, '', '', { context: 0, maxEditLength: MOST_DIFFERENCES });
  const hunks = patch ? patch.hunks : [{ newStart: 1, lines: [...signed(from, '-'), ...signed(to, '+')] }];
  return hunks.map(({ newStart, lines }) => `@@ +${newStart} @@\n${lines.join('\n')}\n`).join('');
}

function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}
