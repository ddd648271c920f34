import * as z from 'zod';
import { testsOfFailedGroup } from './group.js';
import type { ReportFormat, TestResult } from './types.js';

const assertion = z.object({ ancestorTitles: z.array(z.string()).default([]), title: z.string(), status: z.string() });
const report = z.object({
  testResults: z.array(
    z.object({ name: z.string().default(''), status: z.string().optional(), assertionResults: z.array(assertion) }),
  ),
});

export const jestJson: ReportFormat = {
  name: 'Jest JSON',
  signature: /^\s*\{/,
  parse(text) {
    const parsed = report.safeParse(JSON.parse(text));
    if (!parsed.success) throw new Error(`${parsed.error.issues[0]!.path.join('.')} is missing or malformed`);
    return parsed.data.testResults.flatMap(({ name, status, assertionResults }): TestResult[] => {
      // A file that cannot be loaded lists no tests. It counts as a failure, or its tests would be missed in silence.
      if (status === 'failed' && assertionResults.length === 0) return [{ path: [name], outcome: 'failed' }];
      const tests = assertionResults.map(({ ancestorTitles, title, status }): TestResult => ({
        path: [name, ...ancestorTitles, title],
        outcome: status === 'passed' || status === 'failed' ? status : 'skipped',
      }));
      return status === 'failed' ? testsOfFailedGroup(tests) : tests;
    });
  },
};
