import { realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { kindOnDisk, type Tree } from './tree.js';

const MAX_LINKS = 40;

type Lookup = Omit<Tree, 'paths'>;

export type Destination =
  /** `links` lists the symbolic links that were followed. */
  | { where: 'inside'; path: string; kind: 'file' | 'folder'; links: string[] }
  | { where: 'outside'; path: string; kind: 'file' | 'folder' }
  | { where: 'nowhere' };

/** Resolves a path by following every symbolic link in it. */
export async function follow(tree: Lookup, start: string): Promise<Destination> {
  const links: string[] = [];
  let ahead = start.split('/');
  let path = '.';
  while (ahead.length > 0) {
    const next = posix.join(path, ahead.shift()!);
    if (next === '..') return onDisk(tree, posix.join(tree.root, next, ...ahead), links);
    if (tree.kindOf(next) !== 'link') {
      path = next;
      continue;
    }
    if (links.push(next) > MAX_LINKS) return { where: 'nowhere' };
    const target = (await tree.read(next)).toString();
    if (posix.isAbsolute(target)) return onDisk(tree, posix.join(target, ...ahead), links);
    ahead = [...target.split('/'), ...ahead];
  }
  return inside(tree, path, links);
}

/** A path that leaves the repo may still come back into it. */
function onDisk(tree: Lookup, absolute: string, links: string[]): Destination {
  let real: string;
  try {
    real = realpathSync(absolute);
  } catch {
    return { where: 'nowhere' };
  }
  const path = posix.relative(realpathSync(tree.root), real);
  if (path.split('/')[0] !== '..') return inside(tree, path, links);
  const kind = kindOnDisk(real);
  return kind === 'file' || kind === 'folder' ? { where: 'outside', path: real, kind } : { where: 'nowhere' };
}

function inside(tree: Lookup, path: string, links: string[]): Destination {
  const kind = tree.kindOf(path);
  return kind === 'file' || kind === 'folder' ? { where: 'inside', path, kind, links } : { where: 'nowhere' };
}
