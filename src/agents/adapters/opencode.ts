import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../errors.js';
import { hostsOf, variablesMatching } from '../settings.js';
import { parseSettings, readSettings } from '../user-settings.js';
import { followOpenCode, followOpenCodeLog, type OpenCodeEvent } from './opencode-events.js';
import type { Adapter, UserSetup } from './types.js';

interface OpenCodeConfig {
  model: string;
  provider: Record<string, { options?: { baseURL?: string } }>;
}

/** Any other provider gets the variables that start with its name, and the host of its `baseURL`. */
const PROVIDERS: Record<string, { hosts: string[]; variables?: RegExp }> = {
  anthropic: { hosts: ['api.anthropic.com', 'console.anthropic.com'] },
  openai: { hosts: ['api.openai.com', 'chatgpt.com', 'auth.openai.com'] },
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

export const opencode: Adapter<OpenCodeEvent> = {
  program: 'opencode',
  npmPackage: 'opencode-ai',
  keyVariable: (model = 'opencode') => `${model.split('/')[0]!.toUpperCase().replaceAll('-', '_')}_API_KEY`,
  reportsCost: true,
  fixes: { shadowed: listInConfig, unread: listInConfig },

  connect(user) {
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
    const stored = hasKey ? undefined : readSettings<Record<string, { type: string }>>(login)[name];
    const baseUrls = definitions.map(({ options }) =>
      options?.baseURL?.replace(/\{env:(\w+)\}/g, (_, variable: string) => user.env[variable] ?? ''),
    );
    return {
      model,
      billing: stored?.type === 'oauth' ? 'subscription' : hasKey || stored ? 'api' : 'unknown',
      env,
      hosts: [...(PROVIDERS[name]?.hosts ?? []), ...hostsOf(baseUrls)],
      settings: definitions.length > 0 ? { provider: { [name]: Object.assign({}, ...definitions) as object } } : {},
      logins: stored && existsSync(login) ? { '.local/share/opencode/auth.json': realpathSync(login) } : undefined,
    };
  },

  connectToStandIn(url, real) {
    // The model's name chooses the system prompt and the tools.
    const id = real.model?.slice(real.model.indexOf('/') + 1) ?? 'model';
    const options = { baseURL: `${url}/v1`, apiKey: 'dummy' };
    const provider = { 'stand-in': { npm: '@ai-sdk/openai-compatible', options, models: { [id]: {} } } };
    return { model: `stand-in/${id}`, billing: 'unknown', env: {}, hosts: hostsOf([url]), settings: { provider } };
  },

  start({ prompt, connection, args, cwd }) {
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
        ...args,
      ],
      stdin: prompt,
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        // After an overflow it would compact and retry without end.
        OPENCODE_DISABLE_AUTOCOMPACT: '1',
        OPENCODE_DB: ':memory:',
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
  ownEdits: {
    paths: ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc'],
    undo: (text) => text.replace('\n  "$schema": "https://opencode.ai/config.json",', ''),
  },
};

function listInConfig(file: string): string {
  return `Add "${file}" to "instructions" in opencode.json.`;
}

/** In rising precedence. */
function configsOf({ env, home, root }: UserSetup): Partial<OpenCodeConfig>[] {
  const folders = [join(env.XDG_CONFIG_HOME ?? join(home, '.config'), 'opencode'), root, join(root, '.opencode')];
  const files = folders.flatMap((folder) => [join(folder, 'opencode.json'), join(folder, 'opencode.jsonc')]);
  const inline = parseSettings<OpenCodeConfig>(env.OPENCODE_CONFIG_CONTENT ?? '', 'OPENCODE_CONFIG_CONTENT');
  return [...files.map((file) => readSettings<OpenCodeConfig>(file)), inline];
}

function lastUsedModel({ env, home }: UserSetup): string | undefined {
  const file = join(env.XDG_STATE_HOME ?? join(home, '.local/state'), 'opencode/model.json');
  const last = readSettings<{ recent: { providerID: string; modelID: string }[] }>(file).recent?.[0];
  return last && `${last.providerID}/${last.modelID}`;
}
