import { basename } from 'node:path';
import { parse as parseToml, stringify as stringifyToml } from 'smol-toml';
import type { ManifestEdit } from '../dependencies/changes.js';
import { asDocument } from '../dependencies/manifests.js';

const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepublish', 'preprepare', 'prepare', 'postprepare'];
const RUNNER_KEYS = ['jest', 'vitest', 'mocha', 'ava', 'tap', 'babel', 'config'];

type Setting = [key: string] | [table: string, key: string];

/** Returns the candidate's manifest with the original test settings put back. Throws if the manifest is malformed. */
export function withOriginalSettings({ path, before, after }: ManifestEdit, scriptNames: string[]): string | undefined {
  if (after === undefined) return before;
  if (basename(path) === 'pyproject.toml') {
    const document = parseToml(after);
    return restore(document, parseToml(before ?? ''), [['tool', 'pytest']]) ? stringifyToml(document) : after;
  }
  if (basename(path) !== 'package.json') return after;
  const document = asDocument(JSON.parse(after));
  const settings = [
    ...RUNNER_KEYS.map((key): Setting => [key]),
    ...[...scriptNames, ...INSTALL_SCRIPTS].map((name): Setting => ['scripts', name]),
  ];
  return restore(document, asDocument(JSON.parse(before ?? '{}')), settings)
    ? JSON.stringify(document, null, 2)
    : after;
}

/** Returns true if any setting had to be put back. */
function restore(document: Record<string, unknown>, original: Record<string, unknown>, settings: Setting[]): boolean {
  const before = JSON.stringify(document);
  for (const [first, second] of settings) {
    const [from, to] = second ? [asDocument(original[first]), asDocument(document[first])] : [original, document];
    const key = second ?? first;
    if (from[key] === undefined) {
      delete to[key];
    } else {
      to[key] = from[key];
      if (second) document[first] = to;
    }
  }
  return JSON.stringify(document) !== before;
}
