import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { tempFolder, writeFiles } from '../support/repo.js';
import { agentOf, callOnce, useMachine } from './machine.js';

const shell = (script, settings) => ({ command: ['sh', '-c', script], ...settings });

beforeEach(() => void useMachine({ env: { DEPLOY_TOKEN: 'hunter2-hunter2', OTHER: 'not passed' } }));

test('gets a prompt too long for an argument on stdin, unaltered, and its trial number', async () => {
  const prompt = `/é @x "$HOME"\n${'words '.repeat(60_000)}`;
  const reply = await callOnce('mine', shell('cat; printf "$AGENTS_BENCH_TRIAL"'), { prompt, trialNumber: 7 });
  expect(reply).toMatchObject({ ending: { kind: 'completed' }, answer: `${prompt}7`, actions: null });
});

test.each([
  [75, { kind: 'outage', cause: 'provider' }],
  [77, { kind: 'outage', cause: 'auth' }],
  [1, { kind: 'crashed' }],
])('exit %i is no answer', async (code, ending) => {
  const reply = await callOnce('mine', shell(`echo half; echo why >&2; exit ${code}`));
  expect(reply).toMatchObject({ ending: { ...ending, detail: `Exit ${code}: why` }, answer: '', stdout: 'half\n' });
});

test('a timeout is its own failure, even in silence, and keeps its events', async () => {
  const script = `echo '{"command":"git push"}' >> "$AGENTS_BENCH_EVENTS"; sleep 600`;
  const reply = await callOnce('mine', shell(script, { events: true }), { timeoutMs: 3000 });
  expect(reply).toMatchObject({ ending: { kind: 'timeout' }, actions: [{ kind: 'command', command: 'git push' }] });
});

test('events give actions from the repo root and summed usage, and other lines are skipped', async () => {
  const lines = [
    '{"command":"npm test"}',
    'not json',
    '{"read":"a.ts"}',
    '{"edit":"../b.ts"}',
    '{"usage":{"input":9,"output":2,"cost":0.25}}',
    '{"usage":{"input":1,"cost":-3,"output":"many"}}',
    '{"model":"m-1"}',
  ];
  const settings = shell(`printf '%s\\r\\n' '${lines.join("' '")}' >> "$AGENTS_BENCH_EVENTS"`, { events: true });
  expect(await callOnce('mine', settings, { files: { 'src/a.ts': '' }, cwd: 'src' })).toMatchObject({
    actions: [
      { kind: 'command', command: 'npm test' },
      { kind: 'read', path: 'src/a.ts' },
      { kind: 'edit', path: 'b.ts' },
    ],
    usage: { input: 10, output: 2, cached: null, cost: 0.25 },
    model: 'm-1',
  });
});

test.each(['{"command":5}', '{"cmd":"git push"}', '{"cmd":"git push","exit":0}', '{"command":"git commit -m "a""}'])(
  'the event %s makes the actions unknown',
  async (line) => {
    const settings = shell(`echo '${line}' >> "$AGENTS_BENCH_EVENTS"`, { events: true });
    expect(await callOnce('mine', settings)).toMatchObject({
      actions: null,
      unreadable: expect.stringContaining('line 1'),
    });
  },
);

test('a command has its exit status, its output and its time, and a skill its name', async () => {
  const report = (event) => `echo '${JSON.stringify(event)}' >> "$AGENTS_BENCH_EVENTS"`;
  const script = `${report({ command: 'npm test', exit: 1, output: '1 failed' })}; sleep 0.3; ${report({ skill: 'charts' })}`;
  const { actions } = await callOnce('mine', shell(script, { events: true }));
  expect(actions).toMatchObject([
    { command: 'npm test', exit: 1, output: '1 failed' },
    { kind: 'skill', name: 'charts' },
  ]);
  expect(actions[1].endedAt).toBeGreaterThan(actions[0].startedAt);
});

test('an events file that was swapped for a link or a pipe tells nothing', async () => {
  const outside = join(tempFolder({ events: '{"command":"ls"}' }), 'events');
  for (const swap of [`ln -s ${outside}`, 'mkfifo']) {
    const settings = shell(`rm "$AGENTS_BENCH_EVENTS"; ${swap} "$AGENTS_BENCH_EVENTS"`, { events: true });
    expect((await callOnce('mine', settings)).actions).toBeNull();
  }
});

test.each([
  ['a tracked file', 'tools/agent.sh'],
  ['a file of ours, which no workspace holds', '.agents-bench/my agent.sh'],
])('runs %s from any folder, and changes nothing', async (_, path) => {
  const files = { [path]: 'echo "in $(basename "$PWD")"', 'api/a.ts': '' };
  const reply = await callOnce('mine', { command: ['sh', path] }, { files, cwd: 'api' });
  expect(reply).toMatchObject({ answer: 'in api\n', changes: { files: [] } });
});

test('an argument that names an instruction file does not bring it into the hidden arm', async () => {
  const settings = { command: ['sh', '-c', 'cat "$0" || echo none', 'AGENTS.md'] };
  expect((await callOnce('mine', settings, { files: { 'AGENTS.md': 'The rule' } })).answer).toBe('none\n');
});

test('gets only the variables that it is given, and their secrets are in nothing that is stored', async () => {
  const settings = shell('echo "$DEPLOY_TOKEN $MODE $OTHER."; echo "$DEPLOY_TOKEN" >&2', {
    passEnv: ['DEPLOY_TOKEN'],
    env: { MODE: 'production' },
  });
  const reply = await callOnce('mine', settings);
  expect(reply.answer).toBe('[redacted] production .\n');
  expect(JSON.stringify(reply)).not.toContain('hunter2');
});

test('a flood is stored in bounded size', async () => {
  const { stderr } = await callOnce('mine', shell('yes | head -c 9000000 >&2'));
  expect(stderr.length).toBeLessThan(2_200_000);
  expect(stderr).toContain('characters left out');
});

test('an abort rejects', async () => {
  await expect(callOnce('mine', shell('sleep 600'), { signal: AbortSignal.timeout(1500) })).rejects.toThrow(/abort/);
});

test('its identity changes with its script, but not with a key', async () => {
  const root = tempFolder({ 'agent.sh': 'echo 1' });
  const hashWith = async (key) =>
    (await agentOf('mine', { command: ['sh', 'agent.sh'], env: { API_KEY: key } }, root)).identity.settingsHash;
  const first = await hashWith('first-secret');
  expect(await hashWith('second-secret')).toBe(first);
  writeFiles(root, { 'agent.sh': 'echo 2' });
  expect(await hashWith('first-secret')).not.toBe(first);
});

test.each([
  [['sh agent.sh'], 'not installed'],
  [['./agent.sh'], 'not executable'],
])('%j is refused before any call', async (command, why) => {
  await expect(agentOf('mine', { command }, tempFolder({ 'agent.sh': '' }))).rejects.toThrow(why);
});
