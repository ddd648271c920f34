import { parsePatch } from 'diff';
import type { FileChange } from '../../evidence/changes.js';
import { newLinesOf } from '../../evidence/new-lines.js';
import { isInstructionPath } from '../../instructions/names.js';
import { SUITE_FOLDER } from '../../suite/folder.js';
import { splitPatch } from '../../text/git-patch.js';

/** These make a diff the same whatever the user's git settings are. Git shows a larger file as binary. */
export const DIFF_SETTINGS = ['bigFileThreshold=2m', 'quotePath=false', 'attributesFile=/dev/null'].flatMap(
  (setting) => ['-c', `core.${setting}`],
);
export const DIFF_OPTIONS = [
  '--patch',
  '--unified=0',
  '--no-renames',
  '--full-index',
  '--no-ext-diff',
  '--no-textconv',
];

const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|pdf|woff2?|[ot]tf|mp[34]|webm|zip|gz|jar|wasm|lockb|db|sqlite)$/i;

const SUBMODULE = /^(\w+ file mode|index \S+) 160000$/m;

export interface GitChange extends FileChange {
  /** This is git's id of the finished file. */
  blob?: string;
}

/** Lists the files of one diff that git made with the settings and options above. */
export function filesOfPatch(patch: string): GitChange[] {
  const sections = splitPatch(patch);
  const newLines = newLinesOf(sections);
  const deletedBlobs = new Set(
    sections.flatMap((section) => /^deleted file mode \d+\nindex (\w+)/m.exec(section)?.[1] ?? []),
  );
  return sections.flatMap((section, index): GitChange | [] => {
    const header = section.split(/(?<=\n)(?:@@|Binary files) /, 1)[0]!;
    // The parser trims the names in the "---" and "+++" lines, but not those in the first line.
    const [{ oldFileName, isCreate, isDelete } = {}] = parsePatch(header.split('\n--- ', 1)[0]!);
    const path = oldFileName!.slice('a/'.length);
    if (`/${path}`.includes(`/${SUITE_FOLDER}/`)) return [];
    const blob = /^index \w+\.\.(\w+)/m.exec(header)?.[1];
    const added = SUBMODULE.test(header) ? [] : newLines[index]!;
    const hunks = section.slice(header.length);
    const isCopy = hunks !== '' && deletedBlobs.has(blob!);
    const isMoved = isCreate && (isCopy || isMostlyOld(section, newLines[index]!));
    const isUnread = hunks.startsWith('Binary') && !isDelete && !isMoved && !MEDIA.test(path);
    return {
      path,
      change: isCreate ? 'added' : isDelete ? 'deleted' : 'modified',
      added,
      blob,
      ...(isMoved && { isMoved }),
      ...(isUnread && { isUnread }),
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
