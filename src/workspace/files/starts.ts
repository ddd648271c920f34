import { appendFileSync, mkdirSync, readlinkSync, renameSync, rmdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fieldsOf } from '../../checkout.js';
import { entriesOf } from '../../folder-entries.js';
import { ignorePatternOf } from '../../text/escape.js';
import { ownGit } from '../git.js';
import { foldersAbove, isWithin } from '../paths.js';
import type { Manifest } from '../manifest.js';
import { copyFile, copyTree, linkOrCopy } from './copy.js';
import { baseGit, type Layers } from './layers.js';
import { stateOf } from './walk.js';

const SUBMODULE_MODE = '160000';

/** Gives the layers for trials that start from one of the snapshot's bases or, without one, from today's files. */
export type Starts = (base?: string) => Promise<Layers>;

/** A base has this at the path instead of what today's tree has. */
interface Difference {
  path: string;
  mode: string;
  blob: string;
  isAbsent: boolean;
}

interface Split {
  layers: Layers;
  /** This folder holds today's files that some base lacks, and `movable` lists them. */
  aside: string;
  movable: string[];
  /** The history layer holds these objects, which every start has. */
  common: Set<string>;
}

/**
 * A layer can replace a file below it, but cannot take one away. So the files and git objects that some base lacks
 * leave the shared layers, and each start gets a layer with those that it has. That layer is made when first needed.
 */
export async function openStarts(
  layers: Layers,
  manifest: Manifest,
  { scratch, shared }: { scratch: string; shared: string[] },
): Promise<Starts> {
  const differences = new Map<string | undefined, Difference[]>([[undefined, []]]);
  for (const [base, { tree }] of Object.entries(manifest.bases ?? {})) {
    const found = await differencesOf(layers, manifest.tree, tree);
    // A shared folder covers whatever a base had in its place.
    differences.set(
      base,
      found.filter(({ path }) => !shared.some((folder) => isWithin(path, folder))),
    );
  }
  const split = differences.size > 1 && (await splitLayers(layers, [...differences.values()].flat(), scratch));

  const built = new Map<string | undefined, Promise<Layers>>();
  let count = 0;
  return async (base) => {
    const own = differences.get(base);
    if (!own) throw new Error(`The snapshot has no base ${base}.`);
    if (!split) return layers;
    if (!built.has(base)) {
      const start = buildStart(split, own, join(scratch, `start-${count++}`));
      start.catch(() => built.delete(base));
      built.set(base, start);
    }
    return { ...(await built.get(base)!), subjects: (base ? manifest.bases![base]! : manifest).subjects };
  };
}

async function differencesOf(layers: Layers, today: string, tree: string): Promise<Difference[]> {
  const fields = fieldsOf(await baseGit(layers, ['diff-tree', '-r', '-z', '--no-renames', today, tree]));
  return Array.from({ length: fields.length / 2 }, (_, index) => {
    const [, mode = '', , blob = '', status] = fields[2 * index]!.split(' ');
    return { path: fields[2 * index + 1]!, mode, blob, isAbsent: status === 'D' };
  });
}

/** Afterwards `gitDir` still has every object, but is no longer part of a layer. */
async function splitLayers(layers: Layers, differences: Difference[], scratch: string): Promise<Split> {
  const differing = new Set(differences.map(({ path }) => path));
  const absent = new Set(differences.filter(({ isAbsent }) => isAbsent).map(({ path }) => path));
  const files = fieldsOf(await baseGit(layers, ['ls-files', '-z', '--stage']))
    .filter((line) => !line.startsWith(SUBMODULE_MODE))
    .map((line) => ({ blob: line.split(' ')[1]!, path: line.slice(line.indexOf('\t') + 1) }));
  const common = new Set(files.filter(({ path }) => !differing.has(path)).map(({ blob }) => blob));

  // A base's `.gitignore` may not know what `prepare` built, which would then count as the agent's work.
  const ignored = await baseGit(layers, [
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  const patterns = fieldsOf(ignored).map((path) => `${ignorePatternOf(path.replace(/\/$/, ''))}\n`);
  appendFileSync(join(layers.gitDir, 'info/exclude'), patterns.join(''));

  const history = join(scratch, 'common-history');
  const gitDir = join(history, 'repo/.git');
  for (const name of ['info', 'hooks', 'refs']) await copyTree(join(layers.gitDir, name), join(gitDir, name));
  for (const name of ['HEAD', 'config']) copyFile(join(layers.gitDir, name), join(gitDir, name));
  await packInto(gitDir, layers, [...common]);

  const [repo, aside] = [join(layers.base, 'repo'), join(scratch, 'aside')];
  const movable = files.map(({ path }) => path).filter((path) => absent.has(path));
  for (const path of movable) {
    mkdirSync(dirname(join(aside, path)), { recursive: true });
    renameSync(join(repo, path), join(aside, path));
    // An empty folder would show where later work went.
    for (const folder of foldersAbove(path).reverse()) {
      if (entriesOf(join(repo, folder)).length === 0) rmdirSync(join(repo, folder));
    }
  }
  return { layers: { ...layers, history }, aside, movable, common };
}

async function buildStart(split: Split, differences: Difference[], start: string): Promise<Layers> {
  const { layers, aside, movable, common } = split;
  const [cwd, index] = [join(start, 'repo'), `${start}.index`];
  mkdirSync(cwd, { recursive: true });
  copyFile(layers.index, index);
  const env = { GIT_INDEX_FILE: index, GIT_WORK_TREE: cwd };
  const git = (args: string[], lines: string[] = []): Promise<string> =>
    ownGit(layers.gitDir, args, { cwd, env, input: lines.map((line) => `${line}\0`).join('') });

  const differing = new Set(differences.map(({ path }) => path));
  for (const path of movable.filter((path) => !differing.has(path))) {
    const [source, target] = [join(aside, path), join(cwd, path)];
    mkdirSync(dirname(target), { recursive: true });
    if (stateOf(source).kind === 'link') symlinkSync(readlinkSync(source), target);
    else linkOrCopy(source, target);
  }
  await git(
    ['update-index', '-z', '--replace', '--index-info'],
    differences.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}`),
  );
  await git(
    ['checkout-index', '--force', '--index', '-z', '--stdin'],
    differences.filter(({ isAbsent }) => !isAbsent).map(({ path }) => path),
  );
  const objects = await git(['rev-list', '--objects', '--no-object-names', await git(['write-tree'])]);
  await packInto(
    join(cwd, '.git'),
    layers,
    objects.split('\n').filter((id) => !common.has(id)),
  );
  return { ...layers, start, index };
}

async function packInto(gitDir: string, layers: Layers, objects: string[]): Promise<void> {
  const folder = join(gitDir, 'objects/pack');
  mkdirSync(folder, { recursive: true });
  const input = objects.map((id) => `${id}\n`).join('');
  await ownGit(layers.gitDir, ['pack-objects', '--quiet', '--window=0', join(folder, 'pack')], { input });
}
