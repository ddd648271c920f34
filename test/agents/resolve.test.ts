import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { lenderOf } from '../../src/agents/logins/lender.js';
import { resolveAgents } from '../../src/agents/resolve.js';
import { accessToken, LOGINS } from '../real/agents/stored-logins.js';
import { cli } from '../support/cli.js';
import { ONE_CASE, RULES } from '../support/project.js';
import { tempFolder, tempRepo } from '../support/repo.js';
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

test.each(Object.keys(LOGINS))("%s gets an access token alone, and cannot change the user's login", async (name) => {
  const expiresAt = Date.now() + 7_200_000;
  const { path, of } = LOGINS[name];
  const login = JSON.stringify({
    ...of(accessToken(1, expiresAt), 'made-up-refresh', expiresAt),
    xai: { key: 'made-up-other' },
  });
  const lookAround = `{ env; find "$HOME" -type f -exec cat {} +; } >seen; mkdir -p "$(dirname ~/${path})"; echo {} >~/${path}`;
  const { home } = useMachine({ programs: { [name]: lookAround }, home: { [path]: login } });
  const [{ content }] = (await callOnce(name, { model: 'openai/gpt-5' })).changes.files;

  expect(content).toContain(accessToken(1, expiresAt));
  expect(content).not.toContain('made-up');
  expect(readFileSync(join(home, path), 'utf8')).toBe(login);
});

test('two runs that find the same login expired refresh it once, whatever their TMPDIR', async () => {
  useMachine();
  let [expiresAt, refreshes] = [0, 0];
  const login = {
    refreshMarginMs: 0,
    read: async () => ({ value: `token-${refreshes}`, expiresAt }),
    async refresh() {
      refreshes++;
      vi.stubEnv('TMPDIR', tempFolder());
      await setTimeout(300);
      expiresAt = Infinity;
    },
  };
  const tokens = await Promise.all([lenderOf(login), lenderOf(login)].flatMap((lend) => [lend(), lend()]));
  expect(tokens.map(({ value }) => value)).toEqual(Array(4).fill('token-1'));
});

test.each([
  ['was replaced meanwhile is retried', 'newer', 'provider'],
  ['is still the newest stops the run', 'old', 'auth'],
])('a call whose refused token %s', async (_, stored, cause) => {
  const login = (access) => JSON.stringify(LOGINS.claude.of(access, 'refresh', Date.now() + 7_200_000));
  const folder = tempFolder({ '.credentials.json': login('old') });
  const refusal = fileURLToPath(new URL('fixtures/claude-auth-failure.jsonl', import.meta.url));
  const script = `echo '${login(stored)}' >'${folder}/.credentials.json'; cat '${refusal}'`;
  useMachine({ programs: { claude: script }, env: { CLAUDE_CONFIG_DIR: folder } });
  expect((await callOnce('claude')).ending).toMatchObject({ kind: 'outage', cause });
});

test.each(['claude', 'gemini'])(
  '%s that cannot start stops the run before any call, in its own words',
  async (name) => {
    const root = tempRepo({ 'AGENTS.md': RULES, '.agents-bench/cases/all.yaml': JSON.stringify(ONE_CASE) });
    const calls = join(tempFolder(), 'calls');
    const script = `echo "$ANTHROPIC_API_KEY$GEMINI_API_KEY" >>'${calls}'; echo 'EACCES: mkdir /tmp/cli' >&2; exit 1`;
    const { bin } = useMachine({ programs: { [name]: script } });
    const env = { PATH: `${bin}:/usr/bin:/bin`, ANTHROPIC_API_KEY: 'paid', GEMINI_API_KEY: 'paid' };
    const { exitCode, stderr } = await cli(root, ['compliance', '--agent', name, '--no-sandbox'], env);

    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/failed a free rehearsal[^]*EACCES: mkdir \/tmp\/cli[^]*Check that/);
    expect(readFileSync(calls, 'utf8')).toMatch(/^(dummy\n)+$/);
  },
);
