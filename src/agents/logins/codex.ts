import { join } from 'node:path';
import { execa } from 'execa';
import { packageVersion } from '../../package.js';
import { parseJsonObject, toJsonLines } from '../../text/json-lines.js';
import type { UserSetup } from '../adapters/types.js';
import { REFRESH_OPTIONS, type StoredLogin } from './lender.js';
import { readLoginFile } from './login-file.js';

export interface CodexAuth {
  OPENAI_API_KEY?: string | null;
  tokens?: { id_token: string; access_token: string; account_id?: string };
}

const REFRESH_ID = 2;
const QUIET = ['analytics.enabled=false', 'features.plugins=false', 'features.apps=false'];

export function codexLogin({ program, env }: UserSetup, folder: string): StoredLogin {
  return {
    // Codex refreshes whenever it is asked to, so a token can be made to outlast a call.
    refreshMarginMs: 30 * 60_000,
    async read() {
      const tokens = (await readLoginFile<CodexAuth>(join(folder, 'auth.json')))?.tokens;
      if (!tokens?.access_token) return undefined;
      const { id_token, access_token, account_id } = tokens;
      // In this mode Codex leaves refreshing to whoever gave it the token.
      const lent = {
        auth_mode: 'chatgptAuthTokens',
        tokens: { id_token, access_token, account_id, refresh_token: '' },
        last_refresh: new Date().toISOString(),
      };
      const files = { '.codex/auth.json': JSON.stringify(lent) };
      return { value: access_token, expiresAt: expiryOf(access_token), files };
    },
    async refresh(cwd) {
      const args = [...QUIET.flatMap((setting) => ['-c', setting]), 'app-server'];
      const server = execa(program, args, { ...REFRESH_OPTIONS, cwd, env });
      server.stdin.write(
        toJsonLines([
          { id: 1, method: 'initialize', params: { clientInfo: { name: 'agents-bench', version: packageVersion() } } },
          { method: 'initialized' },
          { id: REFRESH_ID, method: 'account/read', params: { refreshToken: true } },
        ]),
      );
      // The server exits when its input ends, so that stays open until it has answered.
      for await (const line of server) {
        if (parseJsonObject<{ id?: number }>(line)?.id === REFRESH_ID) server.stdin.end();
      }
    },
  };
}

/** Reads the `exp` claim of a JSON Web Token, in milliseconds. */
function expiryOf(token: string): number {
  const claims = parseJsonObject<{ exp?: number }>(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
  return (claims?.exp ?? Infinity) * 1000;
}
