import { lstatSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { askCheckout, fieldsOf } from '../checkout.js';
import { UserError } from '../errors.js';
import { entriesOf } from '../folder-entries.js';
import { suggestNearest } from '../text/nearest.js';
import { isForeignPath, isInAgentFolder, mayHoldSkills } from './names.js';

const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** A repo's files, on disk or at a revision. Paths are relative to its root. */
export interface Tree {
  root: string;
  /** Lists files and links, but not those inside dependencies. */
  paths: string[];
  kindOf(path: string): 'file' | 'link' | 'folder' | undefined;
  isExecutable(path: string): boolean;
  /** Reads a file's content or a link's target. */
  read(path: string): Promise<Buffer>;
}

const BUILD_OUTPUT = /(?:^|\/)(?:target|dist|build|out|coverage|tmp|temp|venv|\.[^/]+)\/$/;

export async function treeOnDisk(root: string): Promise<Tree & { ignored: ReadonlySet<string> }> {
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  // Git fails outside a repo, as in a bundled sample. Nothing is ignored there.
  const ignored = new Set(await askCheckout(root, listing).then(fieldsOf, () => []));
  const paths: string[] = [];
  const folders = [{ folder: '', isIgnored: false }];
  for (const { folder, isIgnored } of folders) {
    const entries = entriesOf(join(root, folder));
    if (isIgnored && entries.some(({ name }) => name === '.git')) continue;
    for (const entry of entries) {
      const path = folder + entry.name;
      if (!entry.isDirectory()) {
        paths.push(path);
        if (isIgnored) ignored.add(path);
        continue;
      }
      const child = { folder: `${path}/`, isIgnored: isIgnored || ignored.has(`${path}/`) };
      // An ignored folder is not copied into trials and may be huge, so only its top level is searched.
      const isTooDeep = child.isIgnored && (isIgnored || BUILD_OUTPUT.test(child.folder));
      const skipped = isTooDeep && !isInAgentFolder(path) && !mayHoldSkills(path);
      if (!skipped && !isForeignPath(child.folder)) folders.push(child);
    }
  }
  return { ...diskAt(root), paths, ignored };
}

/** Looks up known paths on disk, without the cost of listing the repo. */
export function diskAt(root: string): Omit<Tree, 'paths'> {
  return {
    root,
    kindOf: (path) => kindOnDisk(join(root, path)),
    isExecutable: (path) => (lstatSync(join(root, path)).mode & 0o100) !== 0,
    read: async (path) =>
      kindOnDisk(join(root, path)) === 'link' ? readlinkSync(join(root, path), 'buffer') : readFromDisk(root, path),
  };
}

export async function treeAt(root: string, ref: string): Promise<Tree> {
  const listing = await askCheckout(root, ['ls-tree', '-r', '-t', '-z', '--end-of-options', ref]).catch(async () => {
    const refs = await askCheckout(root, ['for-each-ref', '--format=%(refname:short)']);
    const nearest = suggestNearest(ref, ['HEAD', ...refs.toString().split('\n').filter(Boolean)]);
    throw new UserError(`There is no revision "${ref}".`, `${nearest} In a shallow clone, fetch it first.`);
  });
  const entries = new Map<string, { kind: 'file' | 'link' | 'folder'; mode?: string; object: string }>();
  for (const [, mode, type, object, path] of listing.toString().matchAll(/(\d+) (\w+) (\w+)\t([^\0]+)\0/g)) {
    entries.set(path!, {
      kind: type !== 'blob' ? 'folder' : mode === '120000' ? 'link' : 'file',
      mode,
      object: object!,
    });
  }
  return {
    root,
    paths: [...entries].filter(([path, { kind }]) => kind !== 'folder' && !isForeignPath(path)).map(([path]) => path),
    kindOf: (path) => entries.get(path)?.kind,
    isExecutable: (path) => entries.get(path)?.mode === '100755',
    read: (path) => askCheckout(root, ['cat-file', 'blob', entries.get(path)!.object]),
  };
}

/** Looks up each path in the tree that `treeOf` chooses for it. */
export function mixedTree(root: string, treeOf: (path: string) => Omit<Tree, 'paths'>): Omit<Tree, 'paths'> {
  return {
    root,
    kindOf: (path) => treeOf(path).kindOf(path),
    isExecutable: (path) => treeOf(path).isExecutable(path),
    read: (path) => treeOf(path).read(path),
  };
}

/** Reads a file, following symbolic links. */
export function readFromDisk(root: string, path: string): Buffer {
  try {
    if (statSync(join(root, path)).size <= MAX_FILE_BYTES) return readFileSync(join(root, path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`This file cannot be read (${code}).`, 'Check its permissions.', { file: path });
  }
  throw new UserError('This file is over the limit of 16 MiB.', 'No agent would load it: shorten it.', { file: path });
}

export function kindOnDisk(path: string): 'file' | 'link' | 'folder' | undefined {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return 'link';
    return stats.isDirectory() ? 'folder' : stats.isFile() ? 'file' : undefined;
  } catch {
    return undefined;
  }
}
