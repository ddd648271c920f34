import type { ReportFormat, TestResult } from './types.js';

/** The name of a documentation test has spaces, so it does not match. Those tests are part of the code under test. */
const TEST_LINE = /^test (\S+)(?: - should panic)? \.\.\. (.*)$/gm;

/** This is what `cargo test` prints. Stable Rust has no other report. */
export const libtest: ReportFormat = {
  name: 'cargo test output',
  signature: /^running \d+ tests?\n(?:test |\ntest result: )/m,
  parse: (text) => text.split(/^running \d+ tests?$/m).flatMap(testsOfProgram),
  messages: (text) => text.replace(/^test .* \.\.\. ok\n/gm, ''),
};

/**
 * What a test's child process prints can come between the test's name and its result. So where the program reached its
 * end, the closing list of failures decides. Where it crashed, only a test that is marked "ok" has passed.
 */
function testsOfProgram(text: string): TestResult[] {
  const [progress = '', ...closing] = text.split(/^(?:failures|successes):$/m);
  const failures = new Set(
    text
      .split(/^failures:$/m)
      .slice(1)
      .at(-1)
      ?.match(/(?<=^ {4})\S+$/gm),
  );
  const verdict = /^test result: (ok|FAILED)\. /m.exec(closing.at(-1) ?? progress)?.[1];
  const hasEnded = verdict === 'ok' || (verdict === 'FAILED' && failures.size > 0);
  return [...progress.matchAll(TEST_LINE)].map(([, name = '', result = '']) => {
    if (/^ignored(?:$|, )/.test(result)) return { path: [name], outcome: 'skipped' };
    const passed = !failures.has(name) && (result === 'ok' || (hasEnded && result !== 'FAILED'));
    return { path: [name], outcome: passed ? 'passed' : 'failed' };
  });
}
