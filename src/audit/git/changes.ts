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
  const newLines = newLinesOf(sections);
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
      ...(isCreate && section.startsWith('@@', header.length) && newLines[index]!.length === 0 && { isMoved: true }),
      ...(isUnseen && { isPartial: true }),
    };
  });
}

/** A rule that bans a word has to spell it, and that is no violation. */
export function withoutQuotedRules<Change extends FileChange>(files: Change[], documents: readonly string[]): Change[] {
  return files.map((file) =>
    isInstructionPath(file.path) || documents.includes(file.path) ? { ...file, added: [] } : file,
  );
}
