// Made-up subscription logins, in the form in which each CLI stores one.
const base64 = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const ACCOUNT = { chatgpt_plan_type: 'pro', chatgpt_account_id: 'account-1' };

/** An unsigned JSON Web Token, which Codex needs and the others take as any other text. */
export function accessToken(serial, expiresAt) {
  const claims = { serial, exp: Math.floor(expiresAt / 1000), 'https://api.openai.com/auth': ACCOUNT };
  return `${base64({ alg: 'none' })}.${base64(claims)}.unsigned`;
}

export const LOGINS = {
  claude: {
    path: '.claude/.credentials.json',
    of: (access, refresh, expiresAt) => ({
      claudeAiOauth: {
        accessToken: access,
        refreshToken: refresh,
        expiresAt,
        scopes: ['user:inference', 'user:profile'],
        subscriptionType: 'max',
      },
    }),
  },
  codex: {
    path: '.codex/auth.json',
    of: (access, refresh) => ({
      auth_mode: 'chatgpt',
      tokens: {
        id_token: access,
        access_token: access,
        refresh_token: refresh,
        account_id: ACCOUNT.chatgpt_account_id,
      },
      last_refresh: new Date().toISOString(),
    }),
  },
  gemini: {
    path: '.gemini/oauth_creds.json',
    of: (access, refresh, expiresAt) => ({
      access_token: access,
      refresh_token: refresh,
      expiry_date: expiresAt,
      token_type: 'Bearer',
    }),
  },
  opencode: {
    path: '.local/share/opencode/auth.json',
    of: (access, refresh, expires) => ({
      openai: { type: 'oauth', access, refresh, expires, accountId: ACCOUNT.chatgpt_account_id },
    }),
  },
};

/** Takes away the key and the address that the other tests give each CLI. */
export const WITHOUT_KEYS = Object.fromEntries(
  [
    'ANTHROPIC_API_KEY',
    'ANTHROPIC_BASE_URL',
    'OPENAI_API_KEY',
    'OPENAI_BASE_URL',
    'GEMINI_API_KEY',
    'GOOGLE_GEMINI_BASE_URL',
    'OPENCODE_CONFIG_CONTENT',
  ].map((name) => [name, undefined]),
);
