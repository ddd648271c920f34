import type { FileChange } from '../../evidence/changes.js';
import type { Tip } from './history.js';
import type { Inspector } from './inspector.js';
import type { RawChange } from './patch.js';
import { latestOf, type Place } from './places.js';
import { readTreeDiff, STORED, type Versions, versionsOfIndex } from './trees.js';

/** The one tree that tests and commands are run on, where that is more than the main working tree. */
export interface Combination {
  tree: string;
  /** From the start. */
  patch: string;
  /** Whether it holds every place, and the patch all of it. */
  isWhole: boolean;
  /** The branch that the agent would be on, had it stayed with its work. */
  tip?: Tip;
}

/** The files of other places, less those that were made again later, just as they are, in one that is listed earlier. */
export function otherVersions(main: Pick<Place, 'changes' | 'files'>, places: Place[]): FileChange[] {
  const times = new Map<string, number>();
  const novelIn = ({ changes, files }: typeof main): FileChange[] => {
    const versions = new Map(changes.map((change) => [change.path, versionOf(change)]));
    return files.filter((file) => {
      const [key, time] = [`${versions.get(file.path)} ${file.path}`, latestOf([file])];
      return time > (times.get(key) ?? -1) && times.set(key, time);
    });
  };
  novelIn(main);
  return places.flatMap(novelIn);
}

/**
 * Lays other places over the working tree, the latest first. A place goes in whole or not at all, so that two attempts
 * at one job are never mixed. A stash is work that was set aside, and goes in only if nothing else changed an old file.
 */
export async function combine(
  inspector: Inspector,
  main: Versions,
  places: Place[],
  head: string | undefined,
): Promise<Combination | undefined> {
  const held = new Map(main.changes.map((change) => [change.path, change]));
  const fits = (change: RawChange): boolean => {
    const other = held.get(change.path);
    return !other || [versionOf(change), `${change.oldMode} ${change.oldBlob}`].includes(versionOf(other));
  };
  const live = places.filter(({ kind }) => kind === 'worktree' || kind === 'branch');
  const stashes = places.filter(({ kind }) => kind === 'stash');
  const taken: Place[] = [];
  for (const place of [...live.sort((one, other) => latestOf(other.files) - latestOf(one.files)), ...stashes]) {
    const isSetAside = place.kind === 'stash' && [...held.values()].some(({ status }) => status !== 'A');
    if (isSetAside || !place.changes.every(fits)) continue;
    for (const change of place.changes) held.set(change.path, change);
    taken.push(place);
  }
  if (taken.length === 0) return undefined;

  const entries = taken.flatMap(({ changes }) => changes.map((change) => `${versionOf(change)}\t${change.path}\0`));
  const source = 'own read-tree "$1" && own update-index -z --replace --index-info';
  await inspector.output({ source, args: [main.tree], stdin: entries.join('') }, STORED);
  const whole = await versionsOfIndex(inspector, main.base, STORED);
  const { patch, leftOut } = await readTreeDiff(inspector, whole, () => false);
  const tip = taken.find(({ kind, base }) => kind !== 'stash' && base === head)?.tip;
  return { tree: whole.tree, patch, isWhole: taken.length === places.length && leftOut.length === 0, tip };
}

/** The agent may have left its `.git` in any state, so moving its HEAD may fail. The files are right all the same. */
const CHECK_OUT = `own read-tree --reset -u "$1" || exit
if [ -z "$2" ]; then exit 0; fi
if [ "$2" = "$3" ]; then theirs update-ref --no-deref HEAD "$2"; else theirs symbolic-ref HEAD "refs/heads/$3"; fi
theirs read-tree HEAD; :`;

/** Makes the main working tree hold the combination. */
export async function checkOut(inspector: Inspector, { tree, tip }: Combination): Promise<void> {
  const args = [tree, tip?.id ?? '', tip?.name ?? ''];
  await inspector.output({ source: CHECK_OUT, args }, { withTheirObjects: true });
}

/** As `git update-index --index-info` takes it. A removed file has mode 0. */
function versionOf({ newMode, newBlob }: RawChange): string {
  return `${newMode} ${newBlob}`;
}
