import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { shellWord } from '../../text/escape.js';
import { findProgram } from '../../workspace/isolation/toolchains.js';
import { foldersAbove } from '../../workspace/paths.js';
import { readPackageScripts } from '../grading/package-scripts.js';
import { isTestFile, mayBeTest } from '../grading/test-paths.js';
import { type Fix, fileAt } from './fix.js';

interface Ecosystem {
  extension: RegExp;
  /** `tests` are the commit's test files that have the extension. */
  commands(tests: string[], fix: Fix, root: string): string[] | Promise<string[]>;
}

const ECOSYSTEMS: Ecosystem[] = [
  { extension: /\.py$/, commands: pythonCommands },
  { extension: /\.go$/, commands: goCommands },
  { extension: /\.rs$/, commands: cargoCommands },
  { extension: /\.(?:java|kt|scala|groovy)$/, commands: mavenCommands },
  { extension: /\.[cm]?[jt]sx?$/, commands: scriptCommands },
];

/**
 * Returns the commands to try. One for a whole suite comes before one for the commit's own tests, which serves where an
 * old suite fails with today's dependencies.
 */
export async function testCommandsFor(root: string, fix: Fix): Promise<string[]> {
  const changed = fix.tests.filter(({ isDeleted }) => !isDeleted).map(({ path }) => path);
  const named = changed.filter((path) => isTestFile(path) || mayBeTest(path));
  // A commit may change only the data or the snapshot of a test, which says nothing about the language.
  for (const paths of [[...named, ...fix.inlineTests], changed]) {
    for (const { extension, commands } of ECOSYSTEMS) {
      const tests = paths.filter((path) => extension.test(path));
      if (tests.length > 0) return [...new Set(await commands(tests, fix, root))];
    }
  }
  const code = fix.code.map(({ path }) => path);
  const ecosystem = ECOSYSTEMS.find(({ extension }) => code.some((path) => extension.test(path)));
  return (await ecosystem?.commands(changed, fix, root))?.slice(0, 1) ?? [];
}

function pythonCommands(tests: string[], _: Fix, root: string): string[] {
  const suite = `${existsSync(join(root, '.venv/bin/python')) ? '.venv/bin/python' : 'python3'} -m pytest`;
  return [suite, `${suite} ${quoted(tests)}`];
}

function goCommands(tests: string[], { tree }: Fix): string[] {
  const manifests = tree.filter((path) => basename(path) === 'go.mod');
  const packagesOf = (files: string[]): string[] => [...new Set(files.map((file) => `./${dirname(file)}`))];
  return [
    inEachProject(manifests, tests, () => 'go test ./...'),
    inEachProject(manifests, tests, (files) => `go test ${quoted(packagesOf(files))}`),
  ];
}

function cargoCommands(tests: string[], { tree }: Fix): string[] {
  const manifests = tree.filter((path) => basename(path) === 'Cargo.toml');
  const own = inEachProject(manifests, tests, () => 'cargo test --tests');
  return manifests.length > 1 && manifests.includes('Cargo.toml') ? ['cargo test --workspace --tests', own] : [own];
}

function mavenCommands(tests: string[], { tree }: Fix): string[] {
  if (!tree.includes('pom.xml')) return [];
  const suite = `${tree.includes('mvnw') && !findProgram('mvn') ? './mvnw' : 'mvn'} test`;
  const classes = tests.map((path) => basename(path).replace(/\.\w+$/, ''));
  return [suite, `${suite} -Dsurefire.failIfNoSpecifiedTests=false ${shellWord(`-Dtest=${classes.join()}`)}`];
}

/** In a monorepo the commit's own packages come first, because the whole suite is often far slower. */
async function scriptCommands(tests: string[], { tree, parent }: Fix, root: string): Promise<string[]> {
  const packages = await readPackageScripts(tree, (path) => fileAt(root, parent, path), tests.flatMap(foldersAbove));
  const manifests = Object.keys(packages).filter((path) =>
    /^(?!.*no test specified)./.test(packages[path]!.test ?? ''),
  );
  if (manifests.length === 0) return ['node --test', `node --test ${quoted(tests)}`];
  const suite = tree.includes('pnpm-lock.yaml') ? 'pnpm test' : tree.includes('.yarnrc.yml') ? 'yarn test' : 'npm test';
  const separator = suite === 'npm test' ? ' -- ' : ' ';
  return [
    inEachProject(manifests, tests, () => suite),
    ...(manifests.includes('package.json') ? [suite] : []),
    inEachProject(manifests, tests, (files) => suite + separator + quoted(files)),
  ];
}

/** Runs a command in the folder of each file's nearest manifest. `commandFor` gets the paths from that folder. */
function inEachProject(manifests: string[], files: string[], commandFor: (files: string[]) => string): string {
  const folders = manifests.map(dirname).sort((one, other) => other.length - one.length);
  const projectOf = (file: string): string => folders.find((folder) => file.startsWith(`${folder}/`)) ?? '.';
  return [...new Set(files.map(projectOf))]
    .map((folder) => {
      const command = commandFor(
        files.filter((file) => projectOf(file) === folder).map((file) => relative(folder, file)),
      );
      return folder === '.' ? command : `(cd ${quoted([folder])} && ${command})`;
    })
    .join('; ');
}

function quoted(paths: string[]): string {
  return paths.map((path) => (/^[\w.][\w./-]*$/.test(path) ? path : shellWord(`./${path}`))).join(' ');
}
