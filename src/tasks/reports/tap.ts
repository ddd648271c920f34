import { Parser, type Result } from 'tap-parser';
import type { ReportFormat, TestResult } from './types.js';

export const tap: ReportFormat = {
  name: 'TAP',
  signature: /^(?:TAP version \d|1\.\.\d|(?:not )?ok\b)/m,
  parse(text) {
    if (/^ {400,}(?:# Subtest|(?:not )?ok\b)/m.test(text)) throw new Error('it is nested over 100 deep');
    const parser = new Parser();
    const tests = collect(parser);
    parser.end(text);
    if (parser.bailedOut) throw new Error('the run bailed out');
    if (parser.planStart === -1 || parser.count !== parser.planEnd - parser.planStart + 1) {
      throw new Error('its plan is missing, or does not match its tests');
    }
    return tests;
  },
};

/**
 * Returns the innermost tests, in a list that fills while the parser reads. In TAP, the result line after subtests
 * names their suite.
 */
function collect(parser: Parser): TestResult[] {
  const tests: TestResult[] = [];
  let inner: TestResult[] = [];
  parser.on('child', (child: Parser) => (inner = collect(child)));
  parser.on('assert', ({ name, ok, skip, todo }: Result) => {
    const outcome = skip || todo ? 'skipped' : ok ? 'passed' : 'failed';
    if (inner.length === 0) tests.push({ path: [name], outcome });
    // A suite can fail by itself, after all its tests have passed.
    const failedAlone = outcome === 'failed' && !inner.some((test) => test.outcome === 'failed');
    for (const test of inner)
      tests.push({ path: [name, ...test.path], outcome: failedAlone ? 'failed' : test.outcome });
    inner = [];
  });
  return tests;
}
