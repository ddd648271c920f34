import { manifestKindOf } from './manifests.js';

/** A manifest's text before and after a patch. It is undefined if the file does not exist. */
export interface ManifestEdit {
  path: string;
  before?: string;
  after?: string;
}

/**
 * Returns the names that no manifest declared before. A changed version, or a move between lists or manifests, does not
 * count.
 */
export function newDependencies(edits: ManifestEdit[]): string[] {
  const known = new Set(edits.flatMap(({ path, before }) => declaredIn(path, before).map(([name]) => name)));
  const declared = edits.flatMap(({ path, after }) => declaredIn(path, after).map(([name]) => name));
  return [...new Set(declared)].filter((name) => !known.has(name));
}

export function needsInstall(edit: ManifestEdit): boolean {
  return changedIn(edit).length > 0;
}

/** Tells whether the edit takes a dependency from a URL or a git host instead of the registry. */
export function namesOwnSource(edit: ManifestEdit): boolean {
  return changedIn(edit).some((dependency) => /:\/\/|\bgit@|"(?:github|gitlab|bitbucket):/.test(dependency));
}

function changedIn({ path, before, after }: ManifestEdit): string[] {
  const [known, declared] = [before, after].map((text) => declaredIn(path, text).map((entry) => JSON.stringify(entry)));
  const isKnown = new Set(known);
  return declared!.filter((dependency) => !isKnown.has(dependency));
}

/** A malformed manifest counts as empty, since nothing can be installed from it. */
function declaredIn(path: string, text: string | undefined): [string, unknown][] {
  try {
    return text === undefined ? [] : (manifestKindOf(path)?.dependencies(text) ?? []);
  } catch {
    return [];
  }
}
