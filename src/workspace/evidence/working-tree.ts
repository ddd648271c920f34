import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf } from '../../checkout.js';
import type { Changes, FileChange } from '../../evidence/changes.js';
import type { Script } from '../container.js';
import { type Checkout, isInGitFolder } from './checkouts.js';
import { contentOf, type Diff, LARGEST_CONTENT, LARGEST_PATCHED, readDiff } from './diff.js';
import { CACHES, ignoredWork } from './ignored.js';
import type { Inspector, StartPoint } from './inspector.js';
import { withStage } from './stage.js';
import { laterFoldersAbove, timeOf } from './times.js';

export interface ReadContext {
  inspector: Inspector;
  start: StartPoint;
  /** Tells whether the agent's actions show that it wrote the file by hand. */
  isByHand(path: string): boolean;
}

export interface TreeChanges {
  patch: string;
  files: FileChange[];
  /** These files were written, but have the same content as in the base. */
  restored: NonNullable<Changes['restored']>;
  /** If true, the patch holds every file that was written, apart from caches. */
  isWhole: boolean;
}

const ADD_FORCED = 'own update-index -z --add --remove --replace --stdin <"$FORCED"';

/** Compares the files of a checkout with `base`. The script `first` runs before anything is staged. */
export async function readWorkingTree(
  { inspector, start, isByHand }: ReadContext,
  checkout: Checkout,
  base: string,
  first: Script,
): Promise<TreeChanges> {
  const { touched, scope } = checkout;
  const written = [...touched.keys()].filter((path) => !isInGitFolder(path) && isFile(checkout, path));
  const huge = written.filter((path) => touched.get(path)!.size > LARGEST_PATCHED);
  const fill = withStage(inspector, checkout, { ...first, source: `${first.source}\nstage` });
  let diff = await readDiff(inspector, { base, huge, scope, fill });

  let listing: Promise<Set<string>> | undefined;
  const listBase = { source: 'own ls-tree -r -t -z --name-only "$1"', args: [base] };
  const inBase = (): Promise<Set<string>> =>
    (listing ??= inspector.output(listBase, scope).then((output) => new Set(fieldsOf(output))));
  const isFresh = (path: string): boolean =>
    scope.folder !== undefined || touched.get(path)?.ctimeMs !== start.touched.get(path)?.ctimeMs;
  const unlisted = without(written, diff);
  const tracked = unlisted.length > 0 ? await inBase() : new Set<string>();
  const ignored = unlisted.filter((path) => !tracked.has(path));
  const work = await ignoredWork(inspector, start, checkout, { paths: ignored, base: tracked, isFresh, isByHand });
  if (work.length > 0) {
    const force = { source: ADD_FORCED, env: { FORCED: inspector.listFile('forced', work) } };
    diff = await readDiff(inspector, { base, huge, scope, fill: force });
  }

  const dated = async (file: FileChange): Promise<FileChange> => {
    const folders = file.change === 'added' ? [...laterFoldersAbove(checkout, file.path, start.readyAt)] : [];
    const known = folders.length > 0 ? await inBase() : undefined;
    const renames = folders.filter(([folder]) => !known?.has(folder)).map(([, time]) => time);
    return { ...file, ...(renames.length > 0 ? { changedBy: Math.max(...renames) } : timeOf(checkout, file.path)) };
  };
  const files = [...diff.patched.map((file) => withContent(checkout, file)), ...diff.leftOut];
  return {
    patch: diff.patch,
    files: await Promise.all(files.map(dated)),
    restored: unlisted
      .filter((path) => tracked.has(path) && isFresh(path))
      .map((path) => ({ path, changedAt: touched.get(path)!.ctimeMs })),
    isWhole:
      diff.leftOut.length === 0 && !without(ignored, diff).some((path) => isFresh(path) && !CACHES.ignores(path)),
  };
}

function isFile({ touched }: Checkout, path: string): boolean {
  const kind = touched.get(path)?.kind;
  return kind === 'file' || kind === 'link';
}

function without(paths: string[], { patched, leftOut }: Diff): string[] {
  const changed = new Set([...patched, ...leftOut].map(({ path }) => path));
  return paths.filter((path) => !changed.has(path));
}

function withContent({ touched, written }: Checkout, file: FileChange): FileChange {
  const state = touched.get(file.path);
  const isKept = file.change !== 'deleted' && state?.kind === 'file' && state.size <= LARGEST_CONTENT;
  return isKept ? { ...file, ...contentOf(readFileSync(join(written, file.path))) } : file;
}
