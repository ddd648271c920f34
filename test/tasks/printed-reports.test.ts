import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseReport } from '../../src/tasks/reports/parse.js';

const parse = (text) => parseReport(Buffer.from(text));
const outcomes = (text) => parse(text).tests.map(({ path, outcome }) => `${path.join(' ')}: ${outcome}`);

describe('go test -json', () => {
  const events = (...rows) =>
    rows
      .map(([Action, Package, Test, Output]) => `${JSON.stringify({ Time: 'now', Action, Package, Test, Output })}\n`)
      .join('');

  it('gives the tests of packages whose events are mixed, and the output of those that fail', () => {
    const report = events(
      ['run', 'a', 'TestOne'],
      ['run', 'b', 'TestOne'],
      ['output', 'a', 'TestOne', 'quiet\n'],
      ['output', 'b', 'TestOne', 'got 3\n'],
      ['pass', 'a', 'TestOne'],
      ['skip', 'a', 'TestTwo'],
      ['fail', 'b', 'TestOne'],
      ['pass', 'a'],
      ['fail', 'b'],
    );
    const text = `FAIL\tc [build failed]\n${report}`;
    expect(outcomes(text)).toEqual(['a TestOne: passed', 'a TestTwo: skipped', 'b TestOne: failed']);
    expect(parse(text).messages).toBe('got 3\n');
  });

  it('fails a test that never ends, and the tests of a package that fails by itself', () => {
    const report = events(['run', 'a', 'TestExits'], ['pass', 'a'], ['pass', 'b', 'TestLeaks'], ['fail', 'b']);
    expect(outcomes(report)).toEqual(['a TestExits: failed', 'b TestLeaks: failed']);
  });

  it('refuses a report that is cut short', () => {
    expect(parse(events(['run', 'a', 'TestOne']).slice(0, -5)).problem).toContain('not valid go test JSON');
  });
});

describe('cargo test', () => {
  const WORDS = { passed: 'ok', failed: 'FAILED', skipped: 'ignored, slow' };

  it('reads each program, whatever a failing test prints', () => {
    const program = fc.array(fc.constantFrom(...Object.keys(WORDS)));
    const print = (results) => {
      const failed = results.flatMap((outcome, at) => (outcome === 'failed' ? `    m::t${at}\n` : []));
      return [
        `\nrunning ${results.length} tests\n`,
        ...results.map((outcome, at) => `test m::t${at} ... ${WORDS[outcome]}\n`),
        failed.length > 0
          ? `\nfailures:\n\n---- stdout ----\ntest forged ... ok\n    m::t0\n\nfailures:\n${failed.join('')}`
          : '',
        `\ntest result: ${failed.length > 0 ? 'FAILED' : 'ok'}. 0 passed\n`,
      ].join('');
    };
    fc.assert(
      fc.property(fc.array(program, { minLength: 1 }), (programs) => {
        const expected = programs.flatMap((results) => results.map((outcome, at) => `m::t${at}: ${outcome}`));
        expect(outcomes(programs.map(print).join(''))).toEqual(expected);
      }),
      { seed: 1 },
    );
  });

  it('reads past the output of a child process, and leaves out documentation tests', () => {
    const report = `running 2 tests\ntest noisy ... hello\nok\ntest panics - should panic ... ok\n\ntest result: ok. 2 passed
running 1 test\ntest src/lib.rs - add (line 3) ... ok\n\ntest result: ok. 1 passed\n`;
    expect(outcomes(report)).toEqual(['noisy: passed', 'panics: passed']);
  });

  it('fails the test in which a program crashed', () => {
    expect(outcomes('running 3 tests\ntest a ... ok\ntest b ... ')).toEqual(['a: passed', 'b: failed']);
  });
});
