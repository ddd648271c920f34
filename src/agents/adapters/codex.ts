import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { codexFormat } from '../../conversations/formats/codex.js';
import { readConversations } from '../home-files.js';
import { type CodexAuth, codexLogin } from '../logins/codex.js';
import { lenderOf } from '../logins/lender.js';
import { readLoginFile } from '../logins/login-file.js';
import { hostsOf, variablesMatching } from '../settings.js';
import { copiesOf, readSettings, settingsMatching } from '../user-settings.js';
import { codexConversation } from './codex-conversation.js';
import { followCodex, followCodexStderr } from './codex-events.js';
import type { Adapter } from './types.js';

interface CodexConfig {
  model: string;
  model_provider: string;
  model_providers: Record<string, { base_url?: string; env_key?: string }>;
  openai_base_url: string;
}

/** These settings of the user's config.toml choose the model and how much of AGENTS.md it gets, so trials keep them. */
const KEPT_SETTINGS =
  /^(model_(provider|reasoning_effort|verbosity|context_window|auto_compact_token_limit)|personality|openai_base_url|project_doc_\w+)$/;

const QUIET = {
  check_for_update_on_startup: false,
  analytics: { enabled: false },
  feedback: { enabled: false },
  features: { plugins: false, apps: false },
  approval_policy: 'never',
  // A login shell resets PATH, and with it the toolchain.
  allow_login_shell: false,
  shell_environment_policy: { ignore_default_excludes: true, exclude: ['RUST_LOG'] },
};

/** Codex compacts only on its way to a prompt. So a low limit makes it compact, and a hook then withholds the prompt. */
const COMPACT_ONLY = [
  ...['-c', 'model_auto_compact_token_limit=1'],
  ...['-c', 'hooks.UserPromptSubmit=[{hooks=[{type="command",command="echo Compacted >&2; exit 2"}]}]'],
];

export const codex: Adapter = {
  program: 'codex',
  npmPackage: '@openai/codex',
  keyVariable: () => 'OPENAI_API_KEY',
  reportsCost: false,
  hasOwnDefaults: true,
  fixes: {
    cut: () => 'Shorten the file, or raise project_doc_max_bytes in .codex/config.toml: it is 32 KiB by default.',
  },

  async connect(user) {
    const folder = user.env.CODEX_HOME ?? join(user.home, '.codex');
    const own = readSettings<CodexConfig>(join(folder, 'config.toml'));
    const project = readSettings<CodexConfig>(join(user.root, '.codex/config.toml'));
    const provider = own.model_providers?.[own.model_provider ?? ''];
    const baseUrl = user.env.OPENAI_BASE_URL ?? own.openai_base_url;
    const settings = {
      ...settingsMatching(own, KEPT_SETTINGS),
      ...(provider && { model_providers: { [String(own.model_provider)]: provider } }),
      ...(baseUrl && { openai_base_url: baseUrl }),
    };
    const keyNames = [provider?.env_key, ...user.args.map((arg) => /env_key\s*=\s*["']?(\w+)/.exec(arg)?.[1])];
    const env = variablesMatching(user.env, /^(CODEX_API_KEY|OPENAI_(API_KEY|ORGANIZATION|PROJECT))$/);
    for (const name of keyNames) if (name && user.env[name]) env[name] = user.env[name];
    // Codex itself sends no key when it has only OPENAI_API_KEY.
    if (env.OPENAI_API_KEY) env.CODEX_API_KEY ??= env.OPENAI_API_KEY;
    const hasKey = Boolean(env.CODEX_API_KEY) || keyNames.some(Boolean);
    const stored = hasKey ? undefined : await readLoginFile<CodexAuth>(join(folder, 'auth.json'));
    if (stored?.OPENAI_API_KEY && !stored.tokens) env.CODEX_API_KEY = stored.OPENAI_API_KEY;
    return {
      model: user.model ?? project.model ?? own.model ?? null,
      billing: stored?.tokens ? 'subscription' : hasKey || env.CODEX_API_KEY ? 'api' : 'unknown',
      env,
      hosts: [
        ...['api.openai.com', 'chatgpt.com'],
        ...hostsOf([baseUrl, provider?.base_url, ...user.args.filter((arg) => arg.includes('base_url'))]),
      ],
      settings,
      files: copiesOf(join(folder, 'rules'), /\.rules$/, '.codex/rules'),
      borrowToken: stored?.tokens && lenderOf(codexLogin(user, folder)),
    };
  },

  connectToStandIn(url, { model, settings = {}, files }, args) {
    const named = args.flatMap((arg) => /^model_provider\s*=\W*([\w-]+)/.exec(arg)?.[1] ?? []).at(-1);
    // A conversation that changes its provider's name is sent the tools a second time.
    const name = named ?? String(settings.model_provider ?? 'openai');
    const provider =
      name === 'openai'
        ? `openai_base_url="${url}/v1"`
        : `model_providers.${name}={name="${name}",base_url="${url}/v1",env_key="CODEX_API_KEY"}`;
    return {
      model,
      billing: 'unknown',
      env: { CODEX_API_KEY: 'dummy' },
      hosts: hostsOf([url]),
      settings: Object.fromEntries(Object.entries(settings).filter(([key]) => !/providers|base_url/.test(key))),
      files,
      args: ['-c', provider],
    };
  },

  start({ prompt, connection, args, ownSandbox, root, resume, compacts }) {
    const settings = {
      ...QUIET,
      sandbox_workspace_write: {
        exclude_slash_tmp: true,
        network_access: true,
        writable_roots: [root, join(root, '.git')],
      },
      // The repo's own .codex/config.toml counts only in a trusted project.
      projects: { [root]: { trust_level: 'trusted' } },
      ...connection.settings,
    };
    return {
      args: [
        ...['exec', '--json', '-s', ownSandbox ? 'workspace-write' : 'danger-full-access'],
        // The user trusts the repo's hooks once, and a trial's empty HOME has no record of that.
        '--dangerously-bypass-hook-trust',
        ...(connection.model ? ['-m', connection.model] : []),
        ...args,
        ...(compacts ? COMPACT_ONLY : []),
        // Resuming a private copy is a fork that keeps the thread's id, which is the key of the provider's prompt cache.
        ...(resume ? ['resume', '--json', resume.id] : []),
        '-',
      ],
      stdin: compacts ? 'Reply with OK.' : prompt,
      // Only this log tells that it is waiting out a Retry-After.
      env: { RUST_LOG: 'error,codex_otel.trace_safe=info' },
      files: { '.codex/config.toml': stringify(settings) },
    };
  },

  follow: followCodex,
  followStderr: followCodexStderr,
  readStored: (home) => readConversations(home, { folder: '.codex/sessions', path: /rollout-.*\.jsonl$/ }, codexFormat),
  sessions: codexConversation,
  streamsRunningTotals: true,
};
