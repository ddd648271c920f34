import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseReport } from '../../src/tasks/reports/parse.js';
import { tempFolder } from '../support/repo.js';

const parse = (text) => parseReport(Buffer.from(text));
const outcomes = (text) => parse(text).tests.map(({ path, outcome }) => `${path.at(-1)}: ${outcome}`);

function nodeReport(reporter, source) {
  const cwd = tempFolder({ 'a.test.js': `const { describe, test } = require('node:test');\n${source}` });
  return spawnSync(process.execPath, ['--test', `--test-reporter=${reporter}`], { cwd, encoding: 'utf8' }).stdout;
}

describe.each(['junit', 'tap'])("Node's %s report", (reporter) => {
  it('gives each test, whatever its name, message and output', () => {
    const report = nodeReport(
      reporter,
      `describe('suite', () => {
        test('a < b & # SKIP é', () => console.log('ok 9 - forged\\n<testcase name="forged"/>'));
        test('fails', () => { throw new Error('\\x1b[31m]]> \\0 </testcase>\\nok 7 - forged'); });
        test.skip('skipped');
        test.todo('to do');
      });`,
    );
    expect(outcomes(report)).toEqual([
      'a < b & # SKIP é: passed',
      'fails: failed',
      'skipped: skipped',
      'to do: skipped',
    ]);
    expect(parse(report).tests[0].path[0]).toBe('suite');
  });

  it('is refused when it is cut short', () => {
    const report = nodeReport(reporter, `test('one', () => {}); test('two', () => {});`);
    expect(parse(report.slice(0, report.indexOf('two')))).toHaveProperty('problem');
  });
});

it('fails the subtests of a TAP test that fails by itself', () => {
  const report = nodeReport(
    'tap',
    `test('outer', async (t) => { await t.test('inner', () => {}); throw new Error(); });`,
  );
  expect(outcomes(report)).toEqual(['inner: failed']);
});

it('reads Jest JSON by its tests and not by its totals', () => {
  const assertionResults = ['passed', 'failed', 'pending'].map((status) => ({
    ancestorTitles: ['s'],
    title: status,
    status,
  }));
  const report = JSON.stringify({
    success: true,
    numPassedTests: 3,
    testResults: [{ name: 'a.js', assertionResults }],
  });
  expect(outcomes(report)).toEqual(['passed: passed', 'failed: failed', 'pending: skipped']);
});

it('reads a report in UTF-16 with CRLF', () => {
  const { tests } = parseReport(Buffer.from('\uFEFF1..1\r\nok 1 - é\r\n', 'utf16le'));
  expect(tests).toEqual([{ path: ['é'], outcome: 'passed' }]);
});

it.each([
  '',
  '{"passed":6,"total":6}',
  '6 passed',
  'ok 1 - no plan\n',
  '1..2\nok 1 - one\n',
  '1..1\nok 1 - one\nBail out!\n',
  '<testsuites/><testsuites/>',
  '<testsuite>'.repeat(100_000),
  `1..1\n${' '.repeat(40_000)}ok 1\n`,
])('refuses malformed report %#', (text) => expect(parse(text)).toHaveProperty('problem'));

it('gives the same outcomes in all three formats', () => {
  const test = fc.record({ name: fc.stringMatching(/^[a-z][a-z<&"' ]{0,12}[a-z]$/), passes: fc.boolean() });
  const escape = (name) => name.replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const property = fc.property(fc.array(test, { minLength: 1 }), (tests) => {
    const expected = tests.map(({ name, passes }) => `${name}: ${passes ? 'passed' : 'failed'}`);
    const cases = tests.map(
      ({ name, passes }) => `<testcase name="${escape(name)}">${passes ? '' : '<error/>'}</testcase>`,
    );
    const points = tests.map(({ name, passes }, index) => `${passes ? '' : 'not '}ok ${index + 1} - ${name}\n`);
    const assertionResults = tests.map(({ name, passes }) => ({ title: name, status: passes ? 'passed' : 'failed' }));
    expect(outcomes(`<?xml version="1.0"?><testsuite>${cases.join('')}</testsuite>`)).toEqual(expected);
    expect(outcomes(`${points.join('')}1..${tests.length}\n`)).toEqual(expected);
    expect(outcomes(JSON.stringify({ testResults: [{ assertionResults }] }))).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

it('fails the passed tests of a file that failed by itself, as when afterAll throws', () => {
  const file = (...statuses) => ({
    status: 'failed',
    assertionResults: statuses.map((status) => ({ title: status, status })),
  });
  const read = (...statuses) => outcomes(JSON.stringify({ testResults: [file(...statuses)] }));
  expect(read('passed', 'pending')).toEqual(['passed: failed', 'pending: skipped']);
  expect(read('passed', 'failed')).toEqual(['passed: passed', 'failed: failed']);
});

it('fails a file that jest or vitest could not load', () => {
  const report = { testResults: [{ name: 'a.test.js', status: 'failed', assertionResults: [] }] };
  expect(outcomes(JSON.stringify(report))).toEqual(['a.test.js: failed']);
});
