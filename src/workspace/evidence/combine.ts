import type { FileChange } from '../../evidence/changes.js';
import type { Tip } from './history.js';
import type { Inspector } from './inspector.js';
import type { RawChange } from './patch.js';
import { latestOf, type WorkLocation } from './locations.js';
import { readTreeDiff, STORED, type ChangeSet, changeSetOfIndex } from './trees.js';

/** A combination is the main working tree plus the work from elsewhere. Tests and `run` matchers are run on it. */
export interface Combination {
  tree: string;
  /** The patch leads from the starting tree to this one. */
  patch: string;
  /** If true, no location and no file had to be left out. */
  isWhole: boolean;
  /** The agent would be on this branch if it had stayed with its work. */
  tip?: Tip;
}

/** Lists the files of other locations. One is skipped if an earlier location has the same version, at least as new. */
export function otherVersions(main: Pick<WorkLocation, 'changes' | 'files'>, locations: WorkLocation[]): FileChange[] {
  const times = new Map<string, number>();
  const novelIn = ({ changes, files }: typeof main): FileChange[] => {
    const versions = new Map(changes.map((change) => [change.path, versionOf(change)]));
    return files.filter((file) => {
      const [key, time] = [`${versions.get(file.path)} ${file.path}`, latestOf([file])];
      return time > (times.get(key) ?? -1) && times.set(key, time);
    });
  };
  novelIn(main);
  return locations.flatMap(novelIn);
}

/**
 * Merges other locations into the working tree, the latest first. A location goes in whole or not at all, so that two
 * attempts at one job are never mixed. A stash goes in only if nothing else has changed an existing file.
 */
export async function combine(
  inspector: Inspector,
  main: ChangeSet,
  locations: WorkLocation[],
  head: string | undefined,
): Promise<Combination | undefined> {
  const held = new Map(main.changes.map((change) => [change.path, change]));
  const fits = (change: RawChange): boolean => {
    const other = held.get(change.path);
    return !other || [versionOf(change), `${change.oldMode} ${change.oldBlob}`].includes(versionOf(other));
  };
  const live = locations.filter(({ kind }) => kind === 'worktree' || kind === 'branch');
  const stashes = locations.filter(({ kind }) => kind === 'stash');
  const taken: WorkLocation[] = [];
  for (const location of [...live.sort((one, other) => latestOf(other.files) - latestOf(one.files)), ...stashes]) {
    const isSetAside = location.kind === 'stash' && [...held.values()].some(({ status }) => status !== 'A');
    if (isSetAside || !location.changes.every(fits)) continue;
    for (const change of location.changes) held.set(change.path, change);
    taken.push(location);
  }
  if (taken.length === 0) return undefined;

  const entries = taken.flatMap(({ changes }) => changes.map((change) => `${versionOf(change)}\t${change.path}\0`));
  const source = 'own read-tree "$1" && own update-index -z --replace --index-info';
  await inspector.output({ source, args: [main.tree], stdin: entries.join('') }, STORED);
  const whole = await changeSetOfIndex(inspector, main.base, STORED);
  const { patch, leftOut } = await readTreeDiff(inspector, whole, () => false);
  const tip = taken.find(({ kind, base }) => kind !== 'stash' && base === head)?.tip;
  return { tree: whole.tree, patch, isWhole: taken.length === locations.length && leftOut.length === 0, tip };
}

/** The agent may have left its `.git` in any state, so moving its HEAD may fail. The files are right all the same. */
const CHECK_OUT = `own read-tree --reset -u "$1" || exit
if [ -z "$2" ]; then exit 0; fi
if [ "$2" = "$3" ]; then theirs update-ref --no-deref HEAD "$2"; else theirs symbolic-ref HEAD "refs/heads/$3"; fi
theirs read-tree HEAD; :`;

export async function checkOut(inspector: Inspector, { tree, tip }: Combination): Promise<void> {
  const args = [tree, tip?.id ?? '', tip?.name ?? ''];
  await inspector.output({ source: CHECK_OUT, args }, { withTheirObjects: true });
}

/** `git update-index --index-info` takes a version in this form. A removed file has mode 0. */
function versionOf({ newMode, newBlob }: RawChange): string {
  return `${newMode} ${newBlob}`;
}
