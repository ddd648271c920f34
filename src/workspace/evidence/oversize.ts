import { readFileSync } from 'node:fs';
import type { FileChange } from '../../evidence/changes.js';
import type { Inspector, Scope } from './inspector.js';
import { type RawChange, splitDiff, toFileChanges } from './patch.js';

/** A diff that has proved too large keeps this much content. The signs before short lines can double its size. */
const KEPT_BYTES = 8 * 2 ** 20;
const HEADER_BYTES = 200;

const LIST = `own diff-index --cached --raw -z --find-renames "$1" >"$CONTROL/listing" &&
cp "$INDEX" "$CONTROL/smaller-index"`;

/** Makes a copy of the harness's index without the largest changes, so that the diff of the rest is small. */
export async function unstageLargest(
  inspector: Inspector,
  base: string,
  whole: Scope,
): Promise<{ scope: Scope; leftOut: FileChange[] }> {
  await inspector.output({ source: LIST, args: [base] }, whole);
  const scope = { ...whole, index: 'smaller-index' };
  const { changes } = splitDiff(readFileSync(inspector.controlFile('listing')));
  const blobs = changes.flatMap(({ oldBlob, newBlob }) => [oldBlob, newBlob]);
  const sizes = await sizesOf(inspector, blobs, scope);
  let total = 0;
  const largest = changes
    // A diff may have to hold all of a file before and after, unless only its name or mode changed.
    .map((change, at) => ({
      change,
      size: change.oldBlob === change.newBlob ? 0 : sizes[2 * at]! + sizes[2 * at + 1]!,
    }))
    .sort((one, other) => one.size - other.size)
    .filter(({ size }) => (total += size + HEADER_BYTES) > KEPT_BYTES)
    .map(({ change }) => change);
  const stdin = largest.map(restoringEntries).join('');
  await inspector.output({ source: 'own update-index -z --replace --index-info', stdin }, scope);
  return { scope, leftOut: largest.flatMap(toFileChanges) };
}

/** The id that git gives to a missing file has size 0. */
export async function sizesOf(inspector: Inspector, blobs: string[], scope: Scope): Promise<number[]> {
  const stdin = blobs.map((id) => `${id}\n`).join('');
  const output = await inspector.output({ source: "own cat-file --batch-check='%(objectsize)'", stdin }, scope);
  return output
    .toString()
    .split('\n')
    .map((line) => Number(line) || 0);
}

/** Mode 0, which is also the old mode of a new file, removes an entry. */
function restoringEntries({ path, from, oldMode, oldBlob }: RawChange): string {
  return `0 ${oldBlob}\t${path}\0${oldMode} ${oldBlob}\t${from ?? path}\0`;
}
