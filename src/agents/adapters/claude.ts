import { join } from 'node:path';
import { claudeFormat } from '../../conversations/formats/claude.js';
import { toJsonLines } from '../../text/json-lines.js';
import { readConversations } from '../home-files.js';
import { claudeLogin } from '../logins/claude.js';
import { lenderOf } from '../logins/lender.js';
import { existingFiles, variablesMatching } from '../settings.js';
import { readSettings, settingsMatching } from '../user-settings.js';
import { claudeConversation } from './claude-conversation.js';
import { followClaude } from './claude-events.js';
import type { Adapter } from './types.js';

interface ClaudeSettings {
  model: string;
  env: Record<string, string>;
  permissions: { deny?: string[] };
}

/** These variables and settings choose the model and how hard it thinks. A rehearsal keeps them. */
const MODEL_VARIABLES =
  /^(ANTHROPIC_DEFAULT_\w+_MODEL|MAX_THINKING_TOKENS|CLAUDE_CODE_(EFFORT_LEVEL|SUBAGENT_MODEL|MAX_OUTPUT_TOKENS|SUBSCRIPTION_TYPE|RATE_LIMIT_TIER))$/;
const MODEL_SETTINGS = /^(effortLevel|modelSettings|alwaysThinkingEnabled)$/;

const PROVIDER_VARIABLES =
  /^(ANTHROPIC_|CLAUDE_CODE_(OAUTH_TOKEN$|USE_(BEDROCK|VERTEX|FOUNDRY)$|SKIP_\w+_AUTH$|CLIENT_(CERT|KEY)))/;

/** A cloud's variables come in only where that cloud is the provider. */
const CLOUDS = [
  { flag: 'CLAUDE_CODE_USE_BEDROCK', variables: /^AWS_/, hosts: ['*.amazonaws.com'] },
  {
    flag: 'CLAUDE_CODE_USE_VERTEX',
    variables: /^(CLOUD_ML_REGION$|VERTEX_REGION_|GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_PROJECT)$)/,
    hosts: ['*.googleapis.com'],
  },
  { flag: 'CLAUDE_CODE_USE_FOUNDRY', variables: /^AZURE_/, hosts: ['*.azure.com', 'login.microsoftonline.com'] },
];

const TOOLS = 'Bash,WebFetch,WebSearch,Skill';

/**
 * Our sandbox confines it, so this hook answers yes to every request for approval, as for an edit of `.npmrc`. Deny
 * rules still hold. The mode that skips approvals is no substitute: it tells the model to prefer the shell.
 */
const APPROVAL = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } };
const OUR_SANDBOX = {
  sandbox: { enabled: false },
  hooks: { PermissionRequest: [{ hooks: [{ type: 'command', command: `echo '${JSON.stringify(APPROVAL)}'` }] }] },
};

/** Claude Code's sandbox needs bubblewrap too. Ours may be off because that is missing, so its own must be optional. */
const OWN_SANDBOX = { sandbox: { enabled: true, failIfUnavailable: false, allowUnsandboxedCommands: false } };

/** A leading `/` would run as a command, and `@path` would be replaced by the file. */
const PROMPT_SYNTAX = /^\s*\/|(^|\W)@/;

