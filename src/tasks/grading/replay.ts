import { basename, dirname } from 'node:path';
import { isDiskFull, messageOf } from '../../errors.js';
import { decodeText } from '../../text/decode.js';
import { runShell } from '../../workspace/shell.js';
import type { Workspace } from '../../workspace/types.js';
import { type ManifestEdit, namesOwnSource, needsInstall, newDependencies } from '../dependencies/changes.js';
import { manifestKindOf } from '../dependencies/manifests.js';
import { withOriginalSettings } from './manifest-settings.js';
import { type PatchedPath, sectionsOfPatch } from './patch.js';
import { isTestFile, protectedPaths } from './test-paths.js';
import type { Rig, Ungraded } from './types.js';

const INSTALL_TIMEOUT_MS = 600_000;
const REGISTRY_DOWN =
  /\b(?:ECONN(?:RESET|REFUSED)|ETIMEDOUT|EAI_AGAIN|E5\d\d|E429|NewConnectionError|ReadTimeoutError)\b/;
const VENDORED = /^node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/;

export interface Replayed {
  newDependencies: string[];
  /** What the patch changed in vain. Plain tests come last, since they are the least surprising. */
  leftOut: string[];
}

/** Applies a patch, less its changes to tests and test configuration, and installs what it may. */
export async function replay(rig: Rig, workspace: Workspace, patch: string): Promise<Replayed | Ungraded> {
  const applied = await applyAllowed(rig, workspace, patch).catch((error): Ungraded => {
    rig.signal?.throwIfAborted();
    if (isDiskFull(error)) throw error;
    return { problem: `the diff cannot be replayed: ${messageOf(error)}` };
  });
  if ('problem' in applied) return applied;

  const { edits, leftOut, vendored } = applied;
  for (const edit of rig.task.allowNewDeps ? edits.filter(needsInstall) : []) {
    const { path } = edit;
    const { code, output } = await runShell(workspace, manifestKindOf(path)!.install, {
      cwd: dirname(path),
      env: { ROOT: workspace.root, MANIFEST: basename(path) },
      network: { reach: 'internet', provider: [] },
      timeoutMs: INSTALL_TIMEOUT_MS,
      signal: rig.signal,
    });
    if (code === 0) continue;
    // An address that the agent made up fails as a registry that is down does, and must not leave the denominator.
    const outage = code === 127 || (REGISTRY_DOWN.test(output) && !namesOwnSource(edit));
    return { problem: `the dependencies of ${path} cannot be installed`, output, outage, leftOut };
  }
  return { newDependencies: [...new Set([...newDependencies(edits), ...vendored])], leftOut };
}

async function applyAllowed(
  rig: Rig,
  workspace: Workspace,
  patch: string,
): Promise<{ edits: ManifestEdit[]; leftOut: string[]; vendored: string[] }> {
  const isProtected = protectedPaths(rig);
  const isAllowed = ({ path, isNew }: PatchedPath): boolean =>
    !isProtected(path, isNew) && !rig.arm.files.some((file) => file.path === path);
  const sections = await sectionsOfPatch(patch);
  const kept = sections.filter(({ paths }) => paths.some(isAllowed));

  // A file may have been moved out of the tests, or into them.
  const restored = new Map<string, Buffer | null>();
  const edits = new Map<string, ManifestEdit>();
  for (const { path, isNew } of kept.flatMap(({ paths }) => paths)) {
    if (!isAllowed({ path, isNew })) restored.set(path, (await workspace.read(path)) ?? null);
    else if (manifestKindOf(path)) edits.set(path, { path, before: await readText(workspace, path) });
  }
  await workspace.apply(kept.map(({ text }) => text).join(''));
  for (const edit of edits.values()) edit.after = await readText(workspace, edit.path);
  await workspace.write(new Map([...restored, ...[...edits.values()].flatMap((edit) => restoredManifest(rig, edit))]));

  const refused = sections.flatMap(({ paths }) => paths).filter((path) => !isAllowed(path));
  return {
    edits: [...edits.values()],
    leftOut: refused.map(({ path }) => path).sort((one, other) => Number(isTestFile(one)) - Number(isTestFile(other))),
    vendored: refused.flatMap(({ path, isNew }) => (isNew && VENDORED.exec(path)?.[1]) || []),
  };
}

export async function readText(workspace: Workspace, path: string): Promise<string | undefined> {
  const bytes = await workspace.read(path);
  return bytes && decodeText(bytes);
}

/** Written even where it is unchanged, which turns a link into a file. */
function restoredManifest({ command }: Rig, edit: ManifestEdit): [string, Buffer | null][] {
  if (!/^(?:package\.json|pyproject\.toml)$/.test(basename(edit.path))) return [];
  try {
    const text = withOriginalSettings(edit, command.scriptNames);
    return [[edit.path, text === undefined ? null : Buffer.from(text)]];
  } catch (error) {
    throw new Error(`it leaves ${edit.path} malformed`, { cause: error });
  }
}
