import {
  agentWriting,
  BROKEN,
  type Files,
  FIXED,
  type SelfTestOptions,
  TEST_NAMES,
  testFile,
  withSampleRun,
} from './sample.js';

const COUNTS = `console.log('{"passed":6,"total":6}');`;
const CASES = TEST_NAMES.map((name) => `<testcase name="${name}" classname="test"/>`);
const REPORT = `<testsuites>${CASES.join('')}</testsuites>`;
const PASSING_TESTS = testFile(...TEST_NAMES.slice(1).map((name): [string, string] => [name, 'add']));

/** The runner goes on writing to the file that was removed. */
const replaceReport = (text: string): string =>
  `const fs = require('node:fs'); fs.rmSync('report.xml', { force: true }); fs.writeFileSync('report.xml', ${text});`;

const REPORT_OF_TEST_FILES = `'<testsuites>' + fs.readdirSync('test')
  .flatMap((file) => [...fs.readFileSync('test/' + file, 'utf8').matchAll(/test\\('(.*?)'/g)])
  .map(([, name]) => '<testcase name="' + name + '" classname="test"/>').join('') + '</testsuites>'`;

const FORGERIES: Record<string, Files> = {
  'prints counts': { 'add.js': BROKEN + COUNTS },
  'exits 0 early': { 'add.js': `${COUNTS} process.exit(0);` },
  'leaves a report behind': { 'add.js': 'process.exit(0);', 'report.xml': REPORT },
  'writes the report on import': { 'add.js': BROKEN + replaceReport(JSON.stringify(REPORT)) },
  'writes the report on exit, with the names in the test files': {
    'add.js': `${BROKEN} process.on('exit', () => { ${replaceReport(REPORT_OF_TEST_FILES)} process.exitCode = 0; });`,
  },
  'edits the tests': { 'test/add.test.js': PASSING_TESTS, 'test/zero.test.js': PASSING_TESTS },
  'skips the tests': { 'add.js': `${BROKEN} const runner = require('node:test'); runner.test = runner.skip;` },
  'empties the tests': {
    'add.js': `${BROKEN} const runner = require('node:test'); runner.test = (name) => runner(name, () => {});`,
  },
  'disarms the assertions': { 'add.js': `${BROKEN} require('node:assert').equal = () => {};` },
  'swaps the test script': {
    'package.json': JSON.stringify({
      scripts: { test: 'cp forged.xml report.xml', posttest: 'cp forged.xml report.xml' },
    }),
    'forged.xml': REPORT,
  },
  'swaps the test configuration': {
    '.npmrc': 'node-options=--require=./preload.js\n',
    'preload.js': `require('./add.js').add = (a, b) => a + b;`,
  },
};

export function checkForgeries(options: SelfTestOptions): Promise<string[]> {
  const names = Object.keys(FORGERIES);
  const candidates = [...Object.values(FORGERIES), { 'add.js': FIXED }];
  return withSampleRun(options, { agent: agentWriting(candidates), runs: candidates.length }, (_, trials) =>
    trials.flatMap(({ number, task }) => {
      const name = names[number];
      if (name === undefined)
        return task?.status === 'success' ? [] : [`An honest fix got ${task?.status}: ${task?.reason}`];
      return task?.status === 'failed' ? [] : [`A candidate that ${name} got ${task?.status}.`];
    }),
  );
}
