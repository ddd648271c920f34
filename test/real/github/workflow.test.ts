import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { cli, entryPoint } from '../../support/cli.js';
import { project } from '../../support/project.js';
import { tempFolder, writeFiles } from '../../support/repo.js';

const WORKFLOW = '.github/workflows/agents-bench.yml';
const packageRoot = join(dirname(entryPoint), '..');

test('actionlint passes the workflow, and one that uses the action', async () => {
  const { root } = project({ files: { 'package-lock.json': '{}' } });
  await cli(root, ['init', '--ci', '--agent', 'claude']);
  const steps = "      - uses: ./\n        with: { agent: codex, budget: '5' }\n";
  writeFiles(root, {
    'action.yml': readFileSync(join(packageRoot, 'action.yml')),
    '.github/workflows/short.yml': `on: push\njobs:\n  gate:\n    runs-on: ubuntu-latest\n    steps:\n${steps}`,
  });
  const env = { PATH: `${packageRoot}/.cache/tools/bin:${process.env.PATH}` };
  expect(await execa('actionlint', { cwd: root, env, reject: false })).toMatchObject({ exitCode: 0, stdout: '' });
});

test("actionlint passes this repository's own workflows", async () => {
  const env = { PATH: `${packageRoot}/.cache/tools/bin:${process.env.PATH}` };
  const result = await execa('actionlint', { cwd: packageRoot, env, reject: false });
  expect(result).toMatchObject({ exitCode: 0, stdout: '' });
});

/** Runs the workflow's shell steps as a runner would. npm installs into a temp folder; sudo and gh only pretend. */
async function runSteps(root, artifact) {
  const [bin, prefix] = [tempFolder(), tempFolder()];
  const { stdout: npm } = await execa('sh', ['-c', 'command -v npm']);
  const programs = {
    npm: `echo "npm $*" >>'${bin}/log'; exec '${npm}' "$@"`,
    sudo: `echo "sudo $*" >>'${bin}/log'`,
    sysctl: 'echo 1',
    gh: `case "$2 $3" in list*) echo 12; echo 11;; "download 11") cp -r '${artifact}' .agents-bench/reports;; *) exit 1;; esac`,
  };
  for (const [name, script] of Object.entries(programs)) {
    writeFiles(bin, { [name]: `#!/bin/sh\n${script}\n` });
    chmodSync(join(bin, name), 0o755);
  }
  const runner = {
    npm_config_prefix: prefix,
    PATH: `${bin}:${prefix}/bin:${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: tempFolder(),
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKFLOW: 'agents-bench',
    GITHUB_STEP_SUMMARY: join(bin, 'summary'),
  };
  const results = {};
  for (const { name, run, env } of parse(readFileSync(join(root, WORKFLOW), 'utf8')).jobs.gate.steps) {
    // Only npm gets this machine's settings, which tell it where its registry is.
    const installs = name?.startsWith('Install') ?? false;
    const home = installs && { HOME: process.env.HOME };
    const options = { cwd: root, env: { ...runner, ...env, ...home }, extendEnv: installs, reject: false };
    if (run) results[name] = await execa('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', run], options);
  }
  return {
    results,
    log: readFileSync(join(bin, 'log'), 'utf8'),
    summary: readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8'),
  };
}

// The workflow runs on Ubuntu.
test.runIf(process.platform === 'linux')(
  'its shell steps gate in the sandbox, and keep earlier runs for the trend',
  async () => {
    const { root } = project();
    const reports = join(root, '.agents-bench/reports');
    const artifact = join(tempFolder(), 'artifact');
    await cli(root, ['init', '--ci']);

    const first = await runSteps(root, artifact);
    expect(Object.values(first.results).map(({ exitCode }) => exitCode)).toEqual([0, 0, 0, 0, 0]);
    expect(first.log).toMatch(
      /sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0\nnpm install --global \S+agents-bench\.tgz/,
    );
    expect(first.summary).toContain('agents-bench check');

    rmSync(join(reports, 'latest'));
    cpSync(reports, artifact, { recursive: true });
    rmSync(reports, { recursive: true });
    writeFiles(root, { 'AGENTS.md': '- Run the tests somehow.\n' });
    const { results } = await runSteps(root, artifact);
    expect(results['Run the gate']).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('::error file=AGENTS.md,line=1'),
    });
    expect(results['Follow the trend'].stdout).toContain('AGENTS.md');
    expect(readdirSync(reports).filter((name) => existsSync(join(reports, name, 'plan.json')))).toHaveLength(3);
  },
);
