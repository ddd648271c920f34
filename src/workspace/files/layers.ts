import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bothOf } from '../../both.js';
import { fieldsOf } from '../../checkout.js';
import { bytesOf } from '../../instructions/file.js';
import type { InstructionFile } from '../../instructions/types.js';
import { commitRecord, IDENTITY, ownGit } from '../git.js';
import { assertTreePath } from '../paths.js';
import type { Manifest } from '../manifest.js';
import { copyFile, linkOrCopy } from './copy.js';
import { removeLargeTree, removeTree } from './remove.js';

/**
 * A trial's files are three layers, each of which is a folder that holds `repo/`. The base has the snapshot's files.
 * The history has the part of `.git` that all arms share. An arm has its instruction files, index and commits.
 */
export interface Layers {
  base: string;
  history: string;
  /** If the snapshot has bases, this fourth layer lies below the arm, and has what only some starts have. */
  start?: string;
  /** This `.git` has all of the snapshot's objects. No trial can change it, so the harness can trust it. */
  gitDir: string;
  /** This file is a git index of the files below the arm. */
  index: string;
  subjects: string[];
}

export interface ArmLayer {
  folder: string;
  /** These are the folders of all layers, from the base up to this one. */
  stack: string[];
  gitDir: string;
  tree: string;
  commit: string;
  /** No file in this layer or those below it was written after this time. */
  fixedAt: number;
}

