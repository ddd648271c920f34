import { readFileSync } from 'node:fs';
import { splitBlobs } from '../git.js';
import { contentOf, type Diff, LARGEST_CONTENT, LARGEST_PATCHED, readDiff } from './diff.js';
import type { Inspector, Scope, StartPoint } from './inspector.js';
import { sizesOf } from './oversize.js';
import { type RawChange, splitDiff } from './patch.js';

/** This scope is for trees in the agent's own `.git`. Git then reads the objects there, but none of the settings. */
export const STORED: Scope = { index: 'stored-index', withTheirObjects: true };

const LIST = 'own diff-tree -r -z --raw --no-renames "$base" "$tree"';

/**
 * A commit is measured from its merge base with `$OTHERS`. If the agent amended the starting commit, that lies too far
 * back, so the starting tree is used whenever it is nearer.
 */
const OF_COMMIT = `tree=$1
distance() { own diff-tree -r --name-only "$1" "$tree" | wc -l; }
base=$(own merge-base "$tree" $OTHERS) || base=$(own hash-object -t tree /dev/null)
if [ $(distance "$START") -lt $(distance "$base") ]; then base=$START; fi`;

/** A stash keeps untracked files in a third parent, and with `--all` ignored ones too. */
const OF_STASH = `base=$(own rev-parse --verify "$1^1")
own read-tree --empty
if own read-tree "$1^3"; then
  own ls-files -z --cached --ignored --exclude-standard | own update-index -z --force-remove --stdin
fi
own ls-tree -r -z "$1" | own update-index -z --replace --index-info
tree=$(own write-tree)`;

/** These changes lead from the tree `base` to the tree `tree`. Either id may be that of a commit. */
export interface ChangeSet {
  base: string;
  tree: string;
  changes: RawChange[];
}

/** Reads what a commit holds that neither the start nor `head` does. Returns undefined if git cannot read it. */
export function changeSetOfCommit(
  inspector: Inspector,
  start: StartPoint,
  commit: string,
  head?: string,
): Promise<ChangeSet | undefined> {
  const env = { START: start.committedTree, OTHERS: [...start.tips, head ?? ''].join(' ') };
  return changeSetBy(inspector, OF_COMMIT, [commit], env);
}

export function changeSetOfStash(inspector: Inspector, commit: string): Promise<ChangeSet | undefined> {
  return changeSetBy(inspector, OF_STASH, [commit]);
}

/** Reads how one of the harness's indexes differs from `base`. */
export async function changeSetOfIndex(inspector: Inspector, base: string, scope: Scope): Promise<ChangeSet> {
  const source = listing('base=$1; tree=$(own write-tree)');
  return parseChangeSet(await inspector.output({ source, args: [base] }, scope));
}

/** Reads the diff of two trees, with the contents of the files that `wanted` accepts. */
export async function readTreeDiff(
  inspector: Inspector,
  { base, tree, changes }: ChangeSet,
  wanted: (path: string) => boolean,
): Promise<Diff> {
  const sizes = await sizesOf(
    inspector,
    changes.map(({ newBlob }) => newBlob),
    STORED,
  );
  const blobs = changes.map((change, index) => ({ ...change, size: sizes[index]! }));
  const huge = blobs.filter(({ size }) => size > LARGEST_PATCHED).map(({ path }) => path);
  const fill = { source: 'own read-tree "$TREE"', env: { TREE: tree } };
  const diff = await readDiff(inspector, { base, huge, scope: STORED, fill });

  const patched = new Set(diff.patched.map(({ path }) => path));
  const texts = blobs.filter(
    ({ path, newMode, size }) => patched.has(path) && wanted(path) && /^100/.test(newMode) && size <= LARGEST_CONTENT,
  );
  const bytes = await readBlobs(
    inspector,
    texts.map(({ newBlob, size }) => ({ id: newBlob, size })),
  );
  const contents = new Map(texts.map(({ path }, index) => [path, contentOf(bytes[index]!)]));
  return { ...diff, patched: diff.patched.map((file) => ({ ...file, ...contents.get(file.path) })) };
}

export async function readBlobs(inspector: Inspector, blobs: { id: string; size: number }[]): Promise<Buffer[]> {
  if (blobs.length === 0) return [];
  const stdin = blobs.map(({ id }) => `${id}\n`).join('');
  await inspector.output({ source: 'own cat-file --batch >"$CONTROL/blobs"', stdin }, STORED);
  return splitBlobs(readFileSync(inspector.controlFile('blobs')), blobs);
}

async function changeSetBy(
  inspector: Inspector,
  choice: string,
  args: string[],
  env?: Record<string, string>,
): Promise<ChangeSet | undefined> {
  const { code, stdout } = await inspector.run({ source: listing(choice), args, env }, STORED);
  return code === 0 ? parseChangeSet(stdout) : undefined;
}

/** `choice` is a script that sets `$base` and `$tree`. */
function listing(choice: string): string {
  return `set -e\n${choice}\necho "$base $tree"\n${LIST}`;
}

function parseChangeSet(output: Buffer): ChangeSet {
  const end = output.indexOf('\n');
  const [base = '', tree = ''] = output.toString('utf8', 0, end).split(' ');
  return { base, tree, changes: splitDiff(output.subarray(end + 1)).changes };
}
