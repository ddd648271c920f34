import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { readOpenCodeDatabase } from '../../conversations/opencode-database.js';
import { UserError } from '../../errors.js';
import { realPathOf } from '../../workspace/paths.js';
import { lenderOf } from '../logins/lender.js';
import { readLoginFile } from '../logins/login-file.js';
import { type OpenCodeAuth, openCodeLogin } from '../logins/opencode.js';
import { hostsOf, variablesMatching } from '../settings.js';
import { parseSettings, readSettings } from '../user-settings.js';
import { followOpenCode, followOpenCodeLog } from './opencode-events.js';
import type { Adapter, UserSetup } from './types.js';

interface OpenCodeConfig {
  model: string;
  permission: unknown;
  provider: Record<string, { options?: { baseURL?: string } }>;
}

interface ModelState {
  recent: { providerID: string; modelID: string }[];
  variant: Record<string, string>;
}

const DATABASE = '.local/share/opencode/opencode.db';

/** The first two of the config files are the user's own, and the rest are the repo's. */
const OWN_CONFIGS = 2;

/** Any other provider gets the variables that start with its name, and the host of its `baseURL`. */
const PROVIDERS: Record<string, { hosts: string[]; variables?: RegExp }> = {
  anthropic: { hosts: ['api.anthropic.com'] },
  openai: { hosts: ['api.openai.com', 'chatgpt.com'] },
  google: { hosts: ['*.googleapis.com'], variables: /^(GOOGLE_(GENERATIVE_AI_)?|GEMINI_)API_KEY$/ },
  'amazon-bedrock': { hosts: ['*.amazonaws.com'], variables: /^AWS_/ },
  'github-copilot': { hosts: ['*.githubcopilot.com', 'api.github.com'] },
  azure: { hosts: ['*.azure.com'], variables: /^AZURE_(API_KEY|RESOURCE_NAME)$/ },
  opencode: { hosts: ['opencode.ai'], variables: /^OPENCODE_API_KEY$/ },
  openrouter: { hosts: ['openrouter.ai'] },
  deepseek: { hosts: ['api.deepseek.com'] },
  groq: { hosts: ['api.groq.com'] },
  mistral: { hosts: ['api.mistral.ai'] },
  xai: { hosts: ['api.x.ai'] },
};

