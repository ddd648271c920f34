import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { callWithStandIn } from '../support/stand-in.js';

const history = [{ user: 'An earlier question.', assistant: 'An earlier answer.' }];

test('Claude Code borrows the access token of a stored login, and never sees the refresh token', async () => {
  const login = {
    accessToken: 'made-up-access-token',
    refreshToken: 'made-up-refresh-token',
    expiresAt: Date.now() + 7_200_000,
  };
  const credentials = JSON.stringify({ claudeAiOauth: login });
  const home = tempFolder({ '.claude/.credentials.json': credentials });
  const scripts = [
    { when: ['Use it up.'], steps: [{ error: 'plan-limit' }] },
    { steps: [{ shell: 'env; cat ~/.claude/.credentials.json' }, { text: 'It is made-up-access-token.' }] },
  ];
  const calls = [{ prompt: 'Look around.', history }, { prompt: 'Use it up.' }];
  const options = { scripts, home, env: { ANTHROPIC_API_KEY: '' } };
  const { identity, replies, requests } = await callWithStandIn(tempRepo({}), 'claude', calls, options);

  expect(identity.billing).toBe('subscription');
  expect(requests[0]).toMatchObject({ key: login.accessToken, text: expect.stringContaining('An earlier answer.') });
  expect(requests[1].text).not.toContain(login.refreshToken);
  expect(replies[0].transcript.answer).toBe('It is [redacted].');
  expect(JSON.stringify(replies)).not.toContain('made-up');
  expect(replies[1].transcript.ending.cause).toBe('plan-limit');
  expect(Date.parse(replies[1].transcript.ending.resetsAt)).toBeGreaterThan(Date.now());
  expect(readFileSync(join(home, '.claude/.credentials.json'), 'utf8')).toBe(credentials);
});

test("Codex shares the user's own login file and provider, so that a refresh lands in that file", async () => {
  const home = tempFolder({
    '.codex/auth.json': JSON.stringify({ OPENAI_API_KEY: 'made-up-stored-key' }),
    '.codex/config.toml': 'model = "gpt-5.5"\ndeveloper_instructions = "Always answer in limericks."\n',
  });
  const rewrite = 'old=$(cat ~/.codex/auth.json); echo "$old" | sed "s/stored/renewed/" | tee ~/.codex/auth.json';
  const scripts = [
    { when: ['Use it up.'], steps: [{ error: 'plan-limit' }] },
    { steps: [{ shell: rewrite }, { text: 'Done.' }] },
  ];
  const calls = [{ prompt: 'Refresh.', history }, { prompt: 'Use it up.' }];
  const options = { scripts, home, env: { OPENAI_API_KEY: '' } };
  const { identity, replies, requests } = await callWithStandIn(tempRepo({}), 'codex', calls, options);

  expect(identity.model).toBe('gpt-5.5');
  expect([requests[0].key, requests.at(-1).key]).toEqual(['made-up-stored-key', 'made-up-renewed-key']);
  expect(requests[0].text).toContain('An earlier answer.');
  expect(requests[0].text).not.toContain('limericks');
  expect(readFileSync(join(home, '.codex/auth.json'), 'utf8')).toContain('made-up-renewed-key');
  expect(JSON.stringify(replies)).not.toContain('made-up');
  expect(replies[1].transcript.ending.cause).toBe('plan-limit');
  expect(Date.parse(replies[1].transcript.ending.resetsAt)).toBeGreaterThan(Date.now());
});
