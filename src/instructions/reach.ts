import { entriesOf } from '../folder-entries.js';
import { follow } from './links.js';
import { isForeignPath } from './names.js';
import { readFromDisk, type Tree } from './tree.js';

/** A file as an agent finds it, through whatever links are on the way. */
export interface ReachedFile {
  path: string;
  /** Where the file really is. It is missing if that is outside the repo's own files. */
  real?: string;
  read(): Promise<Buffer>;
}

/** Lists the files at the paths that `isWanted` accepts. It must also accept the folders that may be links. */
export async function reachFiles(tree: Tree, isWanted: (path: string) => boolean): Promise<ReachedFile[]> {
  const found: ReachedFile[] = [];
  const queue = tree.paths.filter(isWanted).map((path) => ({ path, entered: [] as string[] }));
  for (const { path, entered } of queue) {
    const at = await follow(tree, path);
    if (at.where === 'nowhere' || entered.includes(at.path)) continue;
    const isOwn = at.where === 'inside' && !isForeignPath(`${at.path}/`);
    const onDisk = at.where === 'inside' ? `${tree.root}/${at.path}` : at.path;
    if (at.kind === 'file') {
      const read = async (): Promise<Buffer> => (isOwn ? tree.read(at.path) : readFromDisk('', onDisk));
      found.push({ path, ...(isOwn && { real: at.path }), read });
    } else if (!path.startsWith(`${at.path}/`) && at.path !== '.') {
      const below = isOwn
        ? tree.paths.filter((inner) => inner.startsWith(`${at.path}/`)).map((inner) => inner.slice(at.path.length))
        : entriesOf(onDisk).map(({ name }) => `/${name}`);
      for (const rest of below.filter((inner) => isWanted(path + inner) && !isForeignPath(`${path}${inner}/`))) {
        queue.push({ path: path + rest, entered: [...entered, at.path] });
      }
    }
  }
  return found;
}
