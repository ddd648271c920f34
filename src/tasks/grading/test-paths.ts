import { basename, dirname } from 'node:path';
import ignore from 'ignore';
import { isInstructionPath } from '../../instructions/names.js';
import { foldersAbove } from '../../workspace/paths.js';
import { manifestKindOf } from '../dependencies/manifests.js';
import type { TestSetup } from './types.js';

const rules = (...patterns: string[]): ((path: string) => boolean) => {
  const matcher = ignore({ allowRelativePaths: true, ignorecase: false }).add(
    patterns.flatMap((line) => line.split(' ')),
  );
  return (path) => matcher.ignores(path);
};

/** Data files such as `api.spec.yaml` and `.env.test.local` are not tests. */
export const isTestFile = rules(
  '*.test.* *.spec.* *_test.* *_spec.rb test_*.py tests.rs *_tests.rs',
  '!*.json !*.yaml !*.yml !*.md !.env*',
);

const isInRunnersFolder = rules('/test/ /tests/ __tests__ __mocks__ __snapshots__ __fixtures__ testdata');

/**
 * Tells whether a path lies in a folder of tests, given the repo's files and its hidden tests. A name is not enough:
 * an agent may make a folder such as `src/test` for its code, and a `spec` folder may hold a protocol's rules.
 */
export function testFoldersIn(files: string[], hidden: string[] = []): (path: string) => boolean {
  const above = (name: RegExp, paths: string[]): string[] =>
    paths.flatMap(foldersAbove).filter((folder) => name.test(basename(folder)));
  const specs = files.filter((path) => isTestFile(path) || /[a-z](?:Spec|Test)\.|^spec_helper\./.test(basename(path)));
  const folders = new Set([...above(/^tests?$/, [...files, ...hidden]), ...above(/^spec$/, [...specs, ...hidden])]);
  return (path) => isInRunnersFolder(path) || foldersAbove(path).some((folder) => folders.has(folder));
}

export const isTestConfiguration = rules(
  'jest.* jest-setup.* vitest.* vite.config.* setupTests.* babel.config.* .babelrc* .swcrc .mocharc* ava.config.*',
  'tsconfig.test.json tsconfig.spec.json',
  'conftest.py pytest.ini .pytest.ini pytest.toml .pytest.toml tox.ini setup.cfg',
  '.npmrc .yarnrc* .pnpmfile.cjs node.config.json pnpm-workspace.yaml',
  '.mvn **/.cargo/config **/.cargo/config.toml',
  // Python would import these in place of the runner, or before it.
  '/pytest.py /pytest /_pytest /pluggy.py /pluggy sitecustomize.py usercustomize.py *.pth *.dist-info *.pyc',
);

/** `node --test` runs files with these names too, but they could equally be the product's own code. */
export const mayBeTest = rules('test.*js test.*ts test-*.*js test-*.*ts *-test.*js *-test.*ts');

const isInstalled = rules('node_modules .venv');

/**
 * Returns a test of whether a candidate's change to a path is left out when its patch is replayed. A candidate may
 * change whatever the reference fix changes, except tests.
 */
export function protectedPaths({
  task,
  command,
  isInTestFolder,
}: TestSetup): (path: string, isNew: boolean) => boolean {
  const named = ignore({ allowRelativePaths: true }).add(task.protect);
  const runsMake = command.words.includes('make');
  // Where the reference fix changes code that lies among tests, a candidate may add to it.
  const fixedFolders = new Set([...task.solution.keys()].filter((path) => !isTestFile(path)).map(dirname));
  return (path, isNew) => {
    if (isInstructionPath(path) || isInstalled(path) || named.ignores(path)) return true;
    if (manifestKindOf(path) && !isInTestFolder(path)) return false;
    if (task.hidden.has(path) || isTestFile(path)) return true;
    if (task.solution.has(path)) return false;
    if (isTestConfiguration(path)) return true;
    if (task.contextPaths.includes(path) && !isInTestFolder(path)) return false;
    if (isNew && fixedFolders.has(dirname(path)) && isInTestFolder(path)) return false;
    const isNamed = command.words.includes(path) || (runsMake && /^(?:GNUm|m|M)akefile$/.test(path));
    return isNamed || isInTestFolder(path) || (!isNew && mayBeTest(path));
  };
}
