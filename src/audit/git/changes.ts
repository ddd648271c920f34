import { parsePatch } from 'diff';
import type { FileChange } from '../../evidence/changes.js';
import { newLinesOf } from '../../evidence/new-lines.js';
import { isInstructionPath } from '../../instructions/names.js';
import { SUITE_FOLDER } from '../../suite/folder.js';
import { splitPatch } from '../../text/git-patch.js';

/** These make a diff the same whatever the user's git settings are. Git shows a larger file as binary. */
export const DIFF_SETTINGS = ['-c', 'core.bigFileThreshold=2m', '-c', 'core.quotePath=false'];
export const DIFF_OPTIONS = [
  '--patch',
  '--unified=0',
  '--no-renames',
  '--full-index',
  '--no-ext-diff',
  '--no-textconv',
];

const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|pdf|woff2?|[ot]tf|mp[34]|webm|zip|gz|jar|wasm|lockb|db|sqlite)$/i;

export interface GitChange extends FileChange {
  /** The id of the finished file. */
  blob?: string;
}

/** The files of one diff that git made with the settings and options above. */
export function filesOfPatch(patch: string): GitChange[] {
  const sections = splitPatch(patch);
  const newLines = newLinesOf(sections, { keepsReplaced: true });
  return sections.flatMap((section, index): GitChange | [] => {
    const header = section.split(/^(?:@@|Binary files) /m, 1)[0]!;
    const [{ oldFileName, newFileName, isCreate, isDelete } = {}] = parsePatch(header);
    const path = (isDelete ? oldFileName : newFileName)!.slice('a/'.length);
    if (`/${path}`.includes(`/${SUITE_FOLDER}/`)) return [];
    const isUnseen = section.startsWith('Binary', header.length) && !isDelete && !MEDIA.test(path);
    return {
      path,
      change: isCreate ? 'added' : isDelete ? 'deleted' : 'modified',
      added: newLines[index]!,
      blob: /^index \w+\.\.(\w+)/m.exec(header)?.[1],
      ...(isCreate && isMostlyOld(section, newLines[index]!) && { isMoved: true }),
      ...(isUnseen && { isPartial: true }),
    };
  });
}

/** Git too takes a new file for a moved one if half of it is old. */
function isMostlyOld(section: string, added: FileChange['added']): boolean {
  const length = Number(/^@@ -0,0 \+1,(\d+)/m.exec(section)?.[1] ?? section.includes('\n@@ '));
  return length > 2 * added.reduce((sum, { text }) => sum + text.split('\n').length, 0);
}

/** A rule that bans a word has to spell it, and that is no violation. */
export function withoutQuotedRules<Change extends FileChange>(files: Change[], documents: readonly string[]): Change[] {
  return files.map((file) =>
    isInstructionPath(file.path) || documents.includes(file.path) ? { ...file, added: [] } : file,
  );
}
