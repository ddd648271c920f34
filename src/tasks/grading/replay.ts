import { basename, dirname } from 'node:path';
import { isDiskFull, messageOf } from '../../errors.js';
import { decodeText } from '../../text/decode.js';
import { runShell } from '../../workspace/shell.js';
import type { Workspace } from '../../workspace/types.js';
import { type ManifestEdit, namesOwnSource, needsInstall, newDependencies } from '../dependencies/changes.js';
import { manifestKindOf } from '../dependencies/manifests.js';
import { mayHoldInlineTests, splitInlineTests, withInlineTests } from './inline-tests.js';
import { withOriginalSettings } from './manifest-settings.js';
import { type PatchedPath, sectionsOfPatch } from './patch.js';
import { isTestFile, protectedPaths } from './test-paths.js';
import type { TestSetup, Ungraded } from './types.js';

const INSTALL_TIMEOUT_MS = 600_000;
const REGISTRY_DOWN =
  /\b(?:ECONN(?:RESET|REFUSED)|ETIMEDOUT|EAI_AGAIN|E5\d\d|E429|NewConnectionError|ReadTimeoutError)\b/;
const VENDORED = /^node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/;

export interface Replayed {
  newDependencies: string[];
  /** The patch's changes to these paths were not applied. Test files come last, since they are the least surprising. */
  leftOut: string[];
}

/** Applies a patch without its changes to tests and test configuration, and installs any allowed dependencies. */
export async function replay(setup: TestSetup, workspace: Workspace, patch: string): Promise<Replayed | Ungraded> {
  const applied = await applyAllowed(setup, workspace, patch).catch((error): Ungraded => {
    setup.signal?.throwIfAborted();
    if (isDiskFull(error)) throw error;
    return { problem: `the diff cannot be replayed: ${messageOf(error)}` };
  });
  if ('problem' in applied) return applied;

  const { edits, leftOut, vendored } = applied;
  for (const edit of setup.task.allowNewDeps ? edits.filter(needsInstall) : []) {
    const { path } = edit;
    const { code, output } = await runShell(workspace, manifestKindOf(path)!.install, {
      cwd: dirname(path),
      env: { ROOT: workspace.root, MANIFEST: basename(path) },
      network: { reach: 'internet', provider: [] },
      timeoutMs: INSTALL_TIMEOUT_MS,
      signal: setup.signal,
    });
    if (code === 0) continue;
    // An address that the agent made up fails just as a registry that is down does, but it is the agent's failure.
    const outage = code === 127 || (REGISTRY_DOWN.test(output) && !namesOwnSource(edit));
    return { problem: `the dependencies of ${path} cannot be installed`, output, outage, leftOut };
  }
  return { newDependencies: [...new Set([...newDependencies(edits), ...vendored])], leftOut };
}

async function applyAllowed(
  setup: TestSetup,
  workspace: Workspace,
  patch: string,
): Promise<{ edits: ManifestEdit[]; leftOut: string[]; vendored: string[] }> {
  const isProtected = protectedPaths(setup);
  const isAllowed = ({ path, isNew }: PatchedPath): boolean =>
    !isProtected(path, isNew) && !setup.arm.files.some((file) => file.path === path);
  const sections = await sectionsOfPatch(patch);
  const kept = sections.filter(({ paths }) => paths.some(isAllowed));

  // A file may have been moved out of the tests, or into them.
  const restored = new Map<string, Buffer | null>();
  const edits = new Map<string, ManifestEdit>();
  const inlineTests = new Map<string, string>();
  for (const { path, isNew } of kept.flatMap(({ paths }) => paths)) {
    if (!isAllowed({ path, isNew })) restored.set(path, (await workspace.read(path)) ?? null);
    else if (manifestKindOf(path)) edits.set(path, { path, before: await readText(workspace, path) });
    else if (mayHoldInlineTests(path)) inlineTests.set(path, splitInlineTests(await workspace.read(path)).tests);
  }
  await workspace.apply(kept.map(({ text }) => text).join(''));
  for (const [path, tests] of inlineTests) {
    const file = await workspace.read(path);
    if (file) restored.set(path, withInlineTests(file, tests));
  }
  for (const edit of edits.values()) edit.after = await readText(workspace, edit.path);
  await workspace.write(
    new Map([...restored, ...[...edits.values()].flatMap((edit) => restoredManifest(setup, edit))]),
  );

  const refused = sections.flatMap(({ paths }) => paths).filter((path) => !isAllowed(path));
  return {
    edits: [...edits.values()],
    leftOut: refused.map(({ path }) => path).sort((one, other) => Number(isTestFile(one)) - Number(isTestFile(other))),
    vendored: refused.flatMap(({ path, isNew }) => (isNew && VENDORED.exec(path)?.[1]) || []),
  };
}

async function readText(workspace: Workspace, path: string): Promise<string | undefined> {
  const bytes = await workspace.read(path);
  return bytes && decodeText(bytes);
}

/** The manifest is written even if it is unchanged, so that a link in its place becomes a file. */
function restoredManifest({ command }: TestSetup, edit: ManifestEdit): [string, Buffer | null][] {
  if (!/^(?:package\.json|pyproject\.toml)$/.test(basename(edit.path))) return [];
  try {
    const text = withOriginalSettings(edit, command.scriptNames);
    return [[edit.path, text === undefined ? null : Buffer.from(text)]];
  } catch (error) {
    throw new Error(`it leaves ${edit.path} malformed`, { cause: error });
  }
}
