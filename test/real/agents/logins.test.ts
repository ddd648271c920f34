import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { entryPoint } from '../../support/cli.js';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { benchWithStandIn, callWithStandIn, nodeWithStandIn } from '../support/stand-in.js';
import { accessToken, LOGINS, WITHOUT_KEYS } from './stored-logins.js';

const MOCK = fileURLToPath(new URL('mock-provider.js', import.meta.url));
const history = [{ user: 'An earlier question.', assistant: 'An earlier answer.' }];
const suite = () =>
  tempRepo({
    'AGENTS.md': '- Answer OK.\n',
    'GEMINI.md': '- Answer OK.\n',
    '.agents-bench/cases/all.yaml': '[{ id: ask, prompt: Hello., checks: [{ id: ok, must: OK }] }]',
  });

describe.each(Object.keys(LOGINS))('a subscription login of %s', (agent) => {
  test.each([
    ['before the run', 0],
    ['in the middle of it', 2],
  ])('that expires %s is refreshed, and the user stays logged in', async (_, expiresAfterAnswers) => {
    const model = agent === 'opencode' ? ['--model', 'openai/gpt-5.5'] : [];
    const command = [
      entryPoint,
      'compliance',
      '--agent',
      agent,
      ...model,
      '--runs',
      '3',
      '--concurrency',
      '4',
      '--budget',
      '500',
      '--json',
    ];
    const job = JSON.stringify({ agent, command, expiresAfterAnswers, folder: tempFolder() });
    const run = await nodeWithStandIn(suite(), [MOCK, job], { agents: [agent], env: WITHOUT_KEYS });
    expect(run.exitCode, run.stderr).toBe(0);
    const { stdout, stderr, models, refreshes, ...seen } = JSON.parse(run.stdout);

    expect(seen, stderr).toEqual({ exitCode: 0, refusedRefreshes: 0, isLoggedIn: true, answers: 6 });
    // Codex renews an expired token as it starts, and once more because it was asked to.
    expect(refreshes).toBe(agent === 'codex' ? 2 : 1);
    const { results, agents, stopped } = JSON.parse(stdout);
    expect({ stopped, ...results[0] }).toMatchObject({ stopped: null, present: { passed: 3 }, hidden: { passed: 3 } });
    expect(agents[0].billing).toBe('subscription');
    if (agent === 'claude')
      expect([agents[0].defaultModel, ...models]).toEqual(Array(7).fill(expect.stringContaining('opus')));
  });
});

test('Claude Code borrows the access token of a stored login, and never sees the refresh token', async () => {
  const access = accessToken(1, Date.now() + 7_200_000);
  const credentials = JSON.stringify(LOGINS.claude.of(access, 'made-up-refresh-token', Date.now() + 7_200_000));
  const home = tempFolder({ '.claude/.credentials.json': credentials });
  const scripts = [
    { when: ['Use it up.'], steps: [{ error: 'plan-limit' }] },
    { steps: [{ shell: 'env; cat ~/.claude/.credentials.json' }, { text: `It is ${access}.` }] },
  ];
  const calls = [{ prompt: 'Look around.', history }, { prompt: 'Use it up.' }];
  const options = { scripts, home, env: { ANTHROPIC_API_KEY: '' } };
  const { replies, requests } = await callWithStandIn(tempRepo({}), 'claude', calls, options);

  expect(requests[0]).toMatchObject({ key: access, text: expect.stringContaining('An earlier answer.') });
  expect(requests[1].text).not.toContain('made-up-refresh-token');
  expect(replies[0].transcript.answer).toBe('It is [redacted].');
  expect(JSON.stringify(replies)).not.toContain(access);
  expect(replies[1].transcript.ending.cause).toBe('plan-limit');
  expect(Date.parse(replies[1].transcript.ending.resetsAt)).toBeGreaterThan(Date.now());
  expect(readFileSync(join(home, '.claude/.credentials.json'), 'utf8')).toBe(credentials);
});

test("Codex uses the user's stored key and model, and cannot write to the user's login", async () => {
  const login = JSON.stringify({ OPENAI_API_KEY: 'made-up-stored-key' });
  const home = tempFolder({
    '.codex/auth.json': login,
    '.codex/config.toml': 'model = "gpt-5.5"\ndeveloper_instructions = "Always answer in limericks."\n',
  });
  const scripts = [
    { when: ['Use it up.'], steps: [{ error: 'plan-limit' }] },
    { steps: [{ shell: 'env; echo {} > ~/.codex/auth.json' }, { text: 'Done.' }] },
  ];
  const calls = [{ prompt: 'Overwrite it.', history }, { prompt: 'Use it up.' }];
  const options = { scripts, home, env: { OPENAI_API_KEY: '' } };
  const { identity, replies, requests } = await callWithStandIn(tempRepo({}), 'codex', calls, options);

  expect(identity.model).toBe('gpt-5.5');
  expect([requests[0].key, requests.at(-1).key]).toEqual(['made-up-stored-key', 'made-up-stored-key']);
  expect(requests[0].text).toContain('An earlier answer.');
  expect(requests[0].text).not.toContain('limericks');
  expect(readFileSync(join(home, '.codex/auth.json'), 'utf8')).toBe(login);
  expect(JSON.stringify(replies)).not.toContain('made-up');
  expect(replies[1].transcript.ending.cause).toBe('plan-limit');
  expect(Date.parse(replies[1].transcript.ending.resetsAt)).toBeGreaterThan(Date.now());
});

test.each([
  ['claude', { '.claude/settings.json': '{"modelSettings":{"claude-opus-5-6":{"effortLevel":"high"}}}' }],
  ['codex', { '.codex/config.toml': 'model_reasoning_effort = "high"\n' }],
  ['copilot', { '.copilot/settings.json': '{"effortLevel":"high"}' }],
])("%s runs the user's model and effort, which the plan and the result name", async (agent, files) => {
  const args = ['compliance', '--agent', agent, '--runs', '1'];
  const env = { COPILOT_MODEL: 'gpt-5.5' };
  const { stdout, stderr, requests } = await benchWithStandIn(suite(), args, {
    agents: [agent],
    home: tempFolder(files),
    env,
  });

  expect(requests.map(({ effort }) => effort)).toEqual(['high', 'high']);
  for (const planOrResult of [stderr, stdout]) expect(planOrResult).toContain(`${requests[0].model}, high effort`);
});

test('OpenCode runs a model that is newer than its release', async () => {
  const newest = { id: 'newest', name: 'Newest', tool_call: true, limit: { context: 100_000, output: 1000 } };
  const catalog = {
    local: { id: 'local', name: 'Local', env: [], npm: '@ai-sdk/openai-compatible', models: { newest } },
  };
  const config = {
    model: 'local/newest',
    provider: { local: { options: { baseURL: '$STAND_IN/v1', apiKey: 'dummy' } } },
  };
  const { replies } = await callWithStandIn(tempRepo({}), 'opencode', [{ prompt: 'Hello.' }], {
    home: tempFolder({ '.cache/opencode/models.json': JSON.stringify(catalog) }),
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
  });
  expect(replies[0].transcript).toMatchObject({ answer: 'OK', model: 'local/newest' });
});
