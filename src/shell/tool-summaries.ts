/** These patterns find a tool's summary, which is needed when a pipe or a later command hides its exit status. */
interface Summaries {
  passed: RegExp;
  failed: RegExp;
}

const anyLine = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');

/** A pass needs a line that would have told of failures too, since a filter may have removed the others. */
export const SUMMARIES: Record<'test' | 'check', Summaries> = {
  test: {
    passed: anyLine(
      /^\s*0 fail$/, // Bun
      /^[#ℹ] fail 0$/, // Node
      /^\s*Tests:?\s+(?:\d+ (?:skipped|todo), )*\d+ passed\b/, // Jest, Vitest
      /^[= ]*\d+ passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?))* in [\d.]+s/, // pytest
      /^\s*\d+ passed \([\d.]+m?s?\)$/, // Playwright
      /^Ran \d+ tests? in .*\n\nOK\b/, // unittest
      /^test result: ok\./, // Cargo
      /^ok {2}\t\S+\t/, // Go
      /^\d+ (?:examples?|tests?), 0 failures/, // RSpec, ExUnit
      /^(?:\[INFO\] )?BUILD SUCCESS(?:FUL)?\b/, // Maven, Gradle
    ),
    failed: anyLine(
      /^\s*[1-9]\d* (?:fail|failing|failed|errors?)$/,
      /^[#ℹ] fail [1-9]/,
      /^\s*Errors\s+[1-9]\d* errors?/,
      /^\s*(?:Tests|Test Files|Test Suites):?\s+[1-9]\d* failed/,
      /^[= ]*(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)\b.* in [\d.]+s/,
      /^(?:\(fail\) |--- FAIL: |FAIL\b|FAILED\b|test result: FAILED)/,
      /^\d+ (?:examples?|tests?), [1-9]\d* failures?/,
      /^(?:\[INFO\] )?BUILD FAIL(?:URE|ED)\b/,
    ),
  },
  check: {
    passed: anyLine(
      /^All checks passed!$/, // Ruff
      /^Success: no issues found/, // mypy
      /^All matched files use Prettier code style!$/,
      /^Checked \d+ files? in \S+(?: (?:No fixes applied|Fixed \d+ files?)\.)?$/, // Biome
      /^✖ \d+ problems? \(0 errors/, // ESLint
      /^\s*Finished .* target\(s\) in/, // Cargo
      /^(?:\[INFO\] )?BUILD SUCCESS(?:FUL)?\b/,
      /^✓ built in /, // Vite
    ),
    failed: anyLine(
      /\berror TS\d+:/,
      /^Found [1-9]\d* errors?\b|Some errors were emitted while/,
      /^✖ \d+ problems? \([1-9]\d* errors?/,
      /^\[warn\] Code style issues found/,
      /^error(?:\[E\d+\]:|: could not compile)/,
      /^(?:\[INFO\] )?BUILD FAIL(?:URE|ED)\b/,
    ),
  },
};

/** npm, pnpm, Yarn, Bun and make print this when the script or target that they ran has failed. */
export const TASK_FAILED = anyLine(
  /^npm (?:error|ERR!) /,
  /\bELIFECYCLE\b|\bERR_PNPM_\w+/,
  /^error Command failed with exit code/,
  /^error: script ".*" exited with code|^error: Script not found|: Exited with code [1-9]/,
  /^make(?:\[\d+\])?: \*\*\* /,
  /: command not found\b/,
);

/** This finds such a message if it names the script. */
export const NAMED_FAILURE = /script [`"](.+?)[`"] (?:exited|failed)/g;

/** Tells whether `git commit` or `git push` printed more than git's own output, which means that a hook ran. */
export function showsHookAtWork(output: string): boolean {
  const summaries = Object.values(SUMMARIES).flatMap(({ passed, failed }) => [passed, failed]);
  return [/^…|^[$>] |\b(husky|lefthook|pre-commit|pre-push)\b/m, ...summaries].some(
    (sign) => output.search(sign) !== -1,
  );
}
