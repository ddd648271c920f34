export interface TestResult {
  /** The test's file and suites, as far as the format gives them, and then its own name. */
  path: string[];
  outcome: 'passed' | 'failed' | 'skipped';
}

export interface ReportFormat {
  name: string;
  /** Matches a report in this format. */
  signature: RegExp;
  /** Throws where the report is malformed or cut short. */
  parse(text: string): TestResult[];
  /** If the runner prints its report in place of its usual output, this returns what a person needs of it. */
  messages?(text: string): string;
}
