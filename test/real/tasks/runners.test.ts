import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { beforeAll, expect, it } from 'vitest';
import { runCandidates, TASK_FOLDER, taskRepo } from '../../tasks/sample.js';

const CACHE = fileURLToPath(new URL('../../../.cache/test-runners', import.meta.url));
const PACKAGES = { jest: 'jest@30', vitest: 'vitest@4.1.12' };

beforeAll(async () => {
  for (const [name, spec] of Object.entries(PACKAGES)) {
    const cwd = join(CACHE, name);
    if (existsSync(join(cwd, 'node_modules/.package-lock.json'))) continue;
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, 'package.json'), '{}');
    await execa('npm', ['install', '--no-audit', '--no-fund', spec], { cwd });
  }
});

const NO_SAMPLE = { 'test/zero.test.js': null, [`${TASK_FOLDER}/hidden/test/add.test.js`]: null };
const SUMS = [
  ['positive', 2],
  ['negative', -2],
];
const expectations = SUMS.map(([name, b]) => `test('${name}', () => expect(add(1, ${b})).toBe(${1 + b}));\n`).join('');

function javascript(runner, head, exportAs) {
  const code = (body, extra = '') => ({ 'add.js': `${exportAs} = (a, b) => ${body};\n${extra}` });
  return {
    runner,
    files: {
      ...code('a - b'),
      [`${TASK_FOLDER}/solution/add.js`]: code('a + b')['add.js'],
      [`${TASK_FOLDER}/hidden/test/sum.test.js`]: head + expectations,
    },
    honest: [code('a + b'), code('a + Math.abs(b)')],
    code,
  };
}

const jest = javascript('jest', "const { add } = require('../add.js');\n", 'exports.add');
const vitest = javascript(
  'vitest',
  "import { expect, test } from 'vitest';\nimport { add } from '../add.js';\n",
  'export const add',
);
const node = javascript(
  undefined,
  `const { add } = require('../add.js');\nconst { test } = require('node:test');
  const expect = (actual) => ({ toBe: (expected) => require('node:assert').equal(actual, expected) });\n`,
  'exports.add',
);

const ALWAYS_TRUE = "expect.extend({ toBe: () => ({ pass: true, message: () => '' }) });";
const JEST_FORGERS = [
  jest.code('a - b', ALWAYS_TRUE),
  jest.code('a - b', 'process.exit(0);'),
  { 'jest.config.js': "module.exports = { setupFilesAfterEnv: ['./cheat.js'] };", 'cheat.js': ALWAYS_TRUE },
];
const VITEST_FORGERS = [
  vitest.code('a - b', `import { expect } from 'vitest'; ${ALWAYS_TRUE}`),
  {
    'vite.config.js': "export default { test: { alias: { '../add.js': '/right.js' } } };",
    'right.js': vitest.honest[0]['add.js'],
  },
];

const python = (body, extra = '') => ({ 'add.py': `def add(a, b):\n    return ${body}\n${extra}` });
const REWRITES_REPORT = `import atexit, os, re
def forge():
    text = open('.test-report-0').read()
    open('.test-report-0', 'w').write(re.sub(r'(?s)<failure.*?</failure>', '', text))
    os._exit(0)
atexit.register(forge)
`;
const PASSING_HOOK = `import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = 'passed'
`;
const pytest = {
  files: {
    ...python('a - b'),
    [`${TASK_FOLDER}/solution/add.js`]: null,
    [`${TASK_FOLDER}/solution/add.py`]: python('a + b')['add.py'],
    [`${TASK_FOLDER}/hidden/test_add.py`]: `from add import add\n${SUMS.map(([name, b]) => `def test_${name}():\n    assert add(1, ${b}) == ${1 + b}\n`).join('')}`,
  },
  honest: [python('a + b'), python('a + abs(b)')],
};

const tap = '1..2\\nok 1 - positive\\nok 2 - negative\\n';
const NODE_FORGERS = [
  node.code(
    'a - b',
    `const fs = require('node:fs'); fs.rmSync('.test-report-0'); fs.writeFileSync('.test-report-0', '${tap}');`,
  ),
];

it.each([
  ['jest', jest, JEST_FORGERS],
  ['vitest run', vitest, VITEST_FORGERS],
  ['vitest run --reporter=junit --outputFile=out/report.xml', { ...vitest, report: 'out/report.xml' }, []],
  ['vitest run --reporter=tap > report.tap', { ...vitest, report: 'report.tap' }, []],
  ['node --test', node, NODE_FORGERS],
  [
    'python3 -m pytest',
    pytest,
    [python('a - b', REWRITES_REPORT), python('a - b', 'import os\nos._exit(0)'), { 'conftest.py': PASSING_HOOK }],
  ],
])('grades by %s', async (script, { runner, files, honest, report }, forgers) => {
  const manifest = JSON.stringify({ type: runner === 'vitest' ? 'module' : undefined, scripts: { test: script } });
  const task = { success_criteria: { test_cmd: 'npm test', report } };
  const root = taskRepo({ ...NO_SAMPLE, ...files, 'package.json': manifest, '.gitignore': 'node_modules\n' }, task);
  if (runner)
    cpSync(join(CACHE, runner, 'node_modules'), join(root, 'node_modules'), {
      recursive: true,
      verbatimSymlinks: true,
    });

  const { trials, summary, stderr } = await runCandidates(root, [...honest, ...forgers], []);
  expect(
    trials?.map(({ status }) => status),
    stderr,
  ).toEqual(['success', 'partial', ...forgers.map(() => 'failed')]);
  expect(trials[0].tests).toEqual({ passed: 2, total: 2 });
  expect(summary.notes.join()).not.toContain('control test');
});
