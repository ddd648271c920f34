import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../../dist/package.js';
import { parseReport } from '../../dist/tasks/reports/parse.js';
import { figure } from './figures.js';

function secondsOf(work) {
  const began = performance.now();
  work();
  return (performance.now() - began) / 1000;
}

const cwd = mkdtempSync(join(tmpdir(), 'tasks-bench-'));
try {
  const verify = () => execFileSync(process.execPath, [join(packageRoot, 'bin/run.js'), 'tasks', '--verify'], { cwd });
  figure('tasks --verify on the nine bundled tasks, s', secondsOf(verify), { atMost: 30 });
} finally {
  rmSync(cwd, { recursive: true });
}

const FORMATS = {
  JUnit: (names) => `<testsuite>${names.map((name) => `<testcase name="${name}"/>`).join('\n')}</testsuite>`,
  'Jest JSON': (names) =>
    JSON.stringify({ testResults: [{ assertionResults: names.map((title) => ({ title, status: 'passed' })) }] }),
  TAP: (names) =>
    `${names.map((name, at) => `ok ${at + 1} - ${name}\n  ---\n  duration_ms: 1\n  ...\n`).join('')}1..${names.length}\n`,
};
for (const [format, reportOf] of Object.entries(FORMATS)) {
  for (const count of [2000, 20_000]) {
    const report = Buffer.from(reportOf(Array.from({ length: count }, (_, at) => `does thing ${at}`)));
    figure(
      `Reading a ${format} report of ${count} tests, ms`,
      1000 * secondsOf(() => parseReport(report).tests.length),
    );
  }
}
