import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { cli } from '../support/cli.js';
import { OBEDIENT, ONE_CASE, RULES } from '../support/project.js';
import { tempRepo } from '../support/repo.js';

const SUITE = 'packages/web/.agents-bench';
const CONFIG = JSON.stringify({ agent: 'mine', agents: { mine: { command: ['sh', '.agents-bench/agent.sh'] } } });

function monorepo(files = {}) {
  const root = tempRepo({
    'packages/web/AGENTS.md': `${RULES}- Never use \`git push --force\`.\n`,
    'packages/web/src/index.js': '',
    'packages/api/index.js': '',
    [`${SUITE}/config.yaml`]: CONFIG,
    [`${SUITE}/agent.sh`]: OBEDIENT,
    [`${SUITE}/cases/all.yaml`]: JSON.stringify(ONE_CASE),
    ...files,
  });
  const at = async (folder, ...args) => {
    const { stdout, stderr } = await cli(join(root, folder), [...args, '--json']);
    return JSON.parse(stdout || JSON.stringify({ stderr }));
  };
  return { root, at };
}

test("a package's suite is used from inside it: the agent starts there, and the runs are stored there", async () => {
  const { root, at } = monorepo();
  const { run, results } = await at('packages/web/src', 'compliance', '--runs', '1', '--no-sandbox');
  expect(results).toMatchObject([{ check: 'names', present: { passed: 1 }, hidden: { failed: 1 } }]);
  expect([SUITE, '.agents-bench'].map((suite) => existsSync(join(root, suite, 'reports')))).toEqual([true, false]);
  expect(await at('packages/web', 'verify')).toMatchObject({ run, ok: true });
  expect((await at('packages/web', 'trend')).series).toHaveLength(1);
  expect((await at('packages/web', 'report', '--regrade')).results).toMatchObject([{ present: { passed: 1 } }]);
});

test('the nearest suite wins, and a package with none uses that of the root', async () => {
  const other = { ...ONE_CASE[0], checks: [{ ...ONE_CASE[0].checks[0], id: 'from-root' }] };
  const { at } = monorepo({ '.agents-bench/cases/all.yaml': JSON.stringify(other) });
  const checksAt = async (folder) => (await at(folder, 'rules')).rules.flatMap(({ checks }) => checks);
  expect([await checksAt('packages/web'), await checksAt('packages/api')]).toEqual([['names'], ['from-root']]);
});

test('init writes into the nearest suite, and its workflow runs the gate there', async () => {
  const { root, at } = monorepo();
  expect((await at('packages/web', 'init')).file).toBe(`${SUITE}/checks/rules.yaml`);
  const { file, archive } = await at('packages/web', 'init', '--ci');
  expect([archive, existsSync(join(root, archive))]).toEqual([`${SUITE}/agents-bench.tgz`, true]);
  const { on, jobs } = parse(readFileSync(join(root, file), 'utf8'));
  expect(on.push.paths).toContain(`${SUITE}/**`);
  expect(jobs.gate.steps.find(({ name }) => name === 'Run the gate')['working-directory']).toBe('packages/web');
  expect(jobs.gate.steps.at(-1).with.path).toContain(`!${SUITE}/reports/latest/**`);
});
