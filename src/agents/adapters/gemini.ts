import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseEnv } from 'node:util';
import { stringify } from 'smol-toml';
import { geminiFormat } from '../../conversations/formats/gemini.js';
import type { Conversation } from '../../conversations/types.js';
import { UserError } from '../../errors.js';
import { readConversations, readUntrustedFile } from '../home-files.js';
import { geminiLogin } from '../logins/gemini.js';
import { lenderOf } from '../logins/lender.js';
import { existingFiles, variablesMatching } from '../settings.js';
import { copiesOf, readSettings } from '../user-settings.js';
import { followGemini, followGeminiStderr } from './gemini-events.js';
import type { Adapter, Start } from './types.js';

interface GeminiSettings {
  model: { name?: string };
  /** This holds the thinking level. */
  modelConfigs: unknown;
  context: { fileName?: string | string[] };
  tools: { exclude?: string[] };
}

const PROVIDER_VARIABLES =
  /^(GEMINI_(API_KEY|MODEL)|GOOGLE_(API_KEY|CLOUD_(PROJECT(_ID)?|LOCATION)|GENAI_USE_VERTEXAI|(GEMINI|VERTEX)_BASE_URL))$/;

/** This log stays in the trial's HOME. It is the only place where Gemini CLI tells why an answer ended. */
const REQUEST_LOG = '.gemini/requests.log';

const PROMPT_SYNTAX = /^\/|@/;

const QUIET = {
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 3 },
};

export const gemini: Adapter = {
  program: 'gemini',
  npmPackage: '@google/gemini-cli',
  keyVariable: () => 'GEMINI_API_KEY',
  reportsCost: false,
  fixes: {
    unread: (file) =>
      file.endsWith('.md') && !/(^|\/)\./.test(file)
        ? `Add {"context": {"fileName": ["${basename(file)}"]}} to .gemini/settings.json, and keep any names that are listed there.`
        : 'Move the rules to GEMINI.md, or to the file that `context.fileName` names in its place.',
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
    const usesLogin = !isVertex && !env.GEMINI_API_KEY && existsSync(join(folder, 'oauth_creds.json'));
    const selectedType = isVertex ? 'vertex-ai' : usesLogin ? 'oauth-personal' : 'gemini-api-key';
    return {
      model: user.model ?? env.GEMINI_MODEL ?? project.model?.name ?? own.model?.name ?? null,
      billing: usesLogin ? 'subscription' : isVertex || env.GEMINI_API_KEY ? 'api' : 'unknown',
      env,
      hosts: ['*.googleapis.com'],
      settings: {
        security: { auth: { selectedType } },
        modelConfigs: own.modelConfigs,
        context: { fileName: own.context?.fileName },
        tools: own.tools?.exclude && { exclude: own.tools.exclude },
      },
      files: copiesOf(join(folder, 'policies'), /\.toml$/, '.gemini/policies'),
      borrowToken: usesLogin ? lenderOf(geminiLogin(user, folder)) : undefined,
      readable: existingFiles([env.GOOGLE_APPLICATION_CREDENTIALS]),
    };
  },

  connectToStandIn: (url, { model, settings, files }) => ({
    // With no model named, a request to choose one would come first.
    model: model ?? 'pro',
    billing: 'unknown',
    env: { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: url },
    hosts: [],
    files,
    settings: { ...settings, security: { auth: { selectedType: 'gemini-api-key' } } },
  }),

  start({ prompt, connection, args, root, cwd, home, resume }) {
    const { stdin, files } = verbatim(prompt);
    return {
      args: [
        '-o',
        'stream-json',
        '--approval-mode',
        'yolo',
        ...(connection.model ? ['-m', connection.model] : []),
        ...(cwd === root ? [] : ['--include-directories', root]),
        ...(resume ? ['--resume', resume.id] : []),
        ...args,
      ],
      stdin,
      env: {
        // Unlike --skip-trust, this lets the repo's .gemini/settings.json count.
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
        // Its own sandboxes need a container, or leave files in the repo that would count as the model's work.
        GEMINI_SANDBOX: 'false',
        GEMINI_TELEMETRY_ENABLED: 'true',
        GEMINI_TELEMETRY_TARGET: 'local',
        GEMINI_TELEMETRY_OUTFILE: join(home, REQUEST_LOG),
        GEMINI_TELEMETRY_LOG_PROMPTS: 'false',
        METADATA_SERVER_DETECTION: 'none',
        NO_BROWSER: 'true',
      },
      files: { ...files, '.gemini/settings.json': JSON.stringify({ ...QUIET, ...connection.settings }) },
    };
  },

  cannotSend,
  follow: followGemini,
  followStderr: followGeminiStderr,
  readStored,
  sessions: {
    // The first two files tell which folder of conversations belongs to which project.
    files: (id) => ({
      folder: '.gemini',
      path: new RegExp(`^(projects\\.json|tmp/[^/]+/(\\.project_root|chats/session-[^/]*${id.slice(0, 8)}\\.jsonl))$`),
    }),
  },
};

async function readStored(home: string): Promise<Conversation[]> {
  const conversations = await readConversations(home, { folder: '.gemini/tmp', path: /\.jsonl$/ }, geminiFormat);
  const reasons = [...((await readUntrustedFile(home, REQUEST_LOG)) ?? '').matchAll(/"finish_reasons": \[\s*"(\w+)"/g)];
  const last = conversations.find(({ subagent }) => !subagent)?.events.findLast(({ type }) => type === 'request');
  if (last?.type === 'request') last.isCut = reasons.at(-1)?.[1] === 'length';
  return conversations;
}

/**
 * Gemini CLI runs a leading `/` as a command and replaces `@name` with a file, but not in the text of a custom command.
 * So such a prompt becomes a custom command. Those have special marks of their own, and one kind of mark can be kept
 * literal by passing it as the command's argument.
 */
function verbatim(prompt: string): Pick<Start, 'stdin' | 'files'> {
  const problem = cannotSend(prompt);
  if (problem) throw new UserError(problem, 'Reword the prompt, or put that text in a file of the repo.');
  if (!PROMPT_SYNTAX.test(prompt)) return { stdin: prompt };
  const {
    marks: [argument],
    template,
  } = templateOf(prompt);
  return {
    stdin: `/task ${argument ?? ''}`.trim(),
    files: { '.gemini/commands/task.toml': stringify({ prompt: template }) },
  };
}

function cannotSend(prompt: string): string | undefined {
  const { marks, template } = templateOf(prompt);
  const isAltered = PROMPT_SYNTAX.test(prompt) && (marks.length > 1 || /[@!]\{/.test(template));
  return isAltered ? `Gemini CLI cannot be given this prompt unaltered: it holds ${marks.join(' and ')}.` : undefined;
}

function templateOf(prompt: string): { marks: string[]; template: string } {
  const marks = ['@{', '!{', '{{args}}'].filter((mark) => prompt.includes(mark));
  return { marks, template: marks[0] ? prompt.replaceAll(marks[0], '{{args}}') : prompt };
}
