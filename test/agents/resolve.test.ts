import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeTokenLender } from '../../src/agents/claude-login.js';
import { resolveAgents } from '../../src/agents/resolve.js';
import { tempFolder } from '../support/repo.js';
import { agentOf, callOnce, useMachine } from './machine.js';

async function defaultAgent(programs, config = {}) {
  const { bin } = useMachine({ programs: Object.fromEntries(programs.map((name) => [name, ''])) });
  process.env.PATH = bin;
  const request = { config: { agents: {}, ...config }, root: tempFolder(), sandbox: 'none' };
  return (await resolveAgents(request))[0].identity;
}

test("the default is the config's agent, or else the first one installed", async () => {
  expect(await defaultAgent(['gemini', 'codex'])).toMatchObject({ key: 'codex', version: '1.2.3', simulated: false });
  expect(await defaultAgent(['gemini', 'codex'], { agent: 'gemini' })).toMatchObject({ key: 'gemini' });
  await expect(defaultAgent([])).rejects.toThrow('No coding agent is installed');
  await expect(defaultAgent(['codex'], { agent: 'claude' })).rejects.toThrow(
    'npm install -g @anthropic-ai/claude-code',
  );
  await expect(defaultAgent(['codex'], { agent: 'codx' })).rejects.toThrow('Did you mean "codex"?');
  await expect(defaultAgent(['codex'], { agent: 'constructor' })).rejects.toThrow('There is no agent');
});

test('OpenCode is not left to choose a hosted model', async () => {
  useMachine({ programs: { opencode: '' } });
  await expect(agentOf('opencode')).rejects.toThrow('OpenCode needs a model');
});

test.each([
  ['claude', { '.claude/settings.json': '\uFEFF{"model":"sonnet"}' }, { ANTHROPIC_API_KEY: 'k' }, 'sonnet', 'api'],
  ['claude', {}, { CLAUDE_CODE_OAUTH_TOKEN: 't' }, null, 'subscription'],
  [
    'codex',
    { '.codex/config.toml': 'model = "gpt-5"\r\n', '.codex/auth.json': '{"tokens":{}}' },
    {},
    'gpt-5',
    'subscription',
  ],
  ['codex', { '.codex/auth.json': '{"tokens":{}}' }, { OPENAI_API_KEY: 'k' }, null, 'api'],
  [
    'opencode',
    { '.config/opencode/opencode.jsonc': '// Mine\n{"model":"xai/grok",}' },
    { XAI_API_KEY: 'k' },
    'xai/grok',
    'api',
  ],
  ['gemini', { '.gemini/oauth_creds.json': '{}' }, {}, null, 'subscription'],
  ['gemini', { '.gemini/.env': 'GEMINI_API_KEY=k\nGEMINI_MODEL=flash' }, {}, 'flash', 'api'],
  ['copilot', {}, { GH_TOKEN: 't', COPILOT_MODEL: 'gpt-5' }, 'gpt-5', 'subscription'],
])("%s takes the model and billing from the user's set-up: %j", async (name, home, env, model, billing) => {
  useMachine({ programs: { [name]: '' }, home, env });
  expect((await agentOf(name)).identity).toMatchObject({ model, billing });
});

test('settings that cannot be parsed are named, and not quoted', async () => {
  useMachine({ programs: { claude: '' }, home: { '.claude/settings.json': '{"env": sk-secret}' } });
  const error = await agentOf('claude').catch((thrown) => thrown);
  expect(error.message).toContain('.claude/settings.json');
  expect(error.message).not.toContain('sk-secret');
});

const KEYS = ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GEMINI_API_KEY', 'GH_TOKEN', 'AWS_SECRET_ACCESS_KEY'];

test.each([
  ['claude', ['ANTHROPIC_API_KEY']],
  ['codex', ['CODEX_API_KEY', 'OPENAI_API_KEY']],
  ['opencode', ['OPENAI_API_KEY']],
  ['gemini', ['GEMINI_API_KEY']],
  ['copilot', ['COPILOT_GITHUB_TOKEN']],
])("%s gets its own provider's key and no other", async (name, expected) => {
  useMachine({
    programs: { [name]: 'env | sort' },
    env: Object.fromEntries(KEYS.map((key) => [key, `secret-${key}`])),
  });
  const { stdout } = await callOnce(name, { model: 'openai/gpt-5' });
  expect(stdout).not.toContain('secret-');
  expect(stdout.match(/^\w+(?==\[redacted\]$)/gm)).toEqual(expected);
});

test("an expired Claude login is refreshed once, by the user's own CLI in the user's own file", async () => {
  const login = (accessToken, expiresAt) => JSON.stringify({ claudeAiOauth: { accessToken, expiresAt } });
  const refresh = `echo run >> ~/runs; echo '${login('new', Date.now() + 3_600_000)}' > ~/next; mv ~/next ~/.claude/.credentials.json`;
  const { bin, home } = useMachine({
    programs: { claude: refresh },
    home: { '.claude/.credentials.json': login('old', 1) },
  });
  const borrow = claudeTokenLender(join(home, '.claude'));
  const tokens = await Promise.all([1, 2, 3].map(() => borrow(join(bin, 'claude'))));

  expect(tokens.map(({ env }) => env.CLAUDE_CODE_OAUTH_TOKEN)).toEqual(['new', 'new', 'new']);
  expect(readFileSync(join(home, 'runs'), 'utf8')).toBe('run\n');

  // The user's own Claude Code may refresh it meanwhile, which ends the token before.
  writeFileSync(join(home, '.claude/.credentials.json'), login('newer', Date.now() + 3_600_000));
  expect((await borrow(join(bin, 'claude'))).env.CLAUDE_CODE_OAUTH_TOKEN).toBe('newer');
});
