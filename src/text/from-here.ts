import { relative } from 'node:path';

/** Makes a path relative to the current folder for display, if that is shorter. */
export function fromHere(path: string): string {
  const near = relative(process.cwd(), path);
  return near.length < path.length ? near : path;
}
