import { Parser, type Result } from 'tap-parser';
import { testsOfFailedGroup } from './group.js';
import type { ReportFormat, TestResult } from './types.js';

export const tap: ReportFormat = {
  name: 'TAP',
  signature: /^(?:TAP version \d|1\.\.\d|(?:not )?ok\b)/m,
  parse(text) {
    if (/^ {400,}(?:# Subtest|(?:not )?ok\b)/m.test(text)) throw new Error('it is nested over 100 deep');
    const parser = new Parser();
    const tests: TestResult[] = [];
    collectInto(tests, parser);
    parser.end(text);
    if (parser.bailedOut) throw new Error('the run bailed out');
    if (parser.planStart === -1 || parser.count !== parser.planEnd - parser.planStart + 1) {
      throw new Error('its plan is missing, or does not match its tests');
    }
    return tests;
  },
};

/** Adds the innermost tests while the parser reads. In TAP, the result line after subtests names their suite. */
function collectInto(tests: TestResult[], parser: Parser): void {
  let inner: TestResult[] = [];
  parser.on('child', (child: Parser) => {
    inner = [];
    collectInto(inner, child);
  });
  parser.on('assert', ({ name, ok, skip, todo }: Result) => {
    const outcome = skip || todo ? 'skipped' : ok ? 'passed' : 'failed';
    if (inner.length === 0) tests.push({ path: [name], outcome });
    for (const test of outcome === 'failed' ? testsOfFailedGroup(inner) : inner)
      tests.push({ ...test, path: [name, ...test.path] });
    inner = [];
  });
}
