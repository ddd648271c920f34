import { expect, it } from 'vitest';
import { readPackageScripts } from '../../src/tasks/grading/package-scripts.js';
import { testCommandOf } from '../../src/tasks/grading/test-command.js';

const plan = (testCommand, packages = {}) => testCommandOf({ testCommand, file: 'task.yaml' }, packages);
const REPORT = '"$BENCH_ROOT/.test-report-0"';

it.each([
  ['npx jest -c jest.config.js', `npx jest --json --outputFile=${REPORT} -c jest.config.js`],
  [
    'cd web && ./node_modules/.bin/vitest run a',
    `cd web && ./node_modules/.bin/vitest run --reporter=default --reporter=json --outputFile.json=${REPORT} a`,
  ],
  ['uv run pytest -q', `uv run pytest --junitxml=${REPORT} -q`],
  [
    'node --import tsx --test --test-reporter spec a.ts',
    `node --import tsx --test --test-reporter=tap --test-reporter-destination=${REPORT} --test-reporter=spec --test-reporter-destination=stdout a.ts`,
  ],
  ['go test -race ./...', `go test -json >>${REPORT} -race ./...`],
  ['cargo +stable test -q --no-fail-fast -p a', `cargo +stable test --no-fail-fast >>${REPORT} -p a`],
  ['./mvnw -q test', './mvnw --batch-mode --offline -Dmaven.test.failure.ignore=true -q test'],
])('asks %s for a report', (command, expected) => expect(plan(command).command).toBe(expected));

it('follows scripts to the runners', () => {
  const scripts = {
    test: 'npm run jest && npm run py',
    jest: 'jest',
    py: 'pytest',
    pretest: 'node ./build.js',
    start: 'node app.js',
  };
  const { reports, words, rewrittenScripts } = plan('npm t', { 'package.json': scripts });
  expect(reports).toHaveLength(2);
  expect(Object.keys(rewrittenScripts['package.json'])).toEqual(['jest', 'py']);
  expect(words).toContain('build.js');
  expect(words).not.toContain('app.js');
});

it('follows scripts into the packages of a workspace, and into no other', async () => {
  const tested = JSON.stringify({ scripts: { test: 'jest -c setup.js' } });
  const files = {
    'package.json': '{}',
    'pnpm-workspace.yaml': 'packages: [./packages/*, "!packages/old"]',
    'packages/jest/package.json': tested,
    'packages/jest/template/package.json': tested,
    'packages/old/package.json': tested,
  };
  const packages = await readPackageScripts(Object.keys(files), async (path) => Buffer.from(files[path]));
  const { command, rewrittenScripts, words } = plan('pnpm --filter jest test', packages);
  expect(command).toBe('pnpm --filter jest test');
  expect(Object.keys(rewrittenScripts)).toEqual(['packages/jest/package.json']);
  expect(words).toContain('packages/jest/setup.js');
});

it('says so where it cannot work the report out', () => {
  expect(() => plan('make test')).toThrow(/task.yaml: .*\n.*success_criteria.report/);
});
