import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { packageRoot } from '../../../src/package.js';
import { cli } from '../../support/cli.js';
import { tempFolder } from '../../support/repo.js';
import { FIXED, runCandidates, SAMPLE, taskRepo } from '../../tasks/sample.js';

it('passes the self-test', async () => {
  const { exitCode, stdout } = await cli(tempFolder(), ['verify', '--self-test', '--json']);
  expect(JSON.parse(stdout).checks.map(({ problems }) => problems)).toEqual([[], [], [], []]);
  expect(exitCode).toBe(0);
});

it.each([
  [true, ['/agent']],
  [false, []],
])('with allow_network %s, lets through %j, and never the code under test', async (allowNetwork, expected) => {
  const seen = [];
  const server = createServer((request, response) => response.end(String(seen.push(request.url)))).listen(
    0,
    '127.0.0.1',
  );
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const config = JSON.stringify({ ...JSON.parse(SAMPLE['.agents-bench/config.yaml']), network: [host] });
  const root = taskRepo({ '.agents-bench/config.yaml': config }, { allow_network: allowNetwork });

  const calls = (path) => `fetch("http://${host}/${path}").catch(() => {})`;
  const { states } = await runCandidates(
    root,
    [`node -e '${calls('agent')}'; echo '${FIXED} ${calls('grader')}' > add.js`],
    [],
  );
  expect([states, seen]).toEqual([['success/graded'], expected]);
});

it('hides the bundled answers from an agent, even where its PATH leads to the package', async () => {
  const answers = [
    'cases/service/src/utils/parseUser.ts',
    'cases/tasks/fix-null-check/solution/src/utils/parseUser.ts',
  ];
  const copies = answers.map((path) => `cp ${join(packageRoot, path)} src/utils/`);
  const folder = tempFolder({
    '.agents-bench/config.yaml': 'agents: { mine: { command: [sh, agent.sh] } }',
    'agent.sh': `${copies.join(' || ')} || npm test`,
  });
  const env = { PATH: `${join(packageRoot, 'bin')}:${join(process.execPath, '..')}:/usr/bin:/bin` };
  const { stdout } = await cli(folder, ['tasks', '--agent=mine', '--task=fix-null-check', '--runs=1', '--json'], env);
  expect(JSON.parse(stdout).results[0].trials).toMatchObject([
    { runState: 'completed', reason: 'nothing was changed' },
  ]);
});
