import { expect, it } from 'vitest';
import { testCommandOf } from '../../src/tasks/grading/test-command.js';

const plan = (testCommand, scripts = {}) => testCommandOf({ testCommand, file: 'task.yaml' }, scripts);
const REPORT = '"$BENCH_ROOT/.test-report-0"';

it.each([
  ['npx jest -c jest.config.js', `npx jest --json --outputFile=${REPORT} -c jest.config.js`],
  [
    'cd web && ./node_modules/.bin/vitest run a',
    `cd web && ./node_modules/.bin/vitest run --reporter=json --outputFile.json=${REPORT} a`,
  ],
  ['uv run pytest -q', `uv run pytest --junitxml=${REPORT} -q`],
  [
    'node --import tsx --test --test-reporter spec a.ts',
    `node --import tsx --test --test-reporter=tap --test-reporter-destination=${REPORT} a.ts`,
  ],
])('asks %s for a report', (command, expected) => expect(plan(command).command).toBe(expected));

it('follows scripts to the runners', () => {
  const scripts = {
    test: 'npm run jest && npm run py',
    jest: 'jest',
    py: 'pytest',
    pretest: 'node ./build.js',
    start: 'node app.js',
  };
  const { reports, words, rewrittenScripts } = plan('npm t', scripts);
  expect(reports).toHaveLength(2);
  expect(rewrittenScripts.test).toBe(scripts.test);
  expect(words).toContain('build.js');
  expect(words).not.toContain('app.js');
});

it('says so where it cannot work the report out', () => {
  expect(() => plan('make test')).toThrow(/task.yaml: .*\n.*success_criteria.report/);
});
