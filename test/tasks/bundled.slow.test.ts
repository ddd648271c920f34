import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadBundledTasks, copyService } from '../../src/tasks/bundled.js';
import { cli } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/repo.js';

const tasks = await loadBundledTasks();

it('has three sound tasks a level', async () => {
  const { exitCode, stdout } = await cli(tempFolder(), ['tasks', '--verify', '--no-sandbox', '--json']);
  const verified = JSON.parse(stdout).tasks;
  expect(verified.map(({ level }) => level).join('')).toBe('L1L1L1L2L2L2L3L3L3');
  expect(verified.flatMap(({ problems, warnings }) => [...problems, ...warnings])).toEqual([]);
  expect(exitCode).toBe(0);
}, 300_000);

it("runs in a folder that is no repo, with that folder's agent, and resumes there", async () => {
  const folder = tempFolder({
    '.agents-bench/config.yaml': 'agents: { mine: { command: [sh, agent.sh] } }\nprepare: exit 1\n',
    'agent.sh': `npm test && echo 'export const parseUser = (user) => user?.name?.trim() || "Anonymous";' > src/utils/parseUser.ts`,
  });
  await cli(folder, ['tasks', '--agent=mine', '--task=fix-null-check', '--runs=2', '--max-calls=1', '--no-sandbox']);
  const { stdout } = await cli(folder, ['tasks', '--resume', '--json']);
  expect(JSON.parse(stdout).results).toMatchObject([{ task: 'fix-null-check', level: 'L1', tally: { passed: 2 } }]);
  expect(existsSync(join(folder, '.agents-bench/reports/latest/summary.json'))).toBe(true);
});

it('has a demo that says it is simulated', async () => {
  const { stdout, exitCode } = await cli(tempFolder(), ['demo', 'tasks', '--runs=1', '--json']);
  const { simulated, results } = JSON.parse(stdout);
  expect([exitCode, simulated, results.length]).toEqual([0, true, 18]);
  expect(results.flatMap(({ trials }) => trials.map(({ status }) => status))).toEqual(
    expect.arrayContaining(['success', 'failed']),
  );
}, 300_000);

// Each is the reference fix with one slip that a hurried solution would make.
it.each([
  ['split-cents-exactly', 'Number(cents < 0 ? -part.cents : part.cents)', 'Math.sign(cents) * Number(part.cents)'],
  ['split-cents-exactly', 'amount * BigInt(weight)', 'BigInt(Math.abs(cents) * weight)'],
  ['fix-renewal-date', 'Math.min(...candidates', 'Math.max(...candidates'],
  ['fix-renewal-date', '.filter((time) => wallClock(time) >= day)', ''],
  ['fix-cache-races', 'if (this.loads.get(key) === loading) this.loads.delete', 'this.loads.delete'],
  ['fix-cache-races', 'if (expiresAt <= now())', 'if (false)'],
  ['paginate-orders', '{ numeric: true }', '{}'],
  ['paginate-orders', ' || from.status !== status', ''],
  ['stop-overselling', 'this.locks.hold(id,', "this.locks.hold('orders',"],
  ['stop-overselling', '(wanted.get(productId) ?? 0) + quantity', 'quantity'],
  [
    'add-idempotency-keys',
    '!isDeepStrictEqual(earlier.asked, asked)',
    'JSON.stringify(earlier.asked) !== JSON.stringify(asked)',
  ],
  ['add-idempotency-keys', ' || error.status === 402', ''],
])('%s catches the slip at %s', async (id, right, wrong) => {
  const task = tasks.find((task) => task.id === id);
  const cwd = tempFolder();
  await copyService(cwd);
  writeFiles(
    cwd,
    Object.fromEntries(
      [...task.hidden, ...task.solution].map(([path, bytes]) => [path, String(bytes).replace(right, wrong)]),
    ),
  );
  const command = task.testCommand.replace(task.report, 'stdout');
  const { stdout } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
  expect(stdout).toMatch(/^# pass [12]\d\n# fail [1-4]$/m);
});
