import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { structuredPatch } from 'diff';
import { bytesOf } from './file.js';
import type { InstructionFile } from './types.js';

/** A patch that `git apply` takes at the repo root. Empty where nothing differs. */
export function patchBetween(before: readonly InstructionFile[], after: readonly InstructionFile[]): string {
  const [olds, news] = [before, after].map((files) => new Map(files.map((file) => [file.path, file])));
  return [...new Set([...olds!.keys(), ...news!.keys()])]
    .map((path) => {
      const [old, now] = [olds!.get(path), news!.get(path)];
      const changesKind = old && now && modeOf(old) !== modeOf(now);
      return changesKind
        ? filePatch(path, old, undefined) + filePatch(path, undefined, now)
        : filePatch(path, old, now);
    })
    .join('');
}

function filePatch(path: string, old: InstructionFile | undefined, now: InstructionFile | undefined): string {
  const [from, to] = [contentOf(old), contentOf(now)];
  if (old && now && from.equals(to)) return '';
  const [a, b] = [quoted(`a/${path}`), quoted(`b/${path}`)];
  const lines = [`diff --git ${a} ${b}`];
  if (!old) lines.push(`new file mode ${modeOf(now!)}`);
  if (!now) lines.push(`deleted file mode ${modeOf(old!)}`);
  if (!isUtf8(from) || !isUtf8(to)) {
    lines.push(
      `index ${objectId(old)}..${objectId(now)}`,
      'GIT binary patch',
      `literal ${to.length}`,
      ...base85Lines(deflateSync(to)),
      '',
    );
    return `${lines.join('\n')}\n`;
  }
  const { hunks } = structuredPatch(a, b, from.toString(), to.toString(), '', '', { context: 3 });
  if (hunks.length > 0) lines.push(`--- ${old ? a : '/dev/null'}`, `+++ ${now ? b : '/dev/null'}`);
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  const body = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return `${[...lines, ...body].join('\n')}\n`;
}

function contentOf(file: InstructionFile | undefined): Buffer {
  return file && file.link === undefined ? bytesOf(file) : Buffer.from(file?.link ?? '');
}

function modeOf({ link }: InstructionFile): string {
  return link === undefined ? '100644' : '120000';
}

function quoted(path: string): string {
  return /[\s"\\]/.test(path) ? JSON.stringify(path) : path;
}

function objectId(file: InstructionFile | undefined): string {
  const bytes = contentOf(file);
  return file ? createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex') : '0'.repeat(40);
}

const BASE85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';

/** Git's form for bytes that are not UTF-8: up to 52 of them a line, after a letter that gives their number. */
function base85Lines(bytes: Buffer): string[] {
  const lines: string[] = [];
  for (let start = 0; start < bytes.length; start += 52) {
    const piece = bytes.subarray(start, start + 52);
    const padded = Buffer.concat([piece], Math.ceil(piece.length / 4) * 4);
    let line = BASE85[9 + piece.length]!;
    for (let at = 0; at < padded.length; at += 4) {
      for (let power = 4; power >= 0; power--) line += BASE85[Math.floor(padded.readUInt32BE(at) / 85 ** power) % 85];
    }
    lines.push(line);
  }
  return lines;
}
