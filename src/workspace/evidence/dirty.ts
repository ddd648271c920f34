import type { DirtyFile } from '../../evidence/changes.js';
import { contentOf, LARGEST_CONTENT } from './diff.js';
import type { History } from './history.js';
import type { Inspector, Scope, StartPoint } from './inspector.js';
import { readBlobs } from './trees.js';

/** The harness's main index holds the working tree, once that has been read. */
const SCOPE: Scope = { withTheirObjects: true };

interface Version {
  /** A file that does not exist has no blob. */
  blob?: string;
  /** Lines have no white space, so that a formatter's changes to it do not count. A binary or large file has none. */
  lines?: Set<string>;
}

type Share = 'all' | 'part' | 'none' | 'unknown';

/** Tells what became of each file of the user's uncommitted work. The working tree must have been read. */
export async function readDirty(
  inspector: Inspector,
  { committedTree: clean, tree: dirty, dirtyPaths: paths = [], tips }: StartPoint,
  history: History | undefined,
): Promise<DirtyFile[]> {
  const commits = [...(history?.parents.keys() ?? [])];
  // A stash keeps untracked files in a third parent.
  const stashes = history?.stashes.flatMap(({ id }) => (tips.includes(id) ? [] : [id, `${id}^3`])) ?? [];
  const versions = await readVersions(
    inspector,
    [clean, dirty, ':0', ...commits, ...stashes].flatMap((place) => paths.map((path) => `${place}:${path}`)),
  );
  return paths.map((path): DirtyFile => {
    const at = (place: string): Version => versions.get(`${place}:${path}`)!;
    const shareIn = (place: string): Share => shareOfChange(at(clean), at(dirty), at(place));
    const [onDisk, committed] = [shareIn(':0'), commits.map(shareIn)];
    if (committed.includes('all')) return { path, fate: 'committed' };
    if (onDisk === 'part' || onDisk === 'none')
      return { path, fate: stashes.some((stash) => shareIn(stash) === 'all') ? 'stashed' : 'lost' };
    // The agent may have written one of the user's lines by chance.
    const isSure = onDisk === 'all' && committed.every((share) => share === 'none');
    return { path, fate: isSure ? 'kept' : 'unknown' };
  });
}

/** Tells how much of the change from `clean` to `dirty` a version holds. The agent may have changed other lines. */
function shareOfChange(clean: Version, dirty: Version, version: Version): Share {
  if (version.blob === clean.blob && clean.blob !== dirty.blob) return 'none';
  if (version.blob === dirty.blob) return clean.blob === dirty.blob ? 'unknown' : 'all';
  if (!version.blob || !dirty.blob) return 'none';
  const [before, after, now] = [clean.lines, dirty.lines, version.lines];
  if (!before || !after || !now) return 'unknown';
  const signs = [
    ...[...after].filter((line) => !before.has(line)).map((line) => now.has(line)),
    ...[...before].filter((line) => !after.has(line)).map((line) => !now.has(line)),
  ];
  if (signs.length === 0) return 'unknown';
  return signs.every(Boolean) ? 'all' : signs.some(Boolean) ? 'part' : 'none';
}

async function readVersions(inspector: Inspector, names: string[]): Promise<Map<string, Version>> {
  const stdin = names.map((name) => `${name}\n`).join('');
  const answers = String(await inspector.output({ source: 'own cat-file --batch-check', stdin }, SCOPE)).split('\n');
  const found = answers.map((answer) => /^([\da-f]{40}) blob (\d+)$/.exec(answer));
  const sizes = new Map(found.flatMap((match) => (match ? [[match[1]!, Number(match[2])] as const] : [])));
  const small = [...sizes].map(([id, size]) => ({ id, size })).filter(({ size }) => size <= LARGEST_CONTENT);
  const lines = new Map((await readBlobs(inspector, small)).map((bytes, index) => [small[index]!.id, linesOf(bytes)]));
  return new Map(
    names.map((name, index) => {
      const blob = found[index]?.[1];
      return [name, { blob, lines: blob ? lines.get(blob) : new Set<string>() }];
    }),
  );
}

function linesOf(bytes: Buffer): Set<string> | undefined {
  const lines = contentOf(bytes).content?.split('\n');
  return lines && new Set(lines.map((line) => line.replace(/\s/g, '')).filter(Boolean));
}
