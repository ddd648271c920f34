import { writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { bothOf } from '../both.js';
import { packageRoot } from '../package.js';
import { ignorePatternOf } from '../text/escape.js';
import type { GitHooks } from './manifest.js';
import { concealedPaths, otherCheckouts } from './concealed.js';
import { findCaches } from './files/caches.js';
import { type CopyLimit, openStore } from './files/choose-store.js';
import { checkOutBase, type Layers, openLayers } from './files/layers.js';
import { copyFile } from './files/copy.js';
import { downloadCommand } from './files/downloads.js';
import { findGeneratedFiles } from './files/generated.js';
import { findShares } from './files/shares.js';
import { openStarts, type Starts } from './files/starts.js';
import type { Share, Store } from './files/types.js';
import { interpretersOf } from './files/venv.js';
import { openBubblewrap } from './isolation/bubblewrap.js';
import { allowedEnvironment } from './isolation/environment.js';
import { openSeatbelt } from './isolation/seatbelt.js';
import { findProgram, findToolchains } from './isolation/toolchains.js';
import type { Isolation, IsolationRequest } from './isolation/types.js';
import { openUnconfined } from './isolation/unconfined.js';
import { isWithin, realPathOf } from './paths.js';
import { removeFromBase, runPrepare, leaksInShares } from './prepare.js';
import { openShortScratch } from './scratch.js';
import { closeHost, type Host, Container } from './container.js';
import { readManifest } from './snapshot.js';
import type { SandboxKind, Snapshot } from './types.js';

export interface WorkspacesRequest {
  snapshot: Snapshot;
  /** Shared folders come from this checkout, and the copy is mounted at its path. */
  root: string;
  sandbox: SandboxKind;
  share: string[];
  prepare?: string;
  network: string[] | 'all';
  /** No trial may see these paths, which are absolute or start at `root`. */
  hide?: string[];
  /** Tests lower this limit, to get overlays on a small repo. */
  copyLimit?: CopyLimit;
  signal?: AbortSignal;
}

/** A template is prepared once for a snapshot, and all of its workspaces are made from it. */
export interface Template {
  layers: Layers;
  starts: Starts;
  store: Store;
  host: Host;
  shared: string[];
  hooks?: GitHooks;
}

const ISOLATIONS: Record<SandboxKind, (request: IsolationRequest) => Isolation> = {
  bubblewrap: openBubblewrap,
  seatbelt: openSeatbelt,
  none: openUnconfined,
};

export async function prepareTemplate(request: WorkspacesRequest, scratch: string): Promise<Template> {
  const { snapshot, root, sandbox, prepare, signal } = request;
  const manifest = readManifest(snapshot.folder);
  const [{ layers, tree }, checkouts] = await Promise.all([
    openLayers(snapshot.folder, manifest, scratch),
    otherCheckouts(root),
  ]);
  const hide = (request.hide ?? []).flatMap((path) => realPathOf(resolve(root, path)) ?? []);
  const leftOut = hide.map((path) => relative(root, path)).filter((path) => tree.some((file) => isWithin(file, path)));
  const repo = mountPoint(root);

  const [, { shares, leaks, concealed, toolchains }] = await bothOf(
    checkOutBase(layers, leftOut),
    findHostPaths(request, { tree, repo, hide, checkouts }),
  );
  const kept = tree.filter((path) => !leftOut.some((other) => isWithin(path, other)));
  const generated = await findGeneratedFiles(root, kept);
  for (const path of generated) copyFile(join(root, path), join(layers.base, 'repo', path));
  const ignored = [...shares.map(({ path }) => relative('repo', path)), ...generated];
  const excludes = [...(manifest.excludes ?? []), ...ignored.map(ignorePatternOf)];
  writeFileSync(join(layers.gitDir, 'info/exclude'), excludes.map((pattern) => `${pattern}\n`).join(''));

  const mounted = sandbox === 'bubblewrap';
  const origins = [root, ...checkouts].sort((one, other) => other.length - one.length);
  const files = { layers, shares, caches: findCaches(tree), scratch, mounted, root: repo, origins };
  const store = await openStore(files, request.copyLimit);
  const isolation = ISOLATIONS[sandbox]({ toolchains, concealed, services: request.network, scratch, repo });
  const scriptPath = `${dirname(findProgram('git') ?? '/usr/bin/git')}:/usr/bin:/bin`;
  const shortScratch = mounted ? undefined : await openShortScratch(root, scratch);
  const host = { isolation, mounted, repo, checkout: root, shortScratch, env: allowedEnvironment(), scriptPath };
  try {
    const base = { layers, store, container: new Container(join(scratch, 'first'), host) };
    await removeFromBase(base, leaks);
    const command = prepare ?? downloadCommand(root, join(layers.base, 'repo'), kept);
    if (command) await runPrepare(base, { command, instructionPaths: manifest.instructionPaths, signal });
    const shared = shares.map(({ path }) => relative('repo', path));
    const starts = await openStarts(layers, manifest, { scratch, shared });
    return { layers, starts, store, host, shared, hooks: manifest.hooks };
  } catch (error) {
    await closeHost(host);
    throw error;
  }
}

/** Finds the paths of this machine that trials get, and those that they must not see. */
async function findHostPaths(
  { root, share, snapshot }: WorkspacesRequest,
  { tree, repo, hide, checkouts }: { tree: string[]; repo: string; hide: string[]; checkouts: string[] },
): Promise<{ shares: Share[]; leaks: string[]; concealed: string[]; toolchains: string[] }> {
  const isHidden = ({ source }: Share): boolean => hide.some((path) => isWithin(source, path) && !isWithin(root, path));
  const shares = (await findShares(root, repo, share, tree)).filter((found) => !isHidden(found));
  const known = concealedPaths(root, [...hide, ...checkouts, snapshot.folder]);
  const leaks = leaksInShares(shares, known);
  // If an agent is installed in a shared folder, that folder is mounted a second time, so the originals are hidden too.
  const originals = leaks.map(({ source }) => source).filter((path) => realPathOf(path) === path);
  return {
    shares,
    leaks: leaks.map(({ path }) => path),
    concealed: [...new Set([...known, ...originals])],
    toolchains: findToolchains(root, interpretersOf(shares, root)),
  };
}

/**
 * The bundled repos are mounted elsewhere, because they lie beside the tasks' answers, and in a `node_modules`, which
 * test runners skip.
 */
function mountPoint(root: string): string {
  return isWithin(root, join(packageRoot, 'cases')) ? join('/projects', basename(root)) : root;
}
