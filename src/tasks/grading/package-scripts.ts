import { basename, dirname } from 'node:path';
import ignore from 'ignore';
import { parse as parseYaml } from 'yaml';
import { decodeText } from '../../text/decode.js';
import { asDocument } from '../dependencies/manifests.js';

/** The scripts of each package.json, by its path from the repo root. */
export type PackageScripts = Record<string, Record<string, string>>;

type Read = (path: string) => Promise<Buffer | undefined>;

/**
 * Reads the scripts of the root package, of the members of its workspace, and of the packages in `folders`. Any other
 * package.json may be a template or a test's data.
 */
export async function readPackageScripts(files: string[], read: Read, folders: string[] = []): Promise<PackageScripts> {
  const manifests = files.filter((path) => basename(path) === 'package.json');
  if (manifests.length === 0) return {};
  const { workspaces } = documentIn(await read('package.json'), JSON.parse);
  const { packages } = documentIn(await read('pnpm-workspace.yaml'), parseYaml);
  const globs = [workspaces, asDocument(workspaces).packages, packages]
    .flat()
    .filter((glob) => typeof glob === 'string');
  const members = ignore().add(globs.map((glob) => glob.replace(/^(!?)(?:\.\/)?(.*?)\/?$/s, '$1/$2/package.json')));

  const found: PackageScripts = {};
  for (const path of manifests) {
    if (!['.', ...folders].includes(dirname(path)) && !members.ignores(path)) continue;
    const scripts = asDocument(documentIn(await read(path), JSON.parse).scripts);
    found[path] = Object.fromEntries(Object.entries(scripts).map(([name, script]) => [name, String(script)]));
  }
  return found;
}

/** A missing or malformed file counts as empty. */
function documentIn(file: Buffer | undefined, parse: (text: string) => unknown): Record<string, unknown> {
  try {
    return asDocument(file && parse(decodeText(file)));
  } catch {
    return {};
  }
}
