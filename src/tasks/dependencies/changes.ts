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

export function needsInstall({ path, before, after }: ManifestEdit): boolean {
  const known = new Set(declaredIn(path, before).map((dependency) => JSON.stringify(dependency)));
  return declaredIn(path, after).some((dependency) => !known.has(JSON.stringify(dependency)));
}

/** A manifest that cannot be read installs nothing either. */
function declaredIn(path: string, text: string | undefined): [string, unknown][] {
  try {
    return text === undefined ? [] : (manifestKindOf(path)?.dependencies(text) ?? []);
  } catch {
    return [];
  }
}
