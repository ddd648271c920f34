import { join, relative } from 'node:path';
import { UserError } from '../errors.js';
import { inert } from '../text/terminal.js';
import { isLeak } from './concealed.js';
import { copyTree } from './files/copy.js';
import { buildArm, type Layers, baseGit } from './files/layers.js';
import { removeLargeTree } from './files/remove.js';
import type { Share, Store } from './files/types.js';
import { walk } from './files/walk.js';
import { isWithin } from './paths.js';
import { runShell } from './shell.js';
import type { Container } from './container.js';

const TIMEOUT_MINUTES = 60;
const SHOWN_LINES = 40;

export interface WritableBase {
  layers: Layers;
  store: Store;
  container: Container;
}

/** Runs `prepare` once, with no instruction files. What it makes joins the base layer, except instruction files. */
export async function runPrepare(
  base: WritableBase,
  { command, instructionPaths, signal }: { command: string; instructionPaths: string[]; signal?: AbortSignal },
): Promise<void> {
  const { layers, store, container } = base;
  const hiddenArm = await buildArm(layers, [], join(container.folder, 'arm'));
  for (const layer of [layers.history, hiddenArm.folder]) await copyTree(layer, layers.base);
  const { code, output } = await runShell(
    { exchange: container.exchange, run: (launch) => container.run(store.baseView(), launch) },
    command,
    { timeoutMs: TIMEOUT_MINUTES * 60_000, network: { reach: 'internet', provider: [] }, signal },
  );
  signal?.throwIfAborted();
  if (code !== 0) {
    const how = code === null ? `did not end in ${TIMEOUT_MINUTES} minutes` : `exited with ${code}`;
    const shown = inert(output).trimEnd().split('\n').slice(-SHOWN_LINES).join('\n');
    throw new UserError(
      `The prepare command "${command}" ${how}:\n${shown}`,
      'Fix "prepare" in .agents-bench/config.yaml. It runs in a copy of the repo, with an empty HOME and no ignored files but those in "share".',
    );
  }
  await removeLargeTree(join(layers.base, 'repo/.git'));
  const made = store.baseFolders().filter(({ path }) => isWithin(path, 'repo'));
  const named = new Set(instructionPaths.map((path) => `repo/${path}`));
  await removeFromBase(
    base,
    made.flatMap(({ folder, path }) => leaksIn(folder, path, named)),
  );
  await baseGit(layers, ['add', '--all']);
}

/**
 * Finds the files in shared folders that could reveal a rule or an answer. Each has its path on this machine and in a
 * layer.
 */
export function leaksInShares(shares: Share[], concealed: string[]): Pick<Share, 'source' | 'path'>[] {
  return shares.flatMap(({ source, path }) => {
    const hidden = concealed.filter((other) => other !== source && isWithin(other, source));
    const inside = [
      ...hidden.map((other) => relative(source, other)),
      ...leaksIn(source, path).map((whole) => relative(path, whole)),
    ];
    return inside.map((part) => ({ source: join(source, part), path: join(path, part) }));
  });
}

/** Character devices are skipped, because an overlay records a removed file as one. */
function leaksIn(folder: string, place: string, named?: Set<string>): string[] {
  const found: string[] = [];
  for (const { path, entry } of walk(folder)) {
    const whole = `${place}/${path}`;
    if (!entry.isCharacterDevice() && (isLeak(whole) || named?.has(whole))) found.push(whole);
  }
  return found;
}

/** Folders that become empty are removed too, because they would show that something was there. */
export async function removeFromBase({ store, container }: WritableBase, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const source = `xargs -0 sh -c 'rm -rf "$@" || exit; for path; do rmdir -p "\${path%/*}" 2>/dev/null; done; :' sh`;
  const stdin = paths.map((path) => `./${relative('repo', path)}\0`).join('');
  const { code, stderr } = await container.script(store.baseView(), { source, stdin });
  if (code === 0) return;
  throw new UserError(
    `An instruction file in a shared folder cannot be hidden: ${stderr}`,
    'Make its folder writable, or leave the folder out of "share".',
  );
}
