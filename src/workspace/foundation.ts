import { writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { bothOf } from '../both.js';
import { packageRoot } from '../package.js';
import { ignorePatternOf } from '../text/escape.js';
import { concealedPaths, otherCheckouts } from './concealed.js';
import { findCaches } from './files/caches.js';
import { type CopyLimit, openStore } from './files/choose-store.js';
import { fillStage, type Layers, openLayers } from './files/layers.js';
import { findShares } from './files/shares.js';
import type { Share, Store } from './files/types.js';
import { interpretersOf } from './files/venv.js';
import { openBubblewrap } from './isolation/bubblewrap.js';
import { allowedEnvironment } from './isolation/environment.js';
import { openSeatbelt } from './isolation/seatbelt.js';
import { findProgram, findToolchains } from './isolation/toolchains.js';
import type { Isolation, IsolationRequest } from './isolation/types.js';
import { openUnconfined } from './isolation/unconfined.js';
import { isWithin, realPathOf } from './paths.js';
import { removeFromStage, runPrepare, telltalesInShares } from './prepare.js';
import { openShortScratch } from './scratch.js';
import { closeMachine, type Machine, Slot } from './slot.js';
import { readManifest } from './snapshot.js';
import type { SandboxKind, Snapshot } from './types.js';

export interface WorkspacesRequest {
  snapshot: Snapshot;
  /** The checkout: where shared folders come from, and where the copy is mounted. */
  root: string;
  sandbox: SandboxKind;
  share: string[];
  prepare?: string;
  network: string[] | 'all';
  /** Paths that no trial may see, absolute or from `root`. */
  hide?: string[];
  /** Tests lower this limit, to get overlays on a small repo. */
  copyLimit?: CopyLimit;
  signal?: AbortSignal;
}

/** All that is done once for a snapshot. */
export interface Foundation {
  layers: Layers;
  store: Store;
  machine: Machine;
  shared: string[];
}

const ISOLATIONS: Record<SandboxKind, (request: IsolationRequest) => Isolation> = {
  bubblewrap: openBubblewrap,
  seatbelt: openSeatbelt,
  none: openUnconfined,
};

export async function layFoundation(request: WorkspacesRequest, scratch: string): Promise<Foundation> {
  const { snapshot, root, sandbox, prepare, signal } = request;
  const manifest = readManifest(snapshot.folder);
  const [{ layers, tree }, checkouts] = await Promise.all([
    openLayers(snapshot.folder, manifest, scratch),
    otherCheckouts(root),
  ]);
  const hide = (request.hide ?? []).flatMap((path) => realPathOf(resolve(root, path)) ?? []);
  const leftOut = hide.map((path) => relative(root, path)).filter((path) => tree.some((file) => isWithin(file, path)));
  const repo = mountPoint(root);

  const [, { shares, telltales, concealed, toolchains }] = await bothOf(
    fillStage(layers, leftOut),
    findSurroundings(request, { tree, repo, hide, checkouts }),
  );
  const excludes = [...(manifest.excludes ?? []), ...shares.map(({ path }) => ignorePatternOf(relative('repo', path)))];
  writeFileSync(join(layers.gitDir, 'info/exclude'), excludes.map((pattern) => `${pattern}\n`).join(''));

  const mounted = sandbox === 'bubblewrap';
  const origins = [root, ...checkouts].sort((one, other) => other.length - one.length);
  const files = { layers, shares, caches: findCaches(tree), scratch, mounted, root: repo, origins };
  const store = await openStore(files, request.copyLimit);
  const isolation = ISOLATIONS[sandbox]({ toolchains, concealed, services: request.network, scratch, repo });
  const scriptPath = `${dirname(findProgram('git') ?? '/usr/bin/git')}:/usr/bin:/bin`;
  const shortScratch = mounted ? undefined : await openShortScratch(root, scratch);
  const machine = { isolation, mounted, repo, checkout: root, shortScratch, env: allowedEnvironment(), scriptPath };
  try {
    const stage = { layers, store, slot: new Slot(join(scratch, 'slot-first'), machine) };
    await removeFromStage(stage, telltales);
    if (prepare) await runPrepare(stage, { command: prepare, instructionPaths: manifest.instructionPaths, signal });
    return { layers, store, machine, shared: shares.map(({ path }) => relative('repo', path)) };
  } catch (error) {
    await closeMachine(machine);
    throw error;
  }
}

/** What of this machine trials get, and what they must not see in it. */
async function findSurroundings(
  { root, share, snapshot }: WorkspacesRequest,
  { tree, repo, hide, checkouts }: { tree: string[]; repo: string; hide: string[]; checkouts: string[] },
): Promise<{ shares: Share[]; telltales: string[]; concealed: string[]; toolchains: string[] }> {
  const isHidden = ({ source }: Share): boolean => hide.some((path) => isWithin(source, path) && !isWithin(root, path));
  const shares = (await findShares(root, repo, share, tree)).filter((found) => !isHidden(found));
  const known = concealedPaths(root, [...hide, ...checkouts, snapshot.folder]);
  const telltales = telltalesInShares(shares, known);
  // An agent that is installed in a shared folder has that folder mounted a second time.
  const originals = telltales.map(({ source }) => source).filter((path) => realPathOf(path) === path);
  return {
    shares,
    telltales: telltales.map(({ path }) => path),
    concealed: [...new Set([...known, ...originals])],
    toolchains: findToolchains(root, interpretersOf(shares, root)),
  };
}

/** Our bundled repos lie in the user's `node_modules`, where test runners find no tests, and beside the tasks' answers. */
function mountPoint(root: string): string {
  return isWithin(root, join(packageRoot, 'cases')) ? join('/projects', basename(root)) : root;
}
