import { join } from 'node:path';
import { claudeTokenLender } from '../claude-login.js';
import { toJsonLines } from '../json-lines.js';
import { existingFiles, variablesMatching } from '../settings.js';
import { readSettings } from '../user-settings.js';
import { claudeConversation } from './claude-conversation.js';
import { type ClaudeEvent, followClaude } from './claude-events.js';
import type { Adapter } from './types.js';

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

/** It needs bubblewrap too, so it cannot be insisted on where ours is off for want of that. */
const OWN_SANDBOX = { sandbox: { enabled: true, failIfUnavailable: false, allowUnsandboxedCommands: false } };

/** A leading `/` would run as a command, and `@path` would be replaced by the file. */
const PROMPT_SYNTAX = /^\s*\/|(^|\W)@/;

export const claude: Adapter<ClaudeEvent> = {
  program: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  keyVariable: () => 'ANTHROPIC_API_KEY',
  reportsCost: true,
  fixes: { shadowed: importIt, unread: importIt },

  connect(user) {
    const folder = user.env.CLAUDE_CONFIG_DIR ?? join(user.home, '.claude');
    const own = readSettings<{ model: string; env: Record<string, string> }>(join(folder, 'settings.json'));
    const project = readSettings<{ model: string }>(join(user.root, '.claude/settings.json'));
    const variables = { ...own.env, ...user.env };
    const cloud = CLOUDS.find(({ flag }) => /^(1|true)$/.test(variables[flag] ?? ''));
    const env = {
      ...variablesMatching(variables, PROVIDER_VARIABLES),
      ...(cloud && variablesMatching(variables, cloud.variables)),
    };
    const hasKey = Boolean(cloud ?? env.ANTHROPIC_API_KEY ?? env.ANTHROPIC_AUTH_TOKEN);
    const borrowToken =
      hasKey || env.CLAUDE_CODE_OAUTH_TOKEN ? undefined : claudeTokenLender(folder, 'CLAUDE_CONFIG_DIR' in user.env);
    return {
      model: user.model ?? env.ANTHROPIC_MODEL ?? project.model ?? own.model ?? null,
      billing: hasKey ? 'api' : env.CLAUDE_CODE_OAUTH_TOKEN || borrowToken ? 'subscription' : 'unknown',
      env,
      hosts: cloud?.hosts ?? ['api.anthropic.com'],
      readable: existingFiles([
        env.GOOGLE_APPLICATION_CREDENTIALS,
        env.CLAUDE_CODE_CLIENT_CERT,
        env.CLAUDE_CODE_CLIENT_KEY,
      ]),
      borrowToken,
    };
  },

  connectToStandIn(url, { model }) {
    const env = { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'dummy' };
    // As settings too, or those of the repo could name another provider.
    const settings = { env: { ...env, ...Object.fromEntries(CLOUDS.map(({ flag }) => [flag, '0'])) } };
    return { model, billing: 'unknown', env, hosts: [], settings };
  },

  start({ prompt, connection, args, ownSandbox, root, cwd, home, fork }) {
    const settings = { ...(ownSandbox ? OWN_SANDBOX : { sandbox: { enabled: false } }), ...connection.settings };
    const message = { role: 'user', content: prompt };
    return {
      args: [
        ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
        ...['--strict-mcp-config', '--settings', JSON.stringify(settings)],
        // Skipping permissions altogether is refused to root, as in most containers.
        ...['--permission-mode', 'acceptEdits', '--allowedTools', ownSandbox ? TOOLS : `${TOOLS},Read,Edit,Write`],
        ...(ownSandbox && cwd !== root ? ['--add-dir', root] : []),
        ...(connection.model ? ['--model', connection.model] : []),
        ...(fork ? ['--resume', join(home, fork.path), '--fork-session'] : []),
        ...args,
      ],
      stdin: toJsonLines([{ type: 'user', message, ...(PROMPT_SYNTAX.test(prompt) && { client_composed: true }) }]),
      env: {
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
        // The runner retries too, and can lower the concurrency when it does.
        CLAUDE_CODE_MAX_RETRIES: '4',
      },
    };
  },

  follow: followClaude,
  conversation: claudeConversation,
};

function importIt(file: string): string {
  return `Add the line @${file} to CLAUDE.md.`;
}
