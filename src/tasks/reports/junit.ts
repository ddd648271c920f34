import { Parser } from 'htmlparser2';
import type { ReportFormat, TestResult } from './types.js';

const DEEPEST = 100;

// The parser is lenient, because runners copy control characters and "]]>" from failure messages into the XML.
export const junit: ReportFormat = {
  name: 'JUnit',
  signature: /^\s*</,
  parse(text) {
    const tests: TestResult[] = [];
    const open: { tag: string; suite?: string; test?: TestResult; first?: number }[] = [];
    const suites: TestResult[][] = [];
    let roots = 0;
    let statedFailures = 0;
    const parser = new Parser(
      {
        onopentag(tag, { name = '', classname = '', status }) {
          if (open.length === 0 && ++roots > 1) throw new Error('it holds several documents');
          if (open.length === DEEPEST) throw new Error(`it is nested over ${DEEPEST} deep`);
          const around = open.at(-1)?.test;
          if (around && (tag === 'failure' || tag === 'error')) around.outcome = 'failed';
          if (around?.outcome === 'passed' && tag === 'skipped') around.outcome = 'skipped';
          if (tag === 'testsuite') return void open.push({ tag, suite: name, first: tests.length });
          if (tag !== 'testcase') return void open.push({ tag });

          const path = [...open.map(({ suite }) => suite ?? ''), classname].filter(Boolean);
          const test: TestResult = { path: [...path, name], outcome: status === 'notrun' ? 'skipped' : 'passed' };
          tests.push(test);
          open.push({ tag, test });
        },
        onclosetag() {
          const first = open.pop()?.first;
          if (first !== undefined) suites.push(tests.slice(first));
        },
        oncomment(comment) {
          const [, count] = /^ (?:fail|cancelled) (\d+) $/.exec(comment) ?? [];
          if (count && open.length === 1) statedFailures += Number(count);
        },
      },
      { xmlMode: true },
    );
    parser.write(text);
    if (open.length > 0) throw new Error(`it ends inside <${open.at(-1)!.tag}>`);
    applyUnlistedFailures(tests, suites, statedFailures);
    return tests;
  },
};

/**
 * Node writes a test that has subtests as a suite. If that test itself fails, only the total in a closing comment shows
 * it. So if that total is higher than the report explains, every suite that seems to pass is counted as failed.
 */
function applyUnlistedFailures(tests: TestResult[], suites: TestResult[][], stated: number): void {
  const isFailed = ({ outcome }: TestResult): boolean => outcome === 'failed';
  const passing = suites.filter((suite) => !suite.some(isFailed));
  if (stated <= tests.filter(isFailed).length + suites.length - passing.length) return;
  for (const test of passing.flat()) if (test.outcome === 'passed') test.outcome = 'failed';
}
