import { execa } from 'execa';
import type { UserSetup } from '../adapters/types.js';
import { withFreeTurn } from './free-turn.js';
import { REFRESH_OPTIONS, type StoredLogin } from './lender.js';
import { readLoginFile } from './login-file.js';

export type OpenCodeAuth = Record<
  string,
  { type: string; key?: string; access?: string; refresh?: string; expires?: number } | undefined
>;

/** No provider has this model, so the request is free even if a plugin sends it past the stand-in. */
const MODEL = 'agents-bench-refresh';

/** Reads the user's login with one provider. Logins with other providers stay out of trials. */
export function openCodeLogin({ program, env }: UserSetup, file: string, provider: string): StoredLogin {
  return {
    refreshMarginMs: 0,
    async read() {
      const entry = (await readLoginFile<OpenCodeAuth>(file))?.[provider];
      const value = entry?.access ?? entry?.key;
      if (!entry || value === undefined) return undefined;
      // GitHub's token does not expire, and OpenCode stores it under both names and reads it from `refresh`.
      const refresh = entry.refresh === entry.access ? entry.access : '';
      const lent = entry.type === 'oauth' ? { ...entry, refresh, expires: Number.MAX_SAFE_INTEGER } : entry;
      const files = { '.local/share/opencode/auth.json': JSON.stringify({ [provider]: lent }) };
      return { value, expiresAt: entry.expires || Infinity, files };
    },
    refresh: (cwd) =>
      withFreeTurn(env, (url, variables) => {
        const definition = { options: { baseURL: url }, models: { [MODEL]: {} } };
        const config = { share: 'disabled', snapshot: false, provider: { [provider]: definition } };
        return execa(program, ['run', '-m', `${provider}/${MODEL}`, '--title', 'Refresh', '--dir', cwd], {
          ...REFRESH_OPTIONS,
          cwd,
          input: 'OK',
          env: {
            ...variables,
            OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
            OPENCODE_DB: ':memory:',
            OPENCODE_DISABLE_AUTOUPDATE: '1',
            OPENCODE_DISABLE_MODELS_FETCH: '1',
          },
        });
      }),
  };
}
