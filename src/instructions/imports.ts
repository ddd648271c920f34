import { posix } from 'node:path';
import { UserError } from '../errors.js';
import { fileFromBytes } from './file.js';
import { follow } from './links.js';
import { blocksOf } from './markdown.js';
import { isForeignPath } from './names.js';
import { diskAt } from './tree.js';
import type { InstructionFile } from './types.js';

const MAX_IMPORT_DEPTH = 10;
const IMPORT = /(?<=^|[\s(（：])@((?:\\ |[^\s`,;()（）。，、])+)/g;
const DOCUMENT = /\.(?:md|mdc|mdx|markdown|txt|rst)$|(?:^|\/)[A-Z]+$/;

/**
 * Returns the files, followed by the documents that they import with `@path`. Rules are looked for in all of these. An
 * imported document belongs to no arm, so it stays in place when the instruction files are hidden.
 */
export async function withImports(
  root: string,
  files: readonly InstructionFile[],
  disk = diskAt(root),
): Promise<InstructionFile[]> {
  const queue = files.map((file) => ({ file, depth: 0 }));
  const seen = new Set(files.map(({ path }) => path));
  for (const { file, depth } of queue) {
    for (const { target, line } of importsOf(file)) {
      const at = await follow(disk, posix.join(posix.dirname(file.path), target));
      if (at.where !== 'inside' || at.kind !== 'file' || seen.has(at.path) || isForeignPath(at.path)) continue;
      if (depth === MAX_IMPORT_DEPTH) {
        const problem = `Imports are nested over the limit of ${MAX_IMPORT_DEPTH} levels.`;
        throw new UserError(problem, `Import ${at.path} from a file nearer the top.`, { file: file.path, line });
      }
      seen.add(at.path);
      const imported = { ...fileFromBytes(at.path, await disk.read(at.path)), importedBy: file.path };
      queue.push({ file: imported, depth: depth + 1 });
    }
  }
  return queue.map(({ file }) => file);
}

/** An `@` counts as an import only outside code, and only if it names a document. */
function importsOf(file: InstructionFile): { target: string; line: number }[] {
  if (!/(?<!\w)@/.test(file.text)) return [];
  return blocksOf(file)
    .filter(({ kind }) => kind !== 'fence')
    .flatMap(({ source, line }) =>
      [
        ...source
          .replace(/`[^`]*`/g, '')
          .replaceAll('**', '')
          .matchAll(IMPORT),
      ].map(([, written]) => ({
        target: written!
          .slice(0, 1000)
          .replaceAll('\\ ', ' ')
          .replace(/#.*|[.:!?]{1,3}$/, ''),
        line,
      })),
    )
    .filter(({ target }) => DOCUMENT.test(target) && !/^[/~]/.test(target));
}
