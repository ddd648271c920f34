export interface TestResult {
  /** The file and suites around it, as far as the format tells, and then its own name. */
  path: string[];
  outcome: 'passed' | 'failed' | 'skipped';
}

export interface ReportFormat {
  name: string;
  /** Matches a report in this format. */
  signature: RegExp;
  /** Throws where the report is malformed or cut short. */
  parse(text: string): TestResult[];
}
