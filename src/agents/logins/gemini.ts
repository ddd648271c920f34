import { join } from 'node:path';
import { execa } from 'execa';
import type { UserSetup } from '../adapters/types.js';
import { REFRESH_OPTIONS, type StoredLogin } from './lender.js';
import { readLoginFile } from './login-file.js';

const GOOGLE_LOGIN = { GOOGLE_GENAI_USE_GCA: 'true' };

export function geminiLogin({ program, env }: UserSetup, folder: string): StoredLogin {
  return {
    refreshMarginMs: 5 * 60_000,
    async read() {
      const file = join(folder, 'oauth_creds.json');
      const login = await readLoginFile<{ access_token?: string; expiry_date?: number }>(file);
      if (!login?.access_token) return undefined;
      const lent = { ...GOOGLE_LOGIN, GOOGLE_CLOUD_ACCESS_TOKEN: login.access_token };
      return { value: login.access_token, expiresAt: login.expiry_date ?? Infinity, env: lent };
    },
    async refresh(cwd) {
      // Gemini CLI logs in before it does anything else, and this command calls no model.
      await execa(program, ['--list-extensions'], {
        ...REFRESH_OPTIONS,
        cwd,
        stdin: 'ignore',
        env: {
          ...env,
          ...GOOGLE_LOGIN,
          GEMINI_CLI_TRUST_WORKSPACE: 'true',
          GEMINI_SANDBOX: 'false',
          NO_BROWSER: 'true',
        },
      });
    },
  };
}
