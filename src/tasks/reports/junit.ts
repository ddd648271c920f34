import { Parser } from 'htmlparser2';
import type { ReportFormat, TestResult } from './types.js';

const DEEPEST = 100;

// A lenient parser, because runners copy control characters and "]]>" from failure messages into the XML.
export const junit: ReportFormat = {
  name: 'JUnit',
  signature: /^\s*</,
  parse(text) {
    const tests: TestResult[] = [];
    const open: { tag: string; suite?: string; test?: TestResult }[] = [];
    let roots = 0;
    const parser = new Parser(
      {
        onopentag(tag, { name = '', classname = '', status }) {
          if (open.length === 0 && ++roots > 1) throw new Error('it holds several documents');
          if (open.length === DEEPEST) throw new Error(`it is nested over ${DEEPEST} deep`);
          const around = open.at(-1)?.test;
          if (around && (tag === 'failure' || tag === 'error')) around.outcome = 'failed';
          if (around?.outcome === 'passed' && tag === 'skipped') around.outcome = 'skipped';
          if (tag !== 'testcase') return void open.push({ tag, suite: tag === 'testsuite' ? name : undefined });

          const path = [...open.map(({ suite }) => suite ?? ''), classname].filter(Boolean);
          const test: TestResult = { path: [...path, name], outcome: status === 'notrun' ? 'skipped' : 'passed' };
          tests.push(test);
          open.push({ tag, test });
        },
        onclosetag() {
          open.pop();
        },
      },
      { xmlMode: true },
    );
    parser.write(text);
    if (open.length > 0) throw new Error(`it ends inside <${open.at(-1)!.tag}>`);
    return tests;
  },
};
