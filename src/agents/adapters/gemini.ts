import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseEnv } from 'node:util';
import { stringify } from 'smol-toml';
import { UserError } from '../../errors.js';
import { existingFiles, variablesMatching } from '../settings.js';
import { readSettings } from '../user-settings.js';
import { followGemini, followGeminiStderr, type GeminiEvent } from './gemini-events.js';
import type { Adapter, Start } from './types.js';

interface GeminiSettings {
  model: { name?: string };
  context: { fileName?: string | string[] };
}

const PROVIDER_VARIABLES =
  /^(GEMINI_(API_KEY|MODEL)|GOOGLE_(API_KEY|CLOUD_(PROJECT(_ID)?|LOCATION)|GENAI_USE_VERTEXAI|(GEMINI|VERTEX)_BASE_URL))$/;

const QUIET = {
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 3 },
};

export const gemini: Adapter<GeminiEvent> = {
  program: 'gemini',
  npmPackage: '@google/gemini-cli',
  keyVariable: () => 'GEMINI_API_KEY',
  reportsCost: false,
  fixes: {
    unread: (file) =>
      file.endsWith('.md') && !/(^|\/)\./.test(file)
        ? `Put {"context": {"fileName": ["${basename(file)}"]}} in .gemini/settings.json.`
        : 'Move the rules to GEMINI.md.',
  },

  connect(user) {
    const folder = join(user.env.GEMINI_CLI_HOME ?? user.home, '.gemini');
    const own = readSettings<GeminiSettings>(join(folder, 'settings.json'));
    const project = readSettings<GeminiSettings>(join(user.root, '.gemini/settings.json'));
    const stored = existsSync(join(folder, '.env')) ? parseEnv(readFileSync(join(folder, '.env'), 'utf8')) : {};
    const variables = { ...(stored as Record<string, string>), ...user.env };
    const isVertex = variables.GOOGLE_GENAI_USE_VERTEXAI === 'true';
    const env = {
      ...variablesMatching(variables, PROVIDER_VARIABLES),
      ...(isVertex && variablesMatching(variables, /^GOOGLE_APPLICATION_CREDENTIALS$/)),
    };
    const login = join(folder, 'oauth_creds.json');
    const usesLogin = !isVertex && !env.GEMINI_API_KEY && existsSync(login);
    const selectedType = isVertex ? 'vertex-ai' : usesLogin ? 'oauth-personal' : 'gemini-api-key';
    return {
      model: user.model ?? env.GEMINI_MODEL ?? project.model?.name ?? own.model?.name ?? null,
      billing: usesLogin ? 'subscription' : isVertex || env.GEMINI_API_KEY ? 'api' : 'unknown',
      env,
      hosts: ['*.googleapis.com'],
      settings: { security: { auth: { selectedType } }, context: { fileName: own.context?.fileName } },
      logins: usesLogin ? { '.gemini/oauth_creds.json': realpathSync(login) } : undefined,
      readable: existingFiles([env.GOOGLE_APPLICATION_CREDENTIALS]),
    };
  },

  connectToStandIn: (url, { model, settings }) => ({
    // With no model named, a request to choose one would come first.
    model: model ?? 'pro',
    billing: 'unknown',
    env: { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: url },
    hosts: [],
    settings: { ...settings, security: { auth: { selectedType: 'gemini-api-key' } } },
  }),

  start({ prompt, connection, args, root, cwd }) {
    const { stdin, files } = verbatim(prompt);
    return {
      args: [
        '-o',
        'stream-json',
        '--approval-mode',
        'yolo',
        ...(connection.model ? ['-m', connection.model] : []),
        ...(cwd === root ? [] : ['--include-directories', root]),
        ...args,
      ],
      stdin,
      env: {
        // Unlike --skip-trust, this lets the repo's .gemini/settings.json count.
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
        // Its own sandboxes need a container, or leave files in the repo that would count as the model's work.
        GEMINI_SANDBOX: 'false',
        METADATA_SERVER_DETECTION: 'none',
        NO_BROWSER: 'true',
      },
      files: { ...files, '.gemini/settings.json': JSON.stringify({ ...QUIET, ...connection.settings }) },
    };
  },

  follow: followGemini,
  followStderr: followGeminiStderr,
  records: { folder: '.gemini/tmp', name: /\.jsonl$/ },
};

/**
 * Gemini runs a leading `/` and swaps `@name` for any file of a like name. It does neither to the text of a custom
 * command, which has marks of its own; one kind of those can be smuggled in as the command's argument.
 */
function verbatim(prompt: string): Pick<Start, 'stdin' | 'files'> {
  if (!/^\/|@/.test(prompt)) return { stdin: prompt };
  const marks = ['@{', '!{', '{{args}}'].filter((mark) => prompt.includes(mark));
  const [argument] = marks;
  const template = argument ? prompt.replaceAll(argument, '{{args}}') : prompt;
  if (marks.length > 1 || /[@!]\{/.test(template)) {
    throw new UserError(
      `Gemini CLI cannot be given this prompt unaltered: it holds ${marks.join(' and ')}.`,
      'Reword the prompt, or put that text in a file of the repo.',
    );
  }
  return {
    stdin: `/task ${argument ?? ''}`.trim(),
    files: { '.gemini/commands/task.toml': stringify({ prompt: template }) },
  };
}
