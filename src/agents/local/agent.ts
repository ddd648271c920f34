import { join } from 'node:path';
import { UserError } from '../../errors.js';
import { packageRoot } from '../../package.js';
import type { AgentConfig } from '../../suite/types.js';
import { commandAgent } from '../command.js';
import { withOutage } from '../reply.js';
import type { Agent } from '../types.js';
import { readLimits } from './limits.js';

const OLLAMA = 'http://127.0.0.1:11434';

/** Makes the `command` agent that ships with the package. It talks to a model on a server that takes no key. */
export function localAgent(key: string, config: AgentConfig, root: string): Agent {
  const url = config.env.LOCAL_BASE_URL ?? (process.env.LOCAL_BASE_URL || OLLAMA);
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new UserError(`LOCAL_BASE_URL is "${url}", which is not a web address.`, `Write it like ${OLLAMA}.`);
  }
  if (!config.model) {
    throw new UserError(
      `The agent "${key}" needs the name of a model.`,
      'Give --model a name from `ollama list`, or the name of the model that llama-server was started with.',
    );
  }
  // Wrong arguments are refused now, and not by each trial.
  readLimits(config.args);
  const command = [process.execPath, join(packageRoot, 'dist/local-agent.mjs')];
  const env = { ...config.env, LOCAL_BASE_URL: url };
  const agent = commandAgent({ key, config: { ...config, command, env, events: true }, root });
  return {
    ...agent,
    identity: { ...agent.identity, billing: 'local' },
    async call(workspace, call) {
      const reply = await agent.call(workspace, call);
      const { ending, usage } = reply.transcript;
      // Its server takes no key, so a fatal outage is never a failed login.
      if (ending.kind === 'outage' && ending.cause === 'auth') return withOutage(reply, { ...ending, cause: 'config' });
      if (ending.kind !== 'timeout' || usage.output !== null) return reply;
      // The server was loading the model, reading a long prompt or serving other trials. The model has done nothing yet.
      const detail = 'The model server gave no reply in time. Raise --timeout, or use --concurrency 1.';
      return withOutage(reply, { kind: 'outage', cause: 'provider', detail });
    },
  };
}
