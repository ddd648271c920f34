import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { formatPatch, structuredPatch } from 'diff';
import { encodeBinaryHunk } from '../text/git-patch.js';
import { bytesOf } from './file.js';
import type { InstructionFile } from './types.js';

/** Returns a patch for `git apply` at the repo root. It is empty if nothing differs. */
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
  const isText = isUtf8(from) && isUtf8(to);
  const names = [old ? `a/${path}` : '/dev/null', now ? `b/${path}` : '/dev/null'] as const;
  const patch = formatPatch({
    ...structuredPatch(...names, isText ? from.toString() : '', isText ? to.toString() : '', '', '', { context: 3 }),
    isGit: true,
    ...(!old && { isCreate: true, newMode: modeOf(now!) }),
    ...(!now && { isDelete: true, oldMode: modeOf(old!) }),
  });
  // Git applies a binary hunk only if the patch names both objects, and the `diff` package writes neither.
  return isText ? patch : `${patch}index ${objectId(old)}..${objectId(now)}\n${encodeBinaryHunk(to)}`;
}

function contentOf(file: InstructionFile | undefined): Buffer {
  return file && file.link === undefined ? bytesOf(file) : Buffer.from(file?.link ?? '');
}

function modeOf({ link, executable }: InstructionFile): string {
  return link !== undefined ? '120000' : executable ? '100755' : '100644';
}

function objectId(file: InstructionFile | undefined): string {
  const bytes = contentOf(file);
  return file ? createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex') : '0'.repeat(40);
}
