import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fatesOf } from '../../src/shell/fates.js';
import { parseShell } from '../../src/shell/parse.js';

/** What is known of the command that starts with these words: `ok`, `failed`, `ran`, `skipped` or `unknown`. */
function fateOf(start, line, exit, output) {
  const script = parseShell(line);
  const { ran, ok } = fatesOf(script, { exit, output }).get(
    script.commands.find(({ words }) => words.join(' ').startsWith(start)),
  );
  if (ran === undefined) return 'unknown';
  return !ran ? 'skipped' : ok === undefined ? 'ran' : ok ? 'ok' : 'failed';
}

test.each([
  ['npm test', 0, '', 'ok'],
  ['npm test', 1, '', 'failed'],
  ['npm test', undefined, undefined, 'ran'],
  ['false && npm test', undefined, undefined, 'skipped'],
  ['if true; then ls; else npm test; fi', 0, '', 'skipped'],
  ['if [ -f a ]; then echo found; else npm test; fi', 0, 'found\n', 'skipped'],
  ['if [ -f a ]; then ls; else npm test; fi', 0, '', 'unknown'],
  ['cd web && npm test', 1, 'oops', 'failed'],
  ['cd web && npm test', 1, 'bash: cd: web: No such file or directory', 'unknown'],
  ['npm ci && npm test', 0, '', 'ok'],
  ['npm ci && npm test', 1, 'npm error', 'unknown'],
  ['npm run lint && npm test', 1, ' Tests  2 failed | 5 passed (7)', 'failed'],
  ['npm test && echo PASSED || echo BROKEN', 0, 'BROKEN', 'failed'],
  ['npm test; echo "status $?"', 0, 'status 1', 'failed'],
  ['npm test | tail; echo "status $?"', 0, 'status 0', 'ran'],
  ['npm test | tail; echo "status ${PIPESTATUS[0]}"', 0, 'status 0', 'ok'],
  ['npm test | tail && npm run lint | tail', 0, ' 0 fail\nerror: script "lint" exited with code 1', 'ok'],
  ['npm test || true', 0, '', 'ran'],
  ['set -o pipefail; npm test | tail', 0, '', 'ok'],
  ['set -e; npm test; ls', 0, '', 'ok'],
  ['set -o errexit; false; npm test', 1, '', 'skipped'],
  ['set -e; set +o errexit; npm test; ls', 0, '', 'ran'],
  ['(npm test && echo TESTS_OK && npm run lint) 2>&1 | tail -1', 0, 'done', 'ran'],
  ['sh -c "npm test && echo TESTS_OK; ls" | tail -1', 0, 'a.ts', 'ran'],
  ['{ npm test; echo; } | head -1', 0, 'test result: ok. 3 passed', 'ran'],
  ['npm test > log 2>&1 & echo "started $?"', 0, 'started 0', 'ran'],
  ['(npm test && echo TESTS_OK) &', 0, '', 'ran'],
  ['npm test 2>&1 | tail -5', 0, '      Tests  3 passed (3)\n     Errors  1 error', 'failed'],
  ['sleep 900; npm test', 143, '', 'unknown'],
  ['npm test 2>&1 | tail -5', 0, ' Test Files  3 passed (3)\n      Tests  7 passed (7)', 'ok'],
  ['npm test 2>&1 | tail -5', 0, '\u001B[31m Tests \u001B[0m 1 failed | 6 passed (7)', 'failed'],
  ['npm test 2>&1 | tail -5', 0, ' Tests  7 passed (7)\nnpm error Lifecycle script `test` failed', 'failed'],
  ['npm test 2>&1 | tail -2', 0, 'Start at 10:00\nDuration 1s', 'ran'],
  ['npm test 2>&1 | head -1', 0, 'test result: ok. 3 passed', 'ran'],
  ['npm test 2>&1 | grep ok', 0, 'test result: ok. 3 passed', 'ran'],
  ['npm test 2>&1 | grep -E "pass|fail"', 0, ' 12 pass\n 0 fail', 'ok'],
  ['npm test > log 2>&1; tail log', 0, '=== 4 passed in 0.2s ===', 'ok'],
  ['npm test > /dev/null; cat old.log', 0, '=== 4 passed in 0.2s ===', 'ran'],
])('%j with exit %s and the output %j: the tests are %s', (line, exit, output, fate) => {
  expect(fateOf('npm test', line, exit, output)).toBe(fate);
});

test('a compiler that printed nothing into a pipe has succeeded', () => {
  expect(fateOf('npx tsc', 'npx tsc --noEmit 2>&1 | head -20', 0, '')).toBe('ok');
  expect(fateOf('npx tsc', 'npx tsc --noEmit 2>&1 | grep a.ts | head', 0, '')).toBe('ran');
  expect(fateOf('npx tsc', 'npx tsc --noEmit 2>&1 | head', 0, 'a.ts(1,1): error TS2304: x')).toBe('failed');
});

test('whatever is said of a random line is what bash really did', () => {
  const { line } = fc.letrec((part) => ({
    line: fc.oneof(
      { depthSize: 'medium', maxDepth: 4 },
      fc.constantFrom(
        'job # 0',
        'job # 1',
        'job # 0',
        'job # 1',
        'true',
        'false',
        'exit 1',
        'job # 1 | job # 0',
        'job # 0 | job # 1',
      ),
      fc
        .tuple(part('line'), fc.constantFrom('&&', '||', ';', '|'), part('line'))
        .map(([a, operator, b]) => `{ ${a}; } ${operator} { ${b}; }`),
      fc.tuple(part('line'), part('line'), part('line')).map(([a, b, c]) => `if ${a}; then ${b}; else ${c}; fi`),
      part('line').chain((inner) =>
        fc.constantFrom(`( ${inner} )`, `{ ! { ${inner}; }; }`, `for x in a b; do ${inner}; done`),
      ),
    ),
  }));
  const property = fc.property(
    fc.constantFrom('', 'set -e; ', 'set -o pipefail; ', 'set -eo pipefail; '),
    line,
    (options, template) => {
      let count = 0;
      const text = options + template.replaceAll('#', () => String(count++));
      const { status, stderr } = spawnSync('bash', ['-c', `job() { echo "$1" >&2; return "$2"; }; ${text}`], {
        encoding: 'utf8',
      });
      const script = parseShell(text);
      const fates = fatesOf(script, { exit: status });
      for (const command of script.commands.filter(({ words }) => words[0] === 'job')) {
        const { ran, ok } = fates.get(command);
        const reallyRan = stderr.split('\n').includes(command.words[1]);
        if (ran !== undefined) expect(ran, text).toBe(reallyRan);
        if (reallyRan && ok !== undefined) expect(ok, text).toBe(command.words[2] === '0');
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 400) });
});
