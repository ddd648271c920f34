import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { randomInt } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { cli } from '../../support/cli.js';
import { fingerprint, project } from '../../support/project.js';
import { tempFolder, writeFiles } from '../../support/repo.js';

function processesWith(word) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8') === `sleep\0${word}\0`;
    } catch {
      return false;
    }
  });
}

test.each(['SIGINT', 'SIGKILL'])('after %s, the checkout is as it was and no agent process is left', async (signal) => {
  const seconds = `300.${randomInt(1e9)}`;
  const { root } = project({ agent: `rm -rf ./* .git; setsid sleep ${seconds} & sleep ${seconds}` });
  writeFiles(root, { 'draft.txt': 'not committed' });
  const before = fingerprint(root);
  const env = { TMPDIR: tempFolder() };
  const child = cli(root, ['compliance', '--runs', '2'], env);
  await vi.waitFor(() => expect(processesWith(seconds)).toHaveLength(8), { timeout: 120_000 });

  child.kill(signal);
  expect((await child).exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
  await vi.waitFor(() => expect(processesWith(seconds)).toEqual([]), { timeout: 10_000 });
  expect(fingerprint(root)).toEqual(before);
  expect(existsSync(`${root}/.agents-bench/reports/latest/plan.json`)).toBe(true);

  writeFiles(root, { '.agents-bench/agent.sh': 'echo npm test' });
  expect((await cli(root, ['compliance', '--resume'], env)).exitCode).toBe(0);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
