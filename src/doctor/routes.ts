/** The ways in which a file's rules can reach a model other than at the start. */
import { posix } from 'node:path';
import type { InstructionFile } from '../instructions/types.js';
import type { Received } from '../delivery/received.js';

/** Returns the file, and the links and importing files through which an agent may load it. */
export function filesLeadingTo(path: string, files: readonly InstructionFile[]): InstructionFile[] {
  const paths = new Set([path]);
  for (const known of paths) {
    for (const file of files) {
      const target = file.link && posix.join(posix.dirname(file.path), file.link);
      if (target && `${known}/`.startsWith(`${target}/`)) paths.add(file.path);
      if (file.path === known && file.importedBy) paths.add(file.importedBy);
    }
  }
  return files.filter((file) => paths.has(file.path));
}

/** Returns the files that a delivered line of the `sources` mentions, the files that those mention, and so on. */
export function pointedTo(
  files: readonly InstructionFile[],
  received: readonly Received[],
  sources = files,
): Set<string> {
  const reached = new Set<string>();
  const queue = sources.map((file) => ({ file, whole: false }));
  for (const { file, whole } of queue) {
    const lines = file.text
      .split('\n')
      // Headings are skipped, because a copy of AGENTS.md often keeps that name as its title.
      .filter((line) => !line.startsWith('#') && /\p{L}/u.test(line))
      .filter((line) => whole || received.some((request) => request.holdsLine(line)));
    const named = pathsIn(lines.join('\n'), file.path);
    for (const other of files) {
      const isNamed = named.has(other.path) || named.has(`${posix.dirname(other.path)}/`);
      if (
        other === file ||
        reached.has(other.path) ||
        !(isNamed || (other.importedBy === file.path && lines.length > 0))
      )
        continue;
      reached.add(other.path);
      queue.push({ file: other, whole: true });
    }
  }
  return reached;
}

/**
 * Returns the paths in a text, relative to the repo root. Each is read both from the root and from the file's own
 * folder.
 */
function pathsIn(text: string, file: string): Set<string> {
  const words = (text.match(/[\w./-]+/g) ?? []).map((word) => word.replace(/\.$/, ''));
  // A word without a dot is skipped: a source folder is often mentioned for other reasons than its instruction file.
  const paths = words
    .filter((word) => word.includes('.'))
    .map((word) => (/^\.\w+\/\w+$/.test(word) ? `${word}/` : word));
  return new Set(paths.flatMap((path) => [posix.join('.', path), posix.join(posix.dirname(file), path)]));
}
