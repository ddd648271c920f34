import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor, secretsIn } from '../../src/agents/redact.js';
import { settingsHash } from '../../src/agents/settings.js';

test("the settings' hash ignores a key, but not a number or a switch with a similar name", () => {
  expect(settingsHash({ apiKey: 'one' })).toBe(settingsHash({ apiKey: 'two' }));
  expect(settingsHash({ budgetTokens: 1000 })).not.toBe(settingsHash({ budgetTokens: 32_000 }));
  expect(settingsHash({ setCacheKey: true })).not.toBe(settingsHash({ setCacheKey: false }));
  expect(settingsHash({ THINKING_TOKENS: '1000' })).not.toBe(settingsHash({ THINKING_TOKENS: '32000' }));
  expect(settingsHash({ auth: { user: 'one' } })).toBe(settingsHash({ auth: { user: 'two' } }));
});

test('secrets are told by name, by shape, or by their place in a URL', () => {
  const settings = {
    API_KEY: 'abcdefgh',
    DATABASE_URL: 'postgres://app:s3cr3t-word@db/app',
    THING: 'a1b2c3d4e5f6g7h8i9j0k1',
    PASSED: 'plain words',
    provider: { headers: { 'x-team': 'team-secret' } },
  };
  expect(new Set(secretsIn(settings, ['PASSED']))).toEqual(
    new Set(['abcdefgh', 's3cr3t-word', 'a1b2c3d4e5f6g7h8i9j0k1', 'plain words', 'team-secret']),
  );
});

test('placeholders and plain settings stay, since checks may look for those words', () => {
  const settings = {
    API_KEY: 'test',
    NODE_ENV: 'production',
    ANTHROPIC_MODEL: 'claude-sonnet-4-5-20250929',
    MAX_THINKING_TOKENS: '10000000',
  };
  expect(secretsIn(settings, ['NODE_ENV'])).toEqual([]);
});

test('a secret is gone in each of its spellings', () => {
  const secrets = fc.string({ minLength: 14, unit: 'grapheme-ascii' }).map((text) => `k${text}`);
  const property = fc.property(secrets, (secret) => {
    const redactor = new Redactor();
    redactor.add(secretsIn({ TOKEN: secret }));
    const spellings = [secret, JSON.stringify(secret), encodeURIComponent(secret), btoa(`${secret}\n`)];
    for (const spelling of spellings) expect(redactor.redact(spelling)).toMatch(/^"?\[redacted\].{0,8}$/);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['DEPLOY', '/k3y/that.looks-like/a/path'],
  ['API_TOKENS', 'first,second'],
  ['DEPLOY_MODE', 'password'],
  ['PIN', '4711'],
])('the passed variable %s=%s is a secret, whatever it looks like', (name, value) => {
  expect(secretsIn({ [name]: value }, [name])).toContain(value);
});

test('a secret is gone from base64, whatever precedes it and however the lines are wrapped', () => {
  const text = (limits) => fc.string({ ...limits, unit: 'grapheme-ascii' });
  const property = fc.property(
    text({ maxLength: 9 }),
    text({ minLength: 12, maxLength: 150, size: 'max' }),
    (user, secret) => {
      const redactor = new Redactor();
      redactor.add([secret]);
      const whole = Buffer.from(`${user}:${secret}\n`);
      const wrapped = whole.toString('base64').replace(/.{76}/g, '$&\n');
      for (const spelling of [wrapped, JSON.stringify(wrapped), whole.toString('base64url')]) {
        expect(redactor.redact(spelling)).toMatch(/^.{0,16}\[redacted\][^]{0,10}$/);
      }
    },
  );
  fc.assert(property, { seed: 1 });
});
