import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { realPathOf } from '../paths.js';
import type { Cache, CacheKind, Share } from './types.js';

const PYTHON = ['pyproject.toml', 'requirements.txt', 'setup.py'];

/**
 * Maven notes which mirror each file came from, and downloads it again if the settings name another. A trial does not get
 * the user's settings, so Maven is pointed away from those notes.
 */
const ANY_MAVEN_MIRROR = '-Daether.enhancedLocalRepository.trackingFilename=_trial.repositories';

// prettier-ignore
const KINDS: CacheKind[] = [
  { name: 'npm', markers: ['package-lock.json', 'npm-shrinkwrap.json'], variable: 'npm_config_cache', defaults: ['.npm'], parts: ['_cacache'] },
  { name: 'pnpm', markers: ['pnpm-lock.yaml'], variable: 'npm_config_store_dir', defaults: ['.local/share/pnpm/store', 'Library/pnpm/store'] },
  { name: 'pnpm-versions', markers: ['pnpm-lock.yaml'], variable: 'PNPM_HOME', defaults: ['.local/share/pnpm', 'Library/pnpm'], parts: ['.tools'], essential: true },
  { name: 'yarn', markers: ['.yarnrc.yml'], variable: 'YARN_GLOBAL_FOLDER', defaults: ['.yarn/berry'], essential: true },
  { name: 'yarn-classic', markers: ['yarn.lock'], variable: 'YARN_CACHE_FOLDER', defaults: ['.cache/yarn', 'Library/Caches/Yarn'] },
  { name: 'corepack', markers: ['pnpm-lock.yaml', 'yarn.lock'], variable: 'COREPACK_HOME', defaults: ['.cache/node/corepack'], essential: true },
  { name: 'bun', markers: ['bun.lock', 'bun.lockb'], variable: 'BUN_INSTALL_CACHE_DIR', defaults: ['.bun/install/cache'] },
  { name: 'pip', markers: PYTHON, variable: 'PIP_CACHE_DIR', defaults: ['.cache/pip', 'Library/Caches/pip'] },
  { name: 'uv', markers: PYTHON, variable: 'UV_CACHE_DIR', defaults: ['.cache/uv'] },
  { name: 'cargo', markers: ['Cargo.toml'], variable: 'CARGO_HOME', defaults: ['.cargo'], parts: ['registry', 'git'], settings: 'config.toml', essential: true },
  { name: 'go-modules', markers: ['go.mod'], variable: 'GOMODCACHE', defaults: ['go/pkg/mod'], essential: true },
  { name: 'go-builds', markers: ['go.mod'], variable: 'GOCACHE', defaults: ['.cache/go-build', 'Library/Caches/go-build'] },
  { name: 'gradle', markers: ['build.gradle', 'build.gradle.kts'], variable: 'GRADLE_USER_HOME', defaults: ['.gradle'], parts: ['caches', 'wrapper'], essential: true },
  { name: 'maven', markers: ['pom.xml'], variable: 'MAVEN_OPTS', prefix: `${ANY_MAVEN_MIRROR} -Dmaven.repo.local=`, defaults: ['.m2/repository'], essential: true },
  { name: 'maven-wrapper', markers: ['mvnw'], variable: 'MAVEN_USER_HOME', defaults: ['.m2'], parts: ['wrapper'], essential: true },
];

export function findCaches(tree: string[]): Cache[] {
  const names = new Set(tree.map((path) => basename(path)));
  return KINDS.filter(({ markers }) => markers.some((name) => names.has(name))).flatMap((kind) => {
    const configured = kind.prefix === undefined ? process.env[kind.variable] : undefined;
    const folder = (configured ? [configured] : kind.defaults.map((path) => join(homedir(), path))).find(existsSync);
    if (folder === undefined) return [];
    const shareOf = (part: string): Share[] => {
      const source = realPathOf(join(folder, part));
      return source ? [{ source, path: join('caches', kind.name, part), target: join(folder, part) }] : [];
    };
    const settings = (kind.settings ? shareOf(kind.settings) : []).find(({ source }) => !holdsSecret(source));
    return { kind, folder, shares: (kind.parts ?? ['.']).flatMap(shareOf), settings };
  });
}

/** If the caches are not mounted, `layer` is the folder that holds their copies. */
export function cacheVariables(caches: Cache[], layer?: string): Record<string, string> {
  return Object.fromEntries(
    caches.map(({ kind, folder }) => [
      kind.variable,
      (kind.prefix ?? '') + (layer === undefined ? folder : join(layer, 'caches', kind.name)),
    ]),
  );
}

function holdsSecret(file: string): boolean {
  return /token|password|secret|key|:\/\/[^/\s]*@/i.test(readFileSync(file, 'utf8'));
}
