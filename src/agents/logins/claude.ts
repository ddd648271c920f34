import { join } from 'node:path';
import { execa } from 'execa';
import { sha256 } from '../../text/hash.js';
import { parseJsonObject } from '../../text/json-lines.js';
import type { UserSetup } from '../adapters/types.js';
import { withFreeTurn } from './free-turn.js';
import { REFRESH_OPTIONS, type StoredLogin } from './lender.js';
import { readLoginFile } from './login-file.js';

interface Credentials {
  claudeAiOauth?: { accessToken: string; expiresAt?: number; subscriptionType?: string; rateLimitTier?: string };
}

const NO_EXTRAS = ['--tools', '', '--setting-sources', '', '--strict-mcp-config', '--no-session-persistence'];

export function claudeLogin({ program, env }: UserSetup, folder: string): StoredLogin {
  return {
    refreshMarginMs: 5 * 60_000,
    async read() {
      const inKeychain = process.platform === 'darwin' ? await readKeychain(env) : undefined;
      const login = (inKeychain ?? (await readLoginFile<Credentials>(join(folder, '.credentials.json'))))
        ?.claudeAiOauth;
      if (!login?.accessToken) return undefined;
      const { accessToken, expiresAt, subscriptionType, rateLimitTier } = login;
      return {
        value: accessToken,
        expiresAt: expiresAt ?? Infinity,
        env: {
          CLAUDE_CODE_OAUTH_TOKEN: accessToken,
          // The plan decides the default model, and a token alone does not tell it.
          ...(subscriptionType && { CLAUDE_CODE_SUBSCRIPTION_TYPE: subscriptionType }),
          ...(rateLimitTier && { CLAUDE_CODE_RATE_LIMIT_TIER: rateLimitTier }),
        },
      };
    },
    refresh: (cwd) =>
      withFreeTurn(env, (url, variables) =>
        execa(program, ['-p', ...NO_EXTRAS], {
          ...REFRESH_OPTIONS,
          cwd,
          input: 'OK',
          env: {
            ...variables,
            ANTHROPIC_BASE_URL: url,
            CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
            CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
          },
        }),
      ),
  };
}

/** Claude Code files its item under the user's name, and under a hash of its folder where that is not the default. */
async function readKeychain({ USER, CLAUDE_CONFIG_DIR }: Record<string, string>): Promise<Credentials | undefined> {
  const account = USER && /^[\w.-]+$/.test(USER) ? USER : 'claude-code-user';
  const suffix = CLAUDE_CONFIG_DIR ? `-${sha256(CLAUDE_CONFIG_DIR.normalize()).slice(0, 8)}` : '';
  const lookup = ['find-generic-password', '-a', account, '-s', `Claude Code-credentials${suffix}`, '-w'];
  const { stdout = '' } = await execa('security', lookup, { reject: false });
  return parseJsonObject<Credentials>(stdout);
}
