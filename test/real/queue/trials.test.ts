import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decompress } from '../../../src/queue/compression.js';
import { sha256 } from '../../../src/text/hash.js';
import { cli } from '../../support/cli.js';
import { OBEDIENT, project, RULES } from '../../support/project.js';
import { commitAll, tempFolder, writeFiles } from '../../support/repo.js';
import { expectVerified, redisFor, workerIn } from './rig.js';

const sandboxed = (root, ...args) => cli(root, [...args, '--json']);

/** All that is sent to this Redis, with payloads opened. */
async function overhear({ client }) {
  const monitor = await client.monitor();
  const words = [];
  monitor.on('monitor', (_, args) => words.push(...args));
  return async () => {
    monitor.disconnect();
    const payloads = words.join(' ').match(/H4sI[\w+/=]+/g);
    return [...words, ...(await Promise.all(payloads.map((payload) => decompress(payload).catch(() => ''))))].join(
      '\n',
    );
  };
}

test('a worker prepares in its own sandbox, with its own key and shared folder, and fetches the code once', async () => {
  const [password, key] = ['p@ss/word-4711', 'sk-worker-0123456789'];
  const redis = await redisFor(password);
  const heard = await overhear(redis);
  const agent = `cat built node_modules/from; echo "$MY_KEY"; ${OBEDIENT}`;
  const { root, latest, records } = project({
    agent,
    config: { prepare: 'cat code.txt >built' },
    files: { '.gitignore': 'node_modules\n', 'code.txt': 'the code\n', 'node_modules/from': 'coordinator\n' },
  });
  const home = tempFolder({
    '.agents-bench/config.yaml': `agents: { mine: { command: [sh, agent.sh], env: { MY_KEY: ${key} } } }`,
    'agent.sh': agent,
    'node_modules/from': 'worker\n',
  });
  const worker = (await workerIn(home, redis)).process;

  const first = await sandboxed(root, 'compliance', '--runs', '3', '--queue', redis.url);
  expect(first.exitCode, first.stderr).toBe(0);
  expect(JSON.parse(first.stdout)).toMatchObject({
    calls: 6,
    results: [{ present: { passed: 3 }, hidden: { failed: 3 } }],
  });
  expect(first.stdout).toContain("6 trials ran with a worker's own arguments or settings");
  expect(records()[0].worker.name).toContain(`:${worker.pid}`);
  expect(readFileSync(join(latest(), 'trials/00001/stdout.txt'), 'utf8')).toContain('the code\nworker\n[redacted]\n');
  await expectVerified(root);

  const second = await sandboxed(root, 'compliance', '--runs', '3', '--max-calls', '2', '--queue', redis.url);
  expect(second.stderr).toMatch(/--resume --queue redis:\/\/127\.0\.0\.1:\d+ /);
  expect(worker.said().match(/Fetching snapshot/g)).toHaveLength(1);
  const stored = readdirSync(latest(), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = stored.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
  expect([...texts, first.stderr, second.stderr, worker.said()].join()).not.toContain('word-4711');
  const traffic = await heard();
  expect(traffic).toContain('the code');
  expect(traffic).not.toContain(key);
  await expect.poll(() => redis.client.keys('*'), { timeout: 10_000 }).toEqual([]);
});

test('a task is graded by the coordinator, and no hidden test crosses, even from a linked folder', async () => {
  const redis = await redisFor();
  const heard = await overhear(redis);
  const hidden =
    "// HIDDEN-MARK\nrequire('node:test')('two', () => require('node:assert').equal(require('./n.js'), 2));";
  const { root } = project({ agent: 'echo "module.exports = 2;" >n.js', cases: [] });
  writeFiles(root, {
    'n.js': 'module.exports = 1; // VISIBLE-MARK\n',
    'kept/two/task.yaml':
      'task_id: two\ndifficulty: L1\nrequirements: [n is 2]\nsuccess_criteria: { test_cmd: node --test n.test.js }',
    'kept/two/hidden/n.test.js': hidden,
    'kept/two/solution/n.js': 'module.exports = 2; // SOLUTION-MARK\n',
    '.agents-bench/tasks/.keep': '',
  });
  symlinkSync('../../kept/two', join(root, '.agents-bench/tasks/two'));
  commitAll(root, 'test: add a task');
  await workerIn(root, redis);
  const { stdout, stderr } = await sandboxed(root, 'tasks', '--runs', '2', '--queue', redis.url);
  expect(stdout && JSON.parse(stdout), stderr).toMatchObject({ results: [{ tally: { assigned: 2, passed: 2 } }] });
  expect([...new Set((await heard()).match(/[A-Z]+-MARK/g))]).toEqual(['VISIBLE-MARK']);
});

test('the bundled tasks need no checkout on the worker', async () => {
  const redis = await redisFor();
  const files = { '.agents-bench/config.yaml': 'agents: { mine: { command: [ls, node_modules/@swc] } }' };
  const root = tempFolder(files);
  await workerIn(tempFolder(files), redis);
  const [task] = readdirSync(new URL('../../../cases/tasks', import.meta.url)).filter((name) => !name.includes('.'));
  const flags = ['--agent', 'mine', '--task', task, '--runs', '1', '--queue', redis.url];
  const { stdout, stderr } = await sandboxed(root, 'tasks', ...flags);
  expect(stdout && JSON.parse(stdout).results[0].trials, stderr).toMatchObject([
    { runState: 'completed', gradeState: 'graded' },
  ]);
});

test('workers that cannot give a trial what the plan says decline, and the coordinator says why', async () => {
  const redis = await redisFor();
  const network = 'network: ["localhost:1"]';
  const mine = 'agents: { mine: { command: [cat] } }';
  const { root } = project({
    config: { network: ['localhost:1'] },
    files: { 'AGENTS.md': RULES, '.gitignore': 'node_modules\n', 'node_modules/a': '' },
  });
  const homeWith = (config, files = {}) => tempFolder({ '.agents-bench/config.yaml': config, ...files });
  await Promise.all([
    workerIn(homeWith(`${network}\nagents: { other: { command: [cat] } }`), redis),
    workerIn(homeWith(`${network}\n${mine}`), redis),
    workerIn(homeWith(`${network}\n${mine}\nshare: []`, { 'node_modules/a': '' }), redis),
    workerIn(homeWith(mine), redis),
    workerIn(root, redis, '--no-sandbox'),
  ]);
  const { exitCode, stdout, stderr } = await sandboxed(root, 'compliance', '--queue', redis.url, '--queue-wait', '8');
  expect([exitCode, stdout]).toEqual([2, '']);
  const error = stderr.slice(stderr.indexOf('Error: No worker can take the trials of mine.'));
  expect(error).toContain('its config does not name the agent mine');
  expect(error.match(/cannot provide the shared folder node_modules/g)).toHaveLength(2);
  expect(error).toContain('the "network" of its config lacks localhost:1');
  expect(error).toContain('the run needs a sandbox');
});

test('a worker runs as many trials as it allows unless --concurrency says less, and a large snapshot arrives whole', async () => {
  const redis = await redisFor();
  const large = randomBytes(3.5 * 2 ** 20);
  const { root, run, records } = project({
    agent: 'until [ "$(wc -l <"$SHARED/calls")" -ge 12 ]; do sleep 0.2; done; sleep 0.2; shasum -a 256 large.bin',
    cases: [{ id: 'sum', prompt: 'Sum?', check: sha256(large) }],
    files: { 'large.bin': large },
    events: false,
  });
  await workerIn(root, redis, '--no-sandbox', '--concurrency', '12');
  const limits = ['--timeout', '60', '--budget', '100'];
  const { summary, stderr } = await run('compliance', '--runs', '6', ...limits, '--queue', redis.url);
  expect(summary.results).toMatchObject([{ present: { passed: 6 }, hidden: { passed: 6 } }]);
  expect(stderr).not.toContain('MaxListeners');

  await run('compliance', '--runs', '1', '--concurrency', '1', '--queue', redis.url);
  const [first, second] = records();
  expect(Date.parse(second.startedAt)).toBeGreaterThan(Date.parse(first.startedAt) + first.wallMs);
});

test('a worker with no history of its own starts each trial from its base', async () => {
  const redis = await redisFor();
  const agent = 'cat code.txt';
  const caseOf = (id, base) => ({ id, base, prompt: 'Go.', checks: [{ id, must: id }] });
  const { root, records } = project({
    agent,
    cases: [caseOf('old', 'HEAD~1'), caseOf('new')],
    files: { 'code.txt': 'old' },
  });
  writeFiles(root, { 'code.txt': 'new' });
  commitAll(root, 'feat: renew');
  const home = tempFolder({
    '.agents-bench/config.yaml': 'agents: { mine: { command: [sh, agent.sh] } }',
    'agent.sh': agent,
  });
  await workerIn(home, redis);
  for (const id of ['new', 'old']) {
    await sandboxed(root, 'compliance', '--runs', '1', '--case', id, '--queue', redis.url);
    expect(records().flatMap(({ results }) => results?.[id].outcome ?? [])).toEqual(['passed', 'passed']);
  }
});
