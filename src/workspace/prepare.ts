import { join, relative } from 'node:path';
import { UserError } from '../errors.js';
import { inert } from '../text/terminal.js';
import { givesAway } from './concealed.js';
import { copyTree } from './files/copy.js';
import { buildArm, type Layers, stageGit } from './files/layers.js';
import { removeLargeTree } from './files/remove.js';
import type { Share, Store } from './files/types.js';
import { walk } from './files/walk.js';
import { isWithin } from './paths.js';
import { runShell } from './shell.js';
import type { Slot } from './slot.js';

const TIMEOUT_MINUTES = 60;
const SHOWN_LINES = 40;

export interface Stage {
  layers: Layers;
  store: Store;
  slot: Slot;
}

/** Runs `prepare` once, where no rule is. Its result becomes part of the stage, less any instruction file that it made. */
export async function runPrepare(
  stage: Stage,
  { command, instructionPaths, signal }: { command: string; instructionPaths: string[]; signal?: AbortSignal },
): Promise<void> {
  const { layers, store, slot } = stage;
  const hiddenArm = await buildArm(layers, [], join(slot.folder, 'arm'));
  for (const layer of [layers.history, hiddenArm.folder]) await copyTree(layer, layers.stage);
  const { code, output } = await runShell(
    { exchange: slot.exchange, run: (launch) => slot.run(store.stage(), launch) },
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
  await removeLargeTree(join(layers.stage, 'repo/.git'));
  const made = store.staged().filter(({ path }) => isWithin(path, 'repo'));
  const named = new Set(instructionPaths.map((path) => `repo/${path}`));
  await removeFromStage(
    stage,
    made.flatMap(({ folder, path }) => telltales(folder, path, named)),
  );
  await stageGit(layers, ['add', '--all']);
}

/** Whatever in the shared folders could give a rule or an answer away: its place on this machine, and in a layer. */
export function telltalesInShares(shares: Share[], concealed: string[]): Pick<Share, 'source' | 'path'>[] {
  return shares.flatMap(({ source, path }) => {
    const hidden = concealed.filter((other) => other !== source && isWithin(other, source));
    const inside = [
      ...hidden.map((other) => relative(source, other)),
      ...telltales(source, path).map((whole) => relative(path, whole)),
    ];
    return inside.map((part) => ({ source: join(source, part), path: join(path, part) }));
  });
}

/** A character device is an overlay's note that a file is gone. */
function telltales(folder: string, place: string, named?: Set<string>): string[] {
  const found: string[] = [];
  for (const { path, entry } of walk(folder)) {
    const whole = `${place}/${path}`;
    if (!entry.isCharacterDevice() && (givesAway(whole) || named?.has(whole))) found.push(whole);
  }
  return found;
}

/** Folders that this leaves empty go too: they would show that something was there. */
export async function removeFromStage({ store, slot }: Stage, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const source = `xargs -0 sh -c 'rm -rf "$@" || exit; for path; do rmdir -p "\${path%/*}" 2>/dev/null; done; :' sh`;
  const stdin = paths.map((path) => `./${relative('repo', path)}\0`).join('');
  const { code, stderr } = await slot.script(store.stage(), { source, stdin });
  if (code === 0) return;
  throw new UserError(
    `An instruction file in a shared folder cannot be hidden: ${stderr}`,
    'Make its folder writable, or leave the folder out of "share".',
  );
}
