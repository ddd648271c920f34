import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const LINKED_CACHE = fileURLToPath(new URL('../../../.cache/agents', import.meta.url));
const CACHE = existsSync(LINKED_CACHE) ? realpathSync(LINKED_CACHE) : LINKED_CACHE;

const WITHOUT_NETWORK =
  process.platform === 'darwin'
    ? ['/usr/bin/sandbox-exec', '-p', '(version 1) (allow default) (deny network*)']
    : ['bwrap', '--dev-bind', '/', '/', '--unshare-net'];

/**
 * `env` points each CLI, as a user would, at a provider; `$STAND_IN` becomes the stand-in model's address.
 */
export const CLIS = {
  claude: {
    npm: '@anthropic-ai/claude-code',
    version: '2.1.358',
    env: { ANTHROPIC_BASE_URL: '$STAND_IN', ANTHROPIC_API_KEY: 'dummy-key-0123456789' },
  },
  codex: {
    npm: '@openai/codex',
    version: '0.177.4',
    env: { OPENAI_BASE_URL: '$STAND_IN/v1', OPENAI_API_KEY: 'dummy-key-0123456789' },
  },
  opencode: {
    npm: 'opencode-ai',
    version: '1.19.5',
    env: {
      LOCAL_API_KEY: 'dummy-key-0123456789',
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: 'local/stand-in',
        provider: {
          local: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: '$STAND_IN/v1', apiKey: '{env:LOCAL_API_KEY}' },
            models: { 'stand-in': { cost: { input: 3, output: 15 } } },
          },
        },
      }),
    },
  },
  gemini: {
    npm: '@google/gemini-cli',
    version: '0.72.0',
    env: {
      GOOGLE_GEMINI_BASE_URL: '$STAND_IN',
      GEMINI_API_KEY: 'dummy-key-0123456789',
      GEMINI_MODEL: 'gemini-2.5-pro',
    },
  },
  copilot: {
    npm: '@github/copilot',
    version: '1.0.102',
    env: {
      COPILOT_PROVIDER_BASE_URL: '$STAND_IN/v1',
      COPILOT_PROVIDER_API_KEY: 'dummy-key-0123456789',
      COPILOT_MODEL: 'stand-in',
      XDG_CACHE_HOME: join(CACHE, 'unpacked'),
    },
  },
};

export const AGENTS = Object.keys(CLIS);

/** Installs a CLI into the project's cache, once, and returns the folder to put on PATH. */
export async function installCli(agent) {
  const { npm, version, env } = CLIS[agent];
  const folder = join(CACHE, `${agent}-${version}`);
  if (!existsSync(folder)) {
    // Test files run side by side, so a folder gets its name only when it is complete.
    const draft = `${folder}.${process.pid}`;
    mkdirSync(draft, { recursive: true });
    writeFileSync(join(draft, 'package.json'), JSON.stringify({ private: true, allowScripts: { [npm]: true } }));
    await execa('npm', ['install', '--no-audit', '--no-fund', `${npm}@${version}`], { cwd: draft });
    if (existsSync(folder)) rmSync(draft, { recursive: true });
    else renameSync(draft, folder);
  }
  const programs = join(folder, 'node_modules/.bin');
  const { XDG_CACHE_HOME } = env;
  if (XDG_CACHE_HOME && !existsSync(join(XDG_CACHE_HOME, agent))) {
    // As on the machine of anyone who has used it, Copilot has unpacked itself before.
    const variables = { PATH: process.env.PATH, HOME: folder, COPILOT_PKG_CACHE_HOME: join(XDG_CACHE_HOME, agent) };
    const [program, ...args] = [...WITHOUT_NETWORK, join(programs, agent), '--help'];
    await execa(program, args, { env: variables, extendEnv: false });
  }
  return programs;
}
