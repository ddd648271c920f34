import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { copilotFormat } from '../../conversations/formats/copilot.js';
import { UserError } from '../../errors.js';
import { readConversations } from '../home-files.js';
import { outageFrom } from '../outage.js';
import { variablesMatching } from '../settings.js';
import { readSettings } from '../user-settings.js';
import { followCopilot } from './copilot-events.js';
import type { Adapter, UserSetup } from './types.js';

interface CopilotConfig {
  model: string;
  effortLevel: string;
  /** Copilot stores its tokens here on a machine without a keychain. */
  copilotTokens: Record<string, string>;
}

export const copilot: Adapter = {
  program: 'copilot',
  npmPackage: '@github/copilot',
  keyVariable: () => 'COPILOT_GITHUB_TOKEN',
  reportsCost: false,

  connect(user) {
    const folder = user.env.COPILOT_HOME ?? join(user.home, '.copilot');
    const own = {
      ...readSettings<CopilotConfig>(join(folder, 'config.json')),
      ...readSettings<CopilotConfig>(join(folder, 'settings.json')),
    };
    const model = user.model ?? user.env.COPILOT_MODEL ?? own.model ?? null;
    const effort = own.effortLevel;
    const unpacked = unpackedCopy(user);
    if (user.env.COPILOT_PROVIDER_BASE_URL) {
      const env = { ...variablesMatching(user.env, /^COPILOT_PROVIDER_/), COPILOT_OFFLINE: 'true' };
      return { model, effort, billing: 'api', env, hosts: [], unpacked };
    }
    const { COPILOT_GITHUB_TOKEN, GH_TOKEN, GITHUB_TOKEN } = user.env;
    const token = COPILOT_GITHUB_TOKEN ?? GH_TOKEN ?? GITHUB_TOKEN ?? Object.values(own.copilotTokens ?? {})[0];
    return {
      model,
      effort,
      billing: 'subscription',
      // The token gets only this name, so that `gh` in a trial is not logged in to the user's account.
      env: { ...variablesMatching(user.env, /^(COPILOT_)?GH_HOST$/), ...(token && { COPILOT_GITHUB_TOKEN: token }) },
      hosts: ['*.githubcopilot.com', 'api.github.com', '*.ghe.com'],
      obstacle: token
        ? undefined
        : new UserError(
            'Copilot CLI has no token. A login in the system keychain cannot be used in a trial.',
            'Set COPILOT_GITHUB_TOKEN to a fine-grained token with the "Copilot Requests" permission.',
          ),
      unpacked,
    };
  },

  connectToStandIn: (url, { model, unpacked, env }) => ({
    model: model ?? 'stand-in',
    billing: 'unknown',
    env: {
      // These limits decide when the CLI compacts.
      ...variablesMatching(env, /^COPILOT_PROVIDER_MAX_/),
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_OFFLINE: 'true',
    },
    hosts: [],
    unpacked,
  }),

  start: ({ prompt, connection, args, ownSandbox, root, resume, compacts }) => ({
    args: [
      ...['--output-format', 'json', '--allow-all-tools', '--allow-all-urls', '--no-ask-user'],
      // GitHub's own MCP server would act on the user's real repositories.
      ...['--disable-builtin-mcps', '--secret-env-vars=COPILOT_GITHUB_TOKEN'],
      ...(ownSandbox ? ['--add-dir', root] : ['--allow-all-paths']),
      ...(connection.model ? ['--model', connection.model] : []),
      ...(connection.effort && !args.join().includes('effort') ? ['--reasoning-effort', connection.effort] : []),
      ...(resume ? [`--resume=${resume.id}`] : []),
      ...args,
    ],
    // A leading slash would run as a command, and only an invisible character before it prevents that.
    stdin: compacts ? '/compact' : prompt.trimStart().startsWith('/') ? `\u200B${prompt}` : prompt,
    // Without a terminal it would skip the repo's hooks.
    env: { COPILOT_AUTO_UPDATE: 'false', GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: 'true' },
  }),

  follow: followCopilot,
  followStderr(progress, line) {
    if (/^Error: (No authentication|Authentication|Model .* not available)/.test(line)) {
      progress.ending = { kind: 'outage', cause: line.startsWith('Error: Model') ? 'config' : 'auth', detail: line };
    }
    // A request for a summary that fails has no event.
    const [, failure, status] = /^Error executing prompt: (.*?(?:: (\d{3}) .*)?)$/.exec(line) ?? [];
    if (failure) progress.ending ??= outageFrom(failure, Number(status) || undefined);
  },
  readStored: (home) =>
    readConversations(home, { folder: '.copilot/session-state', path: /\/events\.jsonl$/ }, copilotFormat),
  sessions: {
    files: (id) => ({
      folder: `.copilot/session-state/${id}`,
      path: /^(events\.jsonl|workspace\.yaml|checkpoints\/.*\.md)$/,
    }),
    canCompact: true,
  },
};

/** In an empty HOME, Copilot would first unpack 235 MB, so trials get the copy that it has already unpacked. */
function unpackedCopy({ env, home, version }: UserSetup): Record<string, string> {
  const path = `copilot/pkg/${process.platform}-${process.arch}/${version}`;
  const [caches, custom] = process.platform === 'darwin' ? ['Library/Caches'] : ['.cache', env.XDG_CACHE_HOME];
  const source = join(custom ?? join(home, caches), path);
  return existsSync(source) ? { [join(caches, path)]: source } : {};
}