export const claude: Adapter = {
  program: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  keyVariable: () => 'ANTHROPIC_API_KEY',
  reportsCost: true,
  hasOwnDefaults: true,
  capsCost: true,
  fixes: { shadowed: importIt, unread: importIt },

  async connect(user) {
    const folder = user.env.CLAUDE_CONFIG_DIR ?? join(user.home, '.claude');
    const own = readSettings<ClaudeSettings>(join(folder, 'settings.json'));
    const project = readSettings<ClaudeSettings>(join(user.root, '.claude/settings.json'));
    const local = readSettings<ClaudeSettings>(join(user.root, '.claude/settings.local.json'));
    const chosen = { ...own, ...project, ...local };
    const deny = [own, local].flatMap(({ permissions }) => permissions?.deny ?? []);
    const variables = { ...own.env, ...local.env, ...user.env };
    const cloud = CLOUDS.find(({ flag }) => /^(1|true)$/.test(variables[flag] ?? ''));
    const env = {
      ...variablesMatching(variables, PROVIDER_VARIABLES),
      ...(cloud && variablesMatching(variables, cloud.variables)),
    };
    const hasKey = Boolean(cloud ?? env.ANTHROPIC_API_KEY ?? env.ANTHROPIC_AUTH_TOKEN);
    const login = claudeLogin({ ...user, env: variables }, folder);
    const stored = hasKey || env.CLAUDE_CODE_OAUTH_TOKEN ? undefined : await login.read();
    return {
      model: user.model ?? env.ANTHROPIC_MODEL ?? chosen.model ?? null,
      billing: hasKey ? 'api' : env.CLAUDE_CODE_OAUTH_TOKEN || stored ? 'subscription' : 'unknown',
      env: { ...env, ...variablesMatching({ ...stored?.env, ...variables }, MODEL_VARIABLES) },
      settings: { ...settingsMatching(chosen, MODEL_SETTINGS), ...(deny.length > 0 && { permissions: { deny } }) },
      hosts: cloud?.hosts ?? ['api.anthropic.com'],
      readable: existingFiles([
        env.GOOGLE_APPLICATION_CREDENTIALS,
        env.CLAUDE_CODE_CLIENT_CERT,
        env.CLAUDE_CODE_CLIENT_KEY,
      ]),
      borrowToken: stored && lenderOf(login),
    };
  },

  connectToStandIn(url, real) {
    // A subscription has another default model than a key has.
    const credential = real.billing === 'subscription' ? 'CLAUDE_CODE_OAUTH_TOKEN' : 'ANTHROPIC_API_KEY';
    const env = { ...variablesMatching(real.env, MODEL_VARIABLES), ANTHROPIC_BASE_URL: url, [credential]: 'dummy' };
    // They go in as settings too, because the repo's settings could name another provider.
    const forced = { ...env, ...Object.fromEntries(CLOUDS.map(({ flag }) => [flag, '0'])) };
    return { model: real.model, billing: 'unknown', env, hosts: [], settings: { ...real.settings, env: forced } };
  },

  start({ prompt, maxCost, connection, args, ownSandbox, root, cwd, home, temp, resume, compacts }) {
    const settings = { ...(ownSandbox ? OWN_SANDBOX : OUR_SANDBOX), ...connection.settings };
    const message = { role: 'user', content: compacts ? '/compact' : prompt };
    const stored = Object.keys(resume?.files ?? {}).find((path) => path.endsWith('.jsonl'));
    return {
      args: [
        ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
        ...['--strict-mcp-config', '--settings', JSON.stringify(settings)],
        ...['--permission-mode', 'acceptEdits', '--allowedTools', ownSandbox ? TOOLS : `${TOOLS},Read,Edit,Write`],
        ...(ownSandbox && cwd !== root ? ['--add-dir', root] : []),
        ...(connection.model ? ['--model', connection.model] : []),
        ...(maxCost === undefined ? [] : ['--max-budget-usd', String(maxCost)]),
        ...(stored ? ['--resume', join(home, stored)] : []),
        ...args,
      ],
      stdin: toJsonLines([{ type: 'user', message, ...(PROMPT_SYNTAX.test(prompt) && { client_composed: true }) }]),
      env: {
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
        // On a Mac it ignores TMPDIR, and exits if it cannot write to /tmp.
        CLAUDE_CODE_TMPDIR: temp,
        // The runner retries too, and can lower the concurrency when it does.
        CLAUDE_CODE_MAX_RETRIES: '4',
      },
    };
  },

  follow: followClaude,
  readStored: (home) => readConversations(home, { folder: '.claude/projects', path: /\.jsonl$/ }, claudeFormat),
  sessions: claudeConversation,
};

function importIt(file: string): string {
  return `Add the line @${file} to CLAUDE.md.`;
}
