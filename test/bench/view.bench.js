// How long `view` takes from the command to its first screen, in tmux.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openTerminal } from '../support/tmux.js';
import { figure } from './figures.js';
import { storeRun } from './made-up-run.js';

const folder = mkdtempSync(join(tmpdir(), 'bench-view-'));
const terminal = openTerminal(folder);
const format = (seconds) => `${seconds.toFixed(2)} s`;

try {
  await terminal.ready();
  console.log('view, on made-up trials: the best of three. CPU time is the whole process, quitting included.');
  for (const shape of [
    { cases: 5, checks: 2, runs: 20 },
    { cases: 20, checks: 4, runs: 250 },
    { cases: 1, checks: 10, runs: 5000 },
    { cases: 1000, checks: 1, runs: 5 },
  ]) {
    const run = storeRun(mkdtempSync(join(folder, 'repo-')), shape);
    let [wall, answers, cpu] = [Infinity, Infinity, Infinity];
    for (let repeat = 0; repeat < 3; repeat++) {
      const mark = `took-${shape.cases}-${repeat}`;
      const start = performance.now();
      terminal.type(`TIMEFORMAT='${mark} %U %S'; time agents-bench view ${run.folder}`);
      await terminal.waitFor(/q quit/);
      wall = Math.min(wall, (performance.now() - start) / 1000);
      terminal.press('j');
      await terminal.waitFor(/^2 of /m);
      answers = Math.min(answers, (performance.now() - start) / 1000);
      terminal.press('q');
      const times = new RegExp(`${mark} ([\\d.]+) ([\\d.]+)`);
      const [, user, system] = times.exec(await terminal.waitFor(times));
      cpu = Math.min(cpu, Number(user) + Number(system));
    }
    const work = `${run.records.length} trials, ${shape.cases * shape.checks} checks`;
    figure(`Opens with ${work}`, wall, { format, atMost: 1 });
    figure('  has answered its first key', answers, { format });
    figure('  CPU time', cpu, { format });
  }
} finally {
  terminal.close();
  rmSync(folder, { recursive: true, force: true });
}
