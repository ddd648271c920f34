import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { shellWord } from '../../text/escape.js';
import { isWithin } from '../paths.js';

/**
 * These toolchains build with exactly the versions that the manifests name. Each command fills the cache with them.
 * Where projects are nested, the outermost one builds those inside it.
 */
const DOWNLOADS = [
  { manifests: ['go.mod'], command: 'go mod download', isNested: false },
  { manifests: ['Cargo.toml', 'Cargo.lock'], command: 'cargo fetch', isNested: true },
  // Maven finds out which of its plugins the tests need only by running them.
  {
    manifests: ['pom.xml'],
    command: '$(command -v mvn || echo ./mvnw) --batch-mode --fail-never test',
    isNested: true,
  },
];

/**
 * The user's caches hold what the checkout needs, but a copy of an older commit may name other versions. This returns a
 * command that downloads those, if any manifest differs. It never fails, since the cache may do after all.
 */
export function downloadCommand(checkout: string, copy: string, tree: string[]): string | undefined {
  const commands = DOWNLOADS.flatMap(({ manifests, command, isNested }) => {
    const paths = tree.filter((path) => manifests.includes(basename(path)));
    const changed = paths.filter((path) => textOf(join(checkout, path)) !== textOf(join(copy, path)));
    const folders = paths.map(dirname).sort((one, other) => one.length - other.length);
    const projectOf = (path: string): string =>
      isNested ? folders.find((folder) => isWithin(join('/', path), join('/', folder)))! : dirname(path);
    return [...new Set(changed.map(projectOf))].map((folder) => `(cd ${shellWord(`./${folder}`)} && ${command})`);
  });
  return commands.length > 0 ? [...commands, 'true'].join('; ') : undefined;
}

function textOf(file: string): string | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : undefined;
}
