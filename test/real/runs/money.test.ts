import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { entryPoint } from '../../support/cli.js';
import { OBEDIENT, project } from '../../support/project.js';
import { tempFolder, tempRepo, writeFiles } from '../../support/repo.js';
import { benchWithStandIn } from '../support/stand-in.js';

const RULE = 'End every answer with the word marzipan.';

function claudeOn(files, steps) {
  const root = tempRepo({
    'AGENTS.md': `- ${RULE}\n`,
    '.agents-bench/cases/all.yaml': JSON.stringify({ id: 'hello', prompt: 'Say hello.', check: 'marzipan' }),
    ...files,
  });
  const run = async (...args) => {
    const options = { agents: ['claude'], scripts: [{ steps }] };
    const result = await benchWithStandIn(root, [...args, '--agent', 'claude', '--json'], options);
    return { ...result, summary: JSON.parse(result.stdout || JSON.stringify({ error: result.stderr })) };
  };
  return { root, run };
}

test('Claude Code is cut off at the budget, which is no outcome, and a sufficient budget lets it finish', async () => {
  const usage = { input: 100_000, cached: 0, output: 10 };
  const work = Array.from({ length: 7 }, (_, step) => ({ shell: `echo ${step}`, usage }));
  const { run } = claudeOn({}, [...work, { text: 'marzipan', usage }]);
  const { summary, requests } = await run('compliance', '--runs', '2', '--budget', '1');
  expect(summary).toMatchObject({ stopped: 'budget', calls: 1 });
  expect(summary.results[0].present).toMatchObject({ outages: 1, passed: 0, failed: 0, notExercised: 0 });
  const priceOfARequest = summary.cost / requests.length;
  expect(summary.cost).toBeLessThan(1 + priceOfARequest);

  const enough = summary.cost + 4 * 8 * priceOfARequest + 0.01;
  const resumed = await run('compliance', '--resume', '--budget', enough.toFixed(2));
  expect(resumed.summary).toMatchObject({ stopped: null, calls: 5, results: [{ present: { passed: 2 } }] });
  // The model reads its cap, so a call whose price is known gets none.
  expect(resumed.requests.at(-1).text).not.toContain('USD budget');
});

test('a sandboxed run leaves a shared folder fit for reuse, and mending that folder ends the reuse', async () => {
  const { root, run } = claudeOn({ '.gitignore': 'node_modules\n', 'node_modules/a/index.js': '' }, [
    { shell: 'touch node_modules/a/index.js' },
    { text: 'marzipan' },
  ]);
  const reused = async () => (await run('compliance', '--runs', '1')).summary.reused;
  expect([await reused(), await reused()]).toEqual([0, 1]);
  writeFiles(root, { 'node_modules/a/index.js': 'mended' });
  expect(await reused()).toBe(0);
});

test.runIf(process.platform === 'linux')(
  'when TMPDIR fills up, every call is counted, the run stops, and a resume completes it',
  async () => {
    const temp = tempFolder();
    const { root, shared, calls } = project({
      agent: `[ $n = 2 ] && [ -e "$SHARED/fill" ] && cat /dev/zero >>${temp}/ballast; ${OBEDIENT}`,
    });
    writeFiles(shared, { fill: '' });
    const onSmallDisk = async (...args) => {
      const disk = ['--dev-bind', '/', '/', '--unshare-net', '--size', String(2 ** 24), '--tmpfs', temp];
      const command = [process.execPath, entryPoint, 'compliance', ...args, '--no-sandbox', '--json'];
      const env = { PATH: process.env.PATH, HOME: tempFolder(), TMPDIR: temp };
      const options = { cwd: root, env, extendEnv: false, reject: false, stdin: 'ignore' };
      const { exitCode, stdout } = await execa('bwrap', [...disk, ...command], options);
      return { exitCode, ...JSON.parse(stdout) };
    };
    const stopped = await onSmallDisk('--runs', '6', '--max-calls', '20');
    expect(stopped).toMatchObject({ exitCode: 3, stopped: 'outage' });
    // A call that started may have met the full disk before the agent could note it.
    const unnoted = stopped.calls - calls();
    expect([0, 1, 2, 3]).toContain(unnoted);
    expect(stopped.calls).toBeLessThan(12);

    rmSync(join(shared, 'fill'));
    const resumed = await onSmallDisk('--resume');
    expect(resumed).toMatchObject({ exitCode: 0, stopped: null, calls: calls() + unnoted });
    expect(resumed.results).toMatchObject([{ present: { passed: 6, failed: 0 }, hidden: { passed: 0, failed: 6 } }]);
  },
);
