/** The ways in which a file's rules can reach a model other than at the start. */
import { posix } from 'node:path';
import type { InstructionFile } from '../instructions/types.js';
import type { Received } from './received.js';

export const FRONT_MATTER = /^---\n.*?\n---(\n|$)/s;

/** The file, and the links and importers through which an agent may load it. */
export function entrancesTo(path: string, files: readonly InstructionFile[]): InstructionFile[] {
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

/** The folder that a file speaks for: `api` for `api/AGENTS.md` and for `api/.claude/rules/style.md`. */
export function scopeOf(path: string): string {
  return posix.dirname(path.replace(/(^|\/)\.[^/]+\/.*/, '$1file'));
}

/** Without the front matter that keeps a rule file back until a matching path is touched. */
export function unconditional(file: InstructionFile): InstructionFile {
  const isConditional = /^(paths|applyTo|globs):/m.test(FRONT_MATTER.exec(file.text)?.[0] ?? '');
  return isConditional ? { ...file, text: file.text.replace(FRONT_MATTER, ''), base64: undefined } : file;
}

/** The paths that a delivered line names, or a file that such a line names, and so on. */
export function pointedTo(files: readonly InstructionFile[], received: readonly Received[]): Set<string> {
  const reached = new Set<string>();
  const queue = files.map((file) => ({ file, whole: false }));
  for (const { file, whole } of queue) {
    const lines = file.text
      .split('\n')
      // A copy of AGENTS.md often keeps that name as its title.
      .filter((line) => !line.startsWith('#') && (whole || received.some((request) => request.holdsLine(line))));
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

/** From the repo root, whether they were written from there or from the file's own folder. */
function pathsIn(text: string, file: string): Set<string> {
  const words = (text.match(/[\w./-]+/g) ?? []).map((word) => word.replace(/\.$/, ''));
  // A source folder is often named for other reasons than the instruction file in it.
  const paths = words
    .filter((word) => word.includes('.'))
    .map((word) => (/^\.\w+\/\w+$/.test(word) ? `${word}/` : word));
  return new Set(paths.flatMap((path) => [posix.join('.', path), posix.join(posix.dirname(file), path)]));
}
