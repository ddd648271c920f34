import { chmodSync, type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';

/** Everything under a folder, parents first, by relative path. It follows no link, and skips what `wanted` refuses. */
export function* walk(
  folder: string,
  wanted: (path: string) => boolean = () => true,
): Generator<{ path: string; entry: Dirent }> {
  const pending = [''];
  for (let prefix = pending.pop(); prefix !== undefined; prefix = pending.pop()) {
    for (const entry of entriesOf(`${folder}/${prefix}`)) {
      const path = prefix + entry.name;
      if (!wanted(path)) continue;
      yield { path, entry };
      if (entry.isDirectory()) pending.push(`${path}/`);
    }
  }
}

/** A folder that is gone or closed to us is empty, as it is to a trial. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Null for what Node cannot name: a path that is too long, or not UTF-8. */
export type Survey = Map<string, Stats | null>;

/** The state of everything under a scratch folder. It opens folders that a trial locked. */
export function survey(folder: string): Survey {
  const found: Survey = new Map();
  for (const { path } of walk(folder)) {
    try {
      const stats = lstatSync(`${folder}/${path}`);
      found.set(path, stats);
      if (stats.isDirectory() && (stats.mode & 0o500) !== 0o500) chmodSync(`${folder}/${path}`, stats.mode | 0o700);
    } catch {
      found.set(path, null);
    }
  }
  return found;
}
