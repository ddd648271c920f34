import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileChange } from '../../evidence/changes.js';
import { type Inspector, outputOf } from './inspector.js';
import { type RawChange, splitDiff } from './patch.js';

/** The contents that a diff keeps once it has proved too large. Marks on short lines can double them. */
const KEPT_BYTES = 8 * 2 ** 20;
const HEADER_BYTES = 200;

const LIST = 'own diff-index --cached --raw -z --find-renames "$TREE" >"$CONTROL/listing"';

/** Puts the largest changes back to their start in our index, until the diff of the rest is small. Returns those. */
export async function unstageLargest(inspector: Inspector, env: { TREE: string }): Promise<FileChange[]> {
  outputOf(await inspector.run({ source: LIST, env }));
  const { changes } = splitDiff(readFileSync(join(inspector.slot.control, 'listing')));
  const sizes = await sizesOf(inspector, changes);
  let total = 0;
  const largest = changes
    .map((change, index) => ({ change, size: sizes[index]! }))
    .sort((one, other) => one.size - other.size)
    .filter(({ size }) => (total += size + HEADER_BYTES) > KEPT_BYTES)
    .map(({ change }) => change);
  const stdin = largest.map(restoringEntries).join('');
  outputOf(await inspector.run({ source: 'own update-index -z --replace --index-info', stdin }));
  return largest.flatMap(listed);
}

/** What a diff may have to hold of each file: all of it before and after, unless only its name or mode changed. */
async function sizesOf(inspector: Inspector, changes: RawChange[]): Promise<number[]> {
  const stdin = changes.map(({ oldBlob, newBlob }) => `${oldBlob}\n${newBlob}\n`).join('');
  const output = outputOf(await inspector.run({ source: "own cat-file --batch-check='%(objectsize)'", stdin }));
  // The side of a change that has no file is reported as missing.
  const sizes = output
    .toString()
    .split('\n')
    .map((line) => Number(line) || 0);
  return changes.map(({ oldBlob, newBlob }, at) => (oldBlob === newBlob ? 0 : sizes[2 * at]! + sizes[2 * at + 1]!));
}

/** Mode 0, which is also the old mode of a new file, removes an entry. */
function restoringEntries({ path, from, oldMode, oldBlob }: RawChange): string {
  return `0 ${oldBlob}\t${path}\0${oldMode} ${oldBlob}\t${from ?? path}\0`;
}

/** A change as it is listed when its contents are not in the diff. */
export function listed({ status, path, from }: RawChange): FileChange[] {
  const change = status === 'D' ? 'deleted' : status === 'A' || status === 'R' ? 'added' : 'modified';
  const file: FileChange = { path, change, added: [] };
  return from === undefined ? [file] : [{ path: from, change: 'deleted', added: [] }, file];
}
