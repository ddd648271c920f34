import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import type { FileChange } from '../../evidence/changes.js';
import type { Script } from '../container.js';
import type { Inspector, Scope } from './inspector.js';
import { newLinesOf, withoutRepeats } from '../../evidence/new-lines.js';
import { unstageLargest } from './oversize.js';
import { splitDiff, toFileChanges } from './patch.js';

/** A larger file is listed, but is not in the patch. */
export const LARGEST_PATCHED = 16 * 2 ** 20;
/** If a file is larger than this, evidence keeps only its new lines. */
export const LARGEST_CONTENT = 2 * 2 ** 20;
const LARGEST_DIFF = 32 * 2 ** 20;

const LINK_MODE = '120000';
const DIFF = 'diff-index --cached --raw -z --patch --binary --find-renames "$BASE" -- "$@" >"$CONTROL/diff"';

export interface DiffRequest {
  /** This is the id of a tree or a commit. */
  base: string;
  huge: string[];
  scope: Scope;
  /**
   * This script fills the harness's index. It runs together with the diff, because starting a sandbox is most of the
   * cost.
   */
  fill: Script;
}

export interface Diff {
  patch: string;
  /** These files are in the patch, and have their new lines. */
  patched: FileChange[];
  leftOut: FileChange[];
}

/** Compares the harness's index with a tree. */
export async function readDiff(inspector: Inspector, { base, huge, scope, fill }: DiffRequest): Promise<Diff> {
  const args = huge.map((path) => `:(exclude,literal)${path}`);
  const env = { BASE: base };
  await inspector.output({ source: `${fill.source} && own ${DIFF}`, args, env: { ...fill.env, ...env } }, scope);

  const diffFile = inspector.controlFile('diff');
  const fits = statSync(diffFile).size <= LARGEST_DIFF;
  const smaller = fits ? { scope, leftOut: [] } : await unstageLargest(inspector, base, scope);
  const diffAgain = async (settings = ''): Promise<Buffer> => {
    await inspector.output({ source: `own ${settings} ${DIFF}`, args, env }, smaller.scope);
    return readFileSync(diffFile);
  };
  const { changes, sections } = splitDiff(fits ? readFileSync(diffFile) : await diffAgain());
  const leftOut = [...smaller.leftOut];
  if (huge.length > 0) {
    const source = 'own --literal-pathspecs diff-index --cached --raw -z "$BASE" -- "$@"';
    const listing = await inspector.output({ source, args: huge, env }, smaller.scope);
    leftOut.push(...splitDiff(listing).changes.flatMap(toFileChanges));
  }
  // A patch is stored as text, so a file in another encoding goes into it as binary.
  const asBinary = sections.every(isUtf8) ? [] : splitDiff(await diffAgain('-c diff.default.binary=true')).sections;
  const patch = sections.map((section, at) => (isUtf8(section) ? section : asBinary[at]!).toString()).join('');

  const newLines = newLinesOf(sections.map(String));
  const patched = changes.flatMap((change, at) =>
    toFileChanges(change).map((file) =>
      file.change === 'deleted' || change.newMode === LINK_MODE
        ? file
        : { ...file, added: withoutRepeats(newLines[at]!) },
    ),
  );
  return { patch, patched, leftOut };
}

/** Evidence holds the text of a file, and nothing of a binary one. */
export function contentOf(bytes: Buffer): Pick<FileChange, 'content'> {
  return bytes.includes(0) ? {} : { content: bytes.toString() };
}
