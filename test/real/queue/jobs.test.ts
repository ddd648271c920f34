import { expect, test } from 'vitest';
import { cli } from '../../support/cli.js';
import { project } from '../../support/project.js';
import { tempFolder } from '../../support/repo.js';
import { addPastJobs, OBEYED_ON_EACH_BASE } from '../support/past-jobs.js';
import { expectVerified, redisFor, workerIn } from './rig.js';

test("a worker with no clone starts each job from its base, with today's rules", async () => {
  const redis = await redisFor();
  const agent = `if grep -qs Copy AGENTS.md; then cp version.txt seen.txt; else echo other >seen.txt; fi
    echo "Did \${prompt#Do }"`;
  const { root } = project({ agent, cases: [] });
  addPastJobs(root);
  const home = tempFolder({
    '.agents-bench/config.yaml': 'agents: { mine: { command: [sh, agent.sh] } }',
    'agent.sh': `prompt=$(cat); ${agent}`,
  });
  await workerIn(home, redis);

  const { exitCode, stdout, stderr } = await cli(root, ['compliance', '--runs', '2', '--queue', redis.url, '--json']);
  expect(exitCode, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ calls: 4, results: OBEYED_ON_EACH_BASE });
  await expectVerified(root);
});