export const opencode: Adapter = {
  program: 'opencode',
  npmPackage: 'opencode-ai',
  keyVariable: (model = 'opencode') => `${model.split('/')[0]!.toUpperCase().replaceAll('-', '_')}_API_KEY`,
  reportsCost: true,
  fixes: { shadowed: listInConfig, unread: listInConfig },

  async connect(user) {
    const configs = configsOf(user);
    const model = user.model ?? configs.findLast((config) => config.model)?.model ?? lastUsedModel(user);
    if (!model?.includes('/')) {
      const obstacle = new UserError(
        'OpenCode needs a model, as provider/model. Without one it may send your code to a free hosted model.',
        'Pass --model, or set `agents.opencode.model` in .agents-bench/config.yaml. `opencode models` lists them.',
      );
      return { model: null, billing: 'unknown', env: {}, hosts: [], obstacle };
    }
    const name = model.slice(0, model.indexOf('/'));
    const definitions = configs.flatMap((config) => config.provider?.[name] ?? []);
    const referenced = [...JSON.stringify(definitions).matchAll(/\{env:(\w+)\}/g)].map(([, variable]) => variable);
    const prefix = name.toUpperCase().replace(/\W/g, '_');
    const env = {
      ...variablesMatching(user.env, PROVIDERS[name]?.variables ?? new RegExp(`^${prefix}_(API_|BASE_URL$)`)),
      ...variablesMatching(user.env, new RegExp(`^(${referenced.join('|')})$`)),
    };
    const login = join(user.env.XDG_DATA_HOME ?? join(user.home, '.local/share'), 'opencode/auth.json');
    const hasKey = Object.keys(env).some((variable) => /KEY|TOKEN/.test(variable));
    const stored = hasKey ? undefined : (await readLoginFile<OpenCodeAuth>(login))?.[name];
    const { permission } = Object.assign({}, ...configs.slice(0, OWN_CONFIGS)) as Partial<OpenCodeConfig>;
    const baseUrls = definitions.map(({ options }) =>
      options?.baseURL?.replace(/\{env:(\w+)\}/g, (_, variable: string) => user.env[variable] ?? ''),
    );
    return {
      model,
      effort: modelStateOf(user).variant?.[model],
      billing: stored?.type === 'oauth' ? 'subscription' : hasKey || stored ? 'api' : 'unknown',
      env,
      hosts: [...(PROVIDERS[name]?.hosts ?? []), ...hostsOf(baseUrls)],
      settings: {
        permission,
        ...(definitions.length > 0 && { provider: { [name]: Object.assign({}, ...definitions) as object } }),
      },
      unpacked: modelCatalogOf(user),
      borrowToken: stored && lenderOf(openCodeLogin(user, login, name)),
    };
  },

  connectToStandIn(url, real) {
    // The model's name chooses the system prompt and the tools.
    const id = real.model?.slice(real.model.indexOf('/') + 1) ?? 'model';
    const options = { baseURL: `${url}/v1`, apiKey: 'dummy' };
    const provider = { 'stand-in': { npm: '@ai-sdk/openai-compatible', options, models: { [id]: {} } } };
    const settings = { ...real.settings, provider };
    return { model: `stand-in/${id}`, billing: 'unknown', env: {}, hosts: hostsOf([url]), settings };
  },

  start({ prompt, connection, args, cwd, resume }) {
    return {
      // Without a title, a second request sends the whole prompt again to make one up.
      args: [
        'run',
        '--format',
        'json',
        '-m',
        `${connection.model}`,
        '--title',
        'Work',
        '--dir',
        cwd,
        '--auto',
        '--print-logs',
        ...(connection.effort && !args.includes('--variant') ? ['--variant', connection.effort] : []),
        ...(resume ? ['--session', resume.id] : []),
        ...args,
      ],
      stdin: prompt,
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        // After an overflow it would compact and retry without end.
        OPENCODE_DISABLE_AUTOCOMPACT: '1',
        OPENCODE_DB: 'opencode.db',
      },
      files: {
        // It would download its plugin kit into this folder in every trial.
        '.config/opencode/.npmrc': 'offline=true\n',
        '.config/opencode/opencode.json': JSON.stringify({
          share: 'disabled',
          snapshot: false,
          ...connection.settings,
        }),
      },
    };
  },

  follow: followOpenCode,
  followStderr: followOpenCodeLog,
  async readStored(home) {
    const file = join(home, DATABASE);
    // The trial could have put a link to any file of this machine in its place.
    const isOwn = (path: string): boolean => realPathOf(path) === path && lstatSync(path).isFile();
    return isOwn(file) && (isOwn(`${file}-wal`) || !existsSync(`${file}-wal`)) ? readOpenCodeDatabase(file) : [];
  },
  // The log of events repeats every message, and the other tables can hold logins.
  sessions: { database: DATABASE, leftOut: ['event', 'credential', 'account', 'account_state', 'control_account'] },
  ownEdits: {
    paths: ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc'],
    undo: (text) => text.replace('\n  "$schema": "https://opencode.ai/config.json",', ''),
  },
};

function listInConfig(file: string): string {
  return `Add "${file}" to "instructions" in opencode.json.`;
}

/** Returns the configs in order of precedence, lowest first. */
function configsOf({ env, home, root }: UserSetup): Partial<OpenCodeConfig>[] {
  const folders = [join(env.XDG_CONFIG_HOME ?? join(home, '.config'), 'opencode'), root, join(root, '.opencode')];
  const files = folders.flatMap((folder) => [join(folder, 'opencode.json'), join(folder, 'opencode.jsonc')]);
  const inline = parseSettings<OpenCodeConfig>(env.OPENCODE_CONFIG_CONTENT ?? '', 'OPENCODE_CONFIG_CONTENT');
  return [...files.map((file) => readSettings<OpenCodeConfig>(file)), inline];
}

function lastUsedModel(user: UserSetup): string | undefined {
  const last = modelStateOf(user).recent?.[0];
  return last && `${last.providerID}/${last.modelID}`;
}

/** Reads the models that the user picked in OpenCode's own screen, and the effort picked for each. */
function modelStateOf({ env, home }: UserSetup): Partial<ModelState> {
  return readSettings<ModelState>(join(env.XDG_STATE_HOME ?? join(home, '.local/state'), 'opencode/model.json'));
}

/** Without the list that it last downloaded, OpenCode knows only the models that are older than its release. */
function modelCatalogOf({ env, home }: UserSetup): Record<string, string> {
  const source = join(env.XDG_CACHE_HOME ?? join(home, '.cache'), 'opencode/models.json');
  return existsSync(source) ? { '.cache/opencode/models.json': source } : {};
}
