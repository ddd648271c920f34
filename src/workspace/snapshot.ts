import { mkdirSync, readdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bothOf } from '../both.js';
import { messageOf, UserError } from '../errors.js';
import { sha256 } from '../text/hash.js';
import { linkedInstructions, withTodaysGuidance } from './capture/bases.js';
import { filesAtCommit, resolveCommit } from './capture/commit.js';
import { filesOfCheckout, filesOfFolder } from './capture/disk.js';
import { excludesOfCheckout } from './capture/excludes.js';
import { hooksOfCheckout } from './capture/hooks.js';
import { selectEntries } from './capture/select.js';
import { recentSubjects } from './capture/subjects.js';
import { type TreeSource, writePack } from './capture/pack.js';
import type { Manifest } from './manifest.js';
import type { Snapshot } from './types.js';

export interface SnapshotRequest {
  root: string;
  into: string;
  /** These paths are left out, as is every path that has an instruction file's name. */
  instructionPaths: readonly string[];
  /**
   * These absolute paths, such as a task's hidden tests, are left out too, because a snapshot may be sent to other
   * machines.
   */
  hide?: readonly string[];
  /** The files of this folder are added to the tree, and replace any at the same path. */
  overlay?: string;
  /** The tree and history of this commit are used instead of those on disk. */
  base?: string;
  /** Trials may also start from these commits, given by their full ids. */
  bases?: readonly string[];
  /** The instruction files import these paths, so every base gets today's version of them. */
  importedPaths?: readonly string[];
  /** If true, the checkout's git hooks are stored too, for the trials that ask for them. */
  gitHooks?: boolean;
  /** If true, `root` is an ordinary folder, and git is not asked about it. */
  plain?: boolean;
  /** These commit subjects, oldest first, replace the repo's history. */
  subjects?: readonly string[];
}

export async function takeSnapshot(request: SnapshotRequest): Promise<Snapshot> {
  const root = realpathSync(request.root);
  const folder = resolve(request.into);
  const instructionPaths = [...request.instructionPaths];
  const warnings: string[] = [];
  const base = request.base === undefined ? undefined : await resolveCommit(root, request.base);
  const history = request.subjects ?? (request.plain ? [] : recentSubjects(root, base ?? 'HEAD', instructionPaths));
  const [[tree, ...earlierTrees], [subjects, excludes]] = await bothOf(
    storeTrees({ ...request, root, base, into: folder }, warnings),
    Promise.all([history, request.plain || request.subjects ? [] : excludesOfCheckout(root)]),
  );
  const bases: Manifest['bases'] = {};
  for (const [index, commit] of (request.bases ?? []).entries()) {
    const earlier = await recentSubjects(root, commit, instructionPaths);
    bases[commit] = { tree: earlierTrees[index]!, subjects: atLeastOne(earlier) };
  }
  const hooks = request.gitHooks ? await hooksOfCheckout(root, warnings) : undefined;
  const manifest: Manifest = {
    format: 1,
    tree: tree!,
    subjects: atLeastOne(subjects),
    excludes,
    bases,
    hooks,
    instructionPaths,
    warnings: [...new Set(warnings)],
  };
  writeFileSync(join(folder, 'snapshot.json'), JSON.stringify(manifest));
  return openSnapshot(folder);
}

function atLeastOne(subjects: readonly string[]): string[] {
  return subjects.length > 0 ? [...subjects] : ['Initial commit'];
}

/** Writes `tree.pack` and its index. Returns the id of the snapshot's own tree, and then that of each base. */
async function storeTrees(request: SnapshotRequest, warnings: string[]): Promise<string[]> {
  const { root, base, plain, into: folder, instructionPaths } = request;
  const found = await (base
    ? filesAtCommit(root, base, warnings)
    : plain
      ? filesOfFolder(root)
      : filesOfCheckout(root, warnings));
  const laidOver = request.overlay === undefined ? [] : filesOfFolder(request.overlay);
  const selection = { root, hide: [folder, ...(request.hide ?? [])], instructionPaths, warnings };
  const entries = selectEntries([...found, ...laidOver], selection);
  const earlier = (request.bases ?? []).map((commit): TreeSource => async (stored) => {
    const files = await filesAtCommit(root, commit, warnings, stored);
    return selectEntries(withTodaysGuidance(files, entries, request.importedPaths ?? []), {
      ...selection,
      instructionPaths: [...instructionPaths, ...linkedInstructions(files)],
    });
  });

  const gitDir = join(folder, 'incoming');
  mkdirSync(gitDir, { recursive: true });
  try {
    const trees = await writePack(gitDir, [() => entries, ...earlier]);
    const packs = join(gitDir, 'objects/pack');
    for (const name of readdirSync(packs).filter((name) => /\.(pack|idx)$/.test(name))) {
      renameSync(join(packs, name), join(folder, name.replace(/^[^.]*/, 'tree')));
    }
    return trees;
  } finally {
    rmSync(gitDir, { recursive: true, force: true });
  }
}

export async function openSnapshot(folder: string): Promise<Snapshot> {
  const { tree, subjects, bases = {}, hooks, warnings } = readManifest(folder);
  const hash = sha256(JSON.stringify([tree, subjects, ...(hooks ? [hooks] : [])]));
  const wholeHash = Object.keys(bases).length > 0 ? sha256(JSON.stringify([hash, bases])) : hash;
  return { folder: resolve(folder), hash, wholeHash, warnings };
}

export function readManifest(folder: string): Manifest {
  try {
    const manifest = JSON.parse(readFileSync(join(folder, 'snapshot.json'), 'utf8')) as Manifest;
    if (manifest.format !== 1 || !/^[0-9a-f]{40}$/.test(manifest.tree)) throw new Error('unknown format');
    const missing = ['tree.pack', 'tree.idx'].find((name) => !readdirSync(folder).includes(name));
    if (missing) throw new Error(`${missing} is missing`);
    return manifest;
  } catch (error) {
    throw new UserError(`The snapshot of the repo cannot be read: ${messageOf(error)}`, 'Start a new run.', {
      file: folder,
    });
  }
}
