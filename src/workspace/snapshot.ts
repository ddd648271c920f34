import { mkdirSync, readdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bothOf } from '../both.js';
import { messageOf, UserError } from '../errors.js';
import { sha256 } from '../text/hash.js';
import { filesAtCommit, resolveCommit } from './capture/commit.js';
import { filesOfCheckout, filesOfFolder } from './capture/disk.js';
import { excludesOfCheckout } from './capture/excludes.js';
import { selectEntries } from './capture/select.js';
import { recentSubjects } from './capture/subjects.js';
import { writePack } from './capture/pack.js';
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
  /** If true, `root` is an ordinary folder, and git is not asked about it. */
  plain?: boolean;
  /** These commit subjects, oldest first, replace the repo's history. */
  subjects?: readonly string[];
}

export interface Manifest {
  format: 1;
  /** This is the id of the git tree in `tree.pack`. */
  tree: string;
  /** The oldest comes first, and there is always at least one. */
  subjects: string[];
  /** The checkout ignores these patterns apart from its `.gitignore` files. Snapshots of earlier releases lack them. */
  excludes?: string[];
  instructionPaths: string[];
  warnings: string[];
}

export async function takeSnapshot(request: SnapshotRequest): Promise<Snapshot> {
  const root = realpathSync(request.root);
  const folder = resolve(request.into);
  const instructionPaths = [...request.instructionPaths];
  const warnings: string[] = [];
  const base = request.base === undefined ? undefined : await resolveCommit(root, request.base);
  const history = request.subjects ?? (request.plain ? [] : recentSubjects(root, base ?? 'HEAD', instructionPaths));
  const [tree, [subjects, excludes]] = await bothOf(
    storeTree({ ...request, root, base, into: folder }, warnings),
    Promise.all([history, request.plain || request.subjects ? [] : excludesOfCheckout(root)]),
  );
  const manifest: Manifest = {
    format: 1,
    tree,
    subjects: subjects.length > 0 ? [...subjects] : ['Initial commit'],
    excludes,
    instructionPaths,
    warnings,
  };
  writeFileSync(join(folder, 'snapshot.json'), JSON.stringify(manifest));
  return openSnapshot(folder);
}

/** Writes `tree.pack` and its index, and returns the tree's id. */
async function storeTree(request: SnapshotRequest, warnings: string[]): Promise<string> {
  const { root, base, plain, into: folder, instructionPaths } = request;
  const found = await (base
    ? filesAtCommit(root, base, warnings)
    : plain
      ? filesOfFolder(root)
      : filesOfCheckout(root, warnings));
  const laidOver = request.overlay === undefined ? [] : filesOfFolder(request.overlay);
  const entries = selectEntries([...found, ...laidOver], {
    root,
    hide: [folder, ...(request.hide ?? [])],
    instructionPaths,
    warnings,
  });

  const gitDir = join(folder, 'incoming');
  mkdirSync(gitDir, { recursive: true });
  try {
    const tree = await writePack(gitDir, entries);
    const packs = join(gitDir, 'objects/pack');
    for (const name of readdirSync(packs).filter((name) => /\.(pack|idx)$/.test(name))) {
      renameSync(join(packs, name), join(folder, name.replace(/^[^.]*/, 'tree')));
    }
    return tree;
  } finally {
    rmSync(gitDir, { recursive: true, force: true });
  }
}

export async function openSnapshot(folder: string): Promise<Snapshot> {
  const { tree, subjects, warnings } = readManifest(folder);
  return { folder: resolve(folder), hash: sha256(JSON.stringify([tree, subjects])), warnings };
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
