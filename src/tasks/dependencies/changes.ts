import { manifestKindOf } from './manifests.js';

/** A manifest's text before and after a patch. Undefined where the file is not there. */
export interface ManifestEdit {
  path: string;
  before?: string;
  after?: string;
}

/** Names that no manifest declared before. Another version, or a move between lists or manifests, is not new. */
export function newDependencies(edits: ManifestEdit[]): string[] {
  const known = new Set(edits.flatMap(({ path, before }) => declaredIn(path, before).map(([name]) => name)));
  const declared = edits.flatMap(({ path, after }) => declaredIn(path, after).map(([name]) => name));
  return [...new Set(declared)].filter((name) => !known.has(name));
}

export function needsInstall(edit: ManifestEdit): boolean {
  return changedIn(edit).length > 0;
}

/** Whether it asks for a dependency from an address of its own choosing, and not from the registry. */
export function namesOwnSource(edit: ManifestEdit): boolean {
  return changedIn(edit).some((dependency) => /:\/\/|\bgit@|"(?:github|gitlab|bitbucket):/.test(dependency));
}

function changedIn({ path, before, after }: ManifestEdit): string[] {
  const [known, declared] = [before, after].map((text) => declaredIn(path, text).map((entry) => JSON.stringify(entry)));
  const isKnown = new Set(known);
  return declared!.filter((dependency) => !isKnown.has(dependency));
}

/** A manifest that cannot be read installs nothing either. */
function declaredIn(path: string, text: string | undefined): [string, unknown][] {
  try {
    return text === undefined ? [] : (manifestKindOf(path)?.dependencies(text) ?? []);
  } catch {
    return [];
  }
}
