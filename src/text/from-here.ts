import { relative } from 'node:path';

/** A path to show: from the current folder, where that is shorter. */
export function fromHere(path: string): string {
  const near = relative(process.cwd(), path);
  return near.length < path.length ? near : path;
}
