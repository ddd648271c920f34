/** This is what one call of an edit tool did to one file, as far as the conversation tells. */
export interface FileEdit {
  /** This is missing if a whole file was written, and nothing says whether it existed before. */
  change?: 'added' | 'modified' | 'deleted';
  /** This is the new text, if the file was written whole. */
  content?: string;
  /** Both this and `content` are missing if the change cannot be rebuilt. */
  replacements?: Replacement[];
  /** This is what the file held just before, if the CLI stores that. */
  original?: string;
  movedFrom?: string;
}

export interface Replacement {
  before: string;
  after: string;
  isEverywhere?: boolean;
}

export interface PatchedFile {
  path: string;
  edit: FileEdit;
}

/** Reads the arguments of any of the five CLIs' tools that write a file or replace text in it. */
export function editOf(input: Record<string, unknown>): FileEdit {
  const content = input.content ?? input.file_text;
  if (typeof content === 'string') return { content };
  const replacements = (Array.isArray(input.edits) ? input.edits : [input]).map(replacementOf);
  if (!replacements.every((replacement) => replacement !== undefined)) return { change: 'modified' };
  // These tools create a file by replacing an empty text.
  if (replacements.length === 1 && replacements[0]!.before === '')
    return { change: 'added', content: replacements[0]!.after };
  return { change: 'modified', replacements };
}

function replacementOf(input: Record<string, unknown> | null): Replacement | undefined {
  const before = input?.old_string ?? input?.oldString ?? input?.old_str;
  const after = input?.new_string ?? input?.newString ?? input?.new_str;
  if (typeof before !== 'string' || typeof after !== 'string') return undefined;
  return { before, after, isEverywhere: !!(input!.replace_all ?? input!.replaceAll ?? input!.allow_multiple) };
}

/** Reads the files of a patch in the `apply_patch` format, which Codex introduced. */
export function patchedFilesOf(patch: string): PatchedFile[] {
  return patch.split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m).flatMap((section): PatchedFile | [] => {
    const [header, verb, path, movedTo] = /^\*\*\* (\w+) File: (.+)(?:\n\*\*\* Move to: (.+))?/.exec(section) ?? [];
    if (header === undefined || path === undefined) return [];
    const replacements = replacementsIn(section.slice(header.length));
    if (verb === 'Add') return { path: path.trim(), edit: { change: 'added', content: replacements[0]?.after ?? '' } };
    if (verb === 'Delete') return { path: path.trim(), edit: { change: 'deleted' } };
    const edit: FileEdit = { change: 'modified', replacements, movedFrom: movedTo && path.trim() };
    return { path: (movedTo ?? path).trim(), edit };
  });
}

/** Returns one replacement for each hunk, with the context lines in both its old and its new text. */
export function replacementsIn(hunks: string): Replacement[] {
  return hunks.split(/^@@.*/m).flatMap((hunk) => {
    const lines = hunk.replace(/^\r?\n|\r?\n$/g, '').split('\n');
    const side = (sign: string): string =>
      lines
        .flatMap((line) => (line === '' || line[0] === ' ' || line[0] === sign ? `${line.slice(1)}\n` : []))
        .join('');
    const [before, after] = [side('-'), side('+')];
    return before === after ? [] : { before, after };
  });
}
