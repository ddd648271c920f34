import { homedir } from 'node:os';
import { UserError } from '../errors.js';
import type { AgentConfig, Config } from '../suite/types.js';
import { suggestNearest } from '../text/nearest.js';
import type { SandboxKind } from '../workspace/types.js';
import { claude } from './adapters/claude.js';
import { codex } from './adapters/codex.js';
import { copilot } from './adapters/copilot.js';
import { gemini } from './adapters/gemini.js';
import { opencode } from './adapters/opencode.js';
import { cliAgent } from './cli-agent.js';
import { commandAgent } from './command.js';
import { findInstalled } from './install.js';
import { localAgent } from './local/agent.js';
import { userVariables } from './settings.js';
import type { Agent } from './types.js';
import { versionOf } from './version.js';

/** Where no agent is named, the first of these that is installed is used. */
const ADAPTERS = new Map([claude, codex, opencode, gemini, copilot].map((adapter) => [adapter.program, adapter]));

/** This agent ships with the package, and is used only when it is named. */
const LOCAL = 'local';

interface AgentRequest {
  names?: string[];
  model?: string;
  config: Config;
  root: string;
  sandbox: SandboxKind;
  /** If true, an agent that is not set up for real calls is accepted. */
  rehearsalOnly?: boolean;
}

/** Resolves the named agents. If none is named, it takes the config's default, or else the first one installed. */
export async function resolveAgents(request: AgentRequest): Promise<Agent[]> {
  const { names, config } = request;
  const keys = names?.length ? [...new Set(names)] : [config.agent ?? availableAgents(config)[0]];
  const agents = [];
  for (const key of keys) agents.push(await resolveAgent(key, request));
  return agents;
}

/** Lists the installed CLIs, and then the config's `command` agents. */
export function agentsAtHand(config: Config): string[] {
  const installed = [...ADAPTERS.keys()].filter((key) => findInstalled(key, config.agents[key]?.env.PATH));
  const commands = Object.keys(config.agents).filter((key) => config.agents[key]?.command);
  return [...new Set([...installed, ...commands])];
}

/** The agents at hand, of which there must be one. */
export function availableAgents(config: Config): [string, ...string[]] {
  const [first, ...others] = agentsAtHand(config);
  if (first) return [first, ...others];
  throw new UserError(
    `No coding agent is installed: none of ${[...ADAPTERS.keys()].join(', ')} is on PATH.`,
    'Install one, or give any program as a `command` agent in .agents-bench/config.yaml. `agents-bench demo` needs none.',
  );
}

/** Lists the variables that an agent needs as secrets in CI. The agent need not be installed here. */
export function keyVariablesOf(key: string, config: Config, model?: string): string[] {
  const own = Object.hasOwn(config.agents, key) ? config.agents[key] : undefined;
  if (own?.command || key === LOCAL) return own?.passEnv ?? [];
  const adapter = ADAPTERS.get(key);
  if (!adapter) throw unknownAgent(key, config);
  return [...new Set([adapter.keyVariable(model ?? own?.model), ...(own?.passEnv ?? [])])];
}

async function resolveAgent(key: string, request: AgentRequest): Promise<Agent> {
  const { model, config: suite, root, sandbox } = request;
  const configured = Object.hasOwn(suite.agents, key) ? suite.agents[key] : undefined;
  const config: AgentConfig = { args: [], env: {}, passEnv: [], ...configured, model: model ?? configured?.model };
  if (config.command) return commandAgent({ key, config, root });
  if (key === LOCAL) return localAgent(key, config, root);
  const adapter = ADAPTERS.get(key);
  if (!adapter) throw unknownAgent(key, suite);
  const program = findInstalled(key, config.env.PATH);
  if (!program) {
    throw new UserError(
      `The agent "${key}" is not installed: it is not on PATH.`,
      `Install it with \`npm install -g ${adapter.npmPackage}\`, or name another with --agent.`,
    );
  }
  const env = { ...userVariables(), ...config.env };
  const version = await versionOf(program);
  const user = { program, env, home: homedir(), root, model: config.model, args: config.args, version };
  const connection = await adapter.connect(user);
  if (connection.obstacle && !request.rehearsalOnly) throw connection.obstacle;
  return cliAgent({ key, adapter, program, version, config, root, sandbox }, connection);
}

function unknownAgent(key: string, { agents }: Config): UserError {
  const known = [
    ...new Set([...ADAPTERS.keys(), LOCAL, ...Object.keys(agents).filter((name) => agents[name]?.command)]),
  ];
  return new UserError(
    `There is no agent "${key}". ${suggestNearest(key, known)}`,
    `Use one of ${known.join(', ')}, or give "${key}" a \`command\` under \`agents\` in .agents-bench/config.yaml.`,
  );
}
