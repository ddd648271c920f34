import { existsSync, readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { cli } from '../../support/cli.js';
import { fingerprint, project } from '../../support/project.js';
import { tempFolder, writeFiles } from '../../support/repo.js';
import { detach, sleeper } from '../../workspace/trial.js';

test.each(['SIGINT', 'SIGKILL'])('after %s, the checkout is as it was and no agent process is left', async (signal) => {
  const { command, count } = sleeper();
  const { root } = project({ agent: `rm -rf ./* .git; ${detach(command)}; ${command}`, events: false });
  writeFiles(root, { 'draft.txt': 'not committed' });
  const before = fingerprint(root);
  const env = { TMPDIR: tempFolder() };
  const child = cli(root, ['compliance', '--runs', '2'], env);
  await vi.waitFor(() => expect(count()).toBe(8), { timeout: 120_000 });

  child.kill(signal);
  expect((await child).exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
  // On a Mac, a process that left its group outlasts a killed harness until the next run.
  const left = process.platform === 'darwin' && signal === 'SIGKILL' ? 4 : 0;
  await vi.waitFor(() => expect(count()).toBe(left), { timeout: 10_000 });
  expect(fingerprint(root)).toEqual(before);
  expect(existsSync(`${root}/.agents-bench/reports/latest/plan.json`)).toBe(true);

  writeFiles(root, { '.agents-bench/agent.sh': 'echo npm test' });
  expect((await cli(root, ['compliance', '--resume'], env)).exitCode).toBe(0);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
  expect(count()).toBe(0);
});