/** A copy has other inodes and ctimes than the index records. If git compared those, it would read every file again. */
const CONFIG = `[core]
\trepositoryformatversion = 0
\tfilemode = true
\tbare = false
\tcheckStat = minimal
\ttrustctime = false
[user]
\tname = ${IDENTITY.name}
\temail = ${IDENTITY.email}
[commit]
\tgpgsign = false
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

/** `git init` would set these on a disk that ignores case. */
const IGNORE_CASE = '[core]\n\tignorecase = true\n\tprecomposeunicode = true\n';

/** Files are committed as they were on disk, so no filter or change of line ends may make them look modified. */
const ATTRIBUTES = '* -text -filter -ident -working-tree-encoding !diff\n';

/** Makes the history layer and the base layer's index, and lists the paths. `checkOutBase` writes the files. */
export async function openLayers(
  folder: string,
  manifest: Manifest,
  scratch: string,
): Promise<{ layers: Layers; tree: string[] }> {
  const [base, history] = [join(scratch, 'base'), join(scratch, 'history')];
  const gitDir = join(history, 'repo/.git');
  const layers = { base, history, gitDir, index: join(scratch, 'index'), subjects: manifest.subjects };
  mkdirSync(join(base, 'repo'), { recursive: true });
  for (const name of ['objects/pack', 'refs', 'info', 'hooks']) mkdirSync(join(gitDir, name), { recursive: true });
  writeFileSync(join(gitDir, 'HEAD'), 'ref: refs/heads/main\n');
  // Most Macs ignore case. Unless git is told so, it refuses to change the case of a name there.
  const ignoresCase = existsSync(join(gitDir, 'head'));
  writeFileSync(join(gitDir, 'config'), ignoresCase ? CONFIG + IGNORE_CASE : CONFIG);
  writeFileSync(join(gitDir, 'info/attributes'), ATTRIBUTES);
  for (const kind of ['pack', 'idx']) {
    linkOrCopy(join(folder, `tree.${kind}`), join(gitDir, `objects/pack/pack-${manifest.tree}.${kind}`));
  }
  const [, listing] = await bothOf(
    baseGit(layers, ['read-tree', manifest.tree]),
    baseGit(layers, ['ls-tree', '-r', '-z', '--name-only', manifest.tree]),
  );
  const tree = fieldsOf(listing);
  if (ignoresCase) await dropCaseTwins(layers, tree);
  return { layers, tree };
}

/** If paths differ only in case, the disk can hold only one of them. As in a clone, the last one is kept. */
async function dropCaseTwins(layers: Layers, tree: string[]): Promise<void> {
  const kept = new Set(new Map(tree.map((path) => [path.normalize().toLowerCase(), path])).values());
  const twins = tree.filter((path) => !kept.has(path)).map((path) => `${path}\0`);
  if (twins.length > 0) await baseGit(layers, ['update-index', '--force-remove', '-z', '--stdin'], twins.join(''));
}

/** Writes the snapshot's files into the base layer. Those in `leftOut` are removed from git's objects too. */
export async function checkOutBase(layers: Layers, leftOut: string[]): Promise<void> {
  await baseGit(layers, ['-c', 'checkout.workers=4', 'checkout-index', '--all', '--index']);
  if (leftOut.length === 0) return;
  for (const path of leftOut) await removeTree(join(layers.base, 'repo', path));
  await removeLargeTree(join(layers.gitDir, 'objects/pack'));
  await removeTree(layers.index);
  await baseGit(layers, ['add', '--all', '--force']);
}

export function baseGit(layers: Layers, args: string[], input?: string): Promise<string> {
  const cwd = join(layers.base, 'repo');
  const env = { GIT_INDEX_FILE: layers.index, GIT_WORK_TREE: cwd };
  // The base layer is no copy, so git can use all of a file's metadata to see what `prepare` changed.
  return ownGit(layers.gitDir, ['-c', 'core.checkStat=default', '-c', 'core.trustctime', ...args], { cwd, input, env });
}

/** The arm is applied first and the history made afterwards, so that no commit holds what the arm lacks. */
export async function buildArm(layers: Layers, files: readonly InstructionFile[], folder: string): Promise<ArmLayer> {
  const cwd = join(folder, 'repo');
  const gitDir = join(cwd, '.git');
  for (const name of ['objects', 'refs/heads']) mkdirSync(join(gitDir, name), { recursive: true });
  writeFileSync(join(gitDir, 'HEAD'), 'ref: refs/heads/main\n');
  copyFile(layers.index, join(gitDir, 'index'));
  const histories = [layers.history, layers.start ?? []].flat();
  const below = alternates(...histories.map((layer) => join(layer, 'repo/.git')));
  const env = { GIT_WORK_TREE: cwd, GIT_ALTERNATE_OBJECT_DIRECTORIES: below };
  const git = (args: string[], input?: string): Promise<string> => ownGit(gitDir, args, { cwd, env, input });

  const paths = writeInstructions(cwd, files);
  if (paths.length > 0) {
    mkdirSync(join(gitDir, 'info'));
    writeFileSync(join(gitDir, 'info/attributes'), ATTRIBUTES);
    await git(['update-index', '--add', '--replace', '-z', '--stdin'], paths.map((path) => `${path}\0`).join(''));
  }
  const tree = await git(['write-tree']);
  const commits = layers.subjects.map((subject) => commitRecord('refs/heads/main', subject)).join('');
  const quietly = ['-c', 'core.logAllRefUpdates=false', '-c', 'fastimport.unpackLimit=0', 'fast-import', '--quiet'];
  await git(quietly, `${commits}M 040000 ${tree} ""\n`);
  const commit = readFileSync(join(gitDir, 'refs/heads/main'), 'utf8').trim();
  return { folder, stack: [layers.base, ...histories, folder], gitDir, tree, commit, fixedAt: Date.now() };
}

/** Returns a value for GIT_ALTERNATE_OBJECT_DIRECTORIES. The paths are quoted, because a colon would split one. */
export function alternates(...gitDirs: string[]): string {
  return gitDirs.map((gitDir) => JSON.stringify(join(gitDir, 'objects'))).join(':');
}

/** Nothing is written under a link, so no write can leave the folder. */
function writeInstructions(folder: string, files: readonly InstructionFile[]): string[] {
  const links = files.filter(({ link }) => link !== undefined).map(({ path }) => `${path}/`);
  const written = files.filter(({ path }) => !links.some((link) => path.startsWith(link)));
  for (const file of written) {
    assertTreePath(file.path);
    const target = join(folder, file.path);
    mkdirSync(dirname(target), { recursive: true });
    if (file.link !== undefined) symlinkSync(file.link, target);
    else writeFileSync(target, bytesOf(file), { mode: file.executable ? 0o777 : 0o666 });
  }
  return written.map(({ path }) => path);
}
