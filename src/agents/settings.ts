import { existsSync } from 'node:fs';
import type { AgentConfig } from '../suite/types.js';
import { sha256 } from '../text/hash.js';
import { isSecretName, proxySecrets, Redactor, secretsIn } from './redact.js';

export function userVariables(): Record<string, string> {
  return Object.fromEntries(Object.entries(process.env).filter((entry): entry is [string, string] => !!entry[1]));
}

export function variablesMatching(env: Record<string, string>, name: RegExp): Record<string, string> {
  return Object.fromEntries(Object.entries(env).filter(([key]) => name.test(key)));
}

/** Returns the variables that the config's `pass_env` and `env` give an agent. */
export function configuredVariables(config: AgentConfig): Record<string, string> {
  const passed = Object.entries(userVariables()).filter(([name]) => config.passEnv.includes(name));
  return { ...Object.fromEntries(passed), ...config.env };
}

export function redactorFor(config: AgentConfig, ...settings: unknown[]): Redactor {
  const redactor = new Redactor();
  redactor.add([...proxySecrets(), ...secretsIn([configuredVariables(config), ...settings], config.passEnv)]);
  return redactor;
}

/** Secrets are left out of the hash, so that stored trials can still be reused after a key has changed. */
export function settingsHash(settings: unknown): string {
  return sha256(
    JSON.stringify(settings, (name, value: unknown) =>
      isSecretName(name) && !isPlainValue(name, value) ? true : value,
    ),
  );
}

/** A name such as `budgetTokens` only looks like a secret's. In a variable, such a count is a string. */
function isPlainValue(name: string, value: unknown): boolean {
  if (typeof value === 'string') return /tokens$/i.test(name) && /^\d+$/.test(value);
  return typeof value === 'number' || typeof value === 'boolean';
}

/** Returns the `host:port` of each web address among these values. */
export function hostsOf(values: readonly unknown[]): string[] {
  const urls = values.flatMap((value) => (typeof value === 'string' && value.match(/https?:\/\/[^\s"',}]+/g)) || []);
  return urls
    .filter((url) => URL.canParse(url))
    .map((url) => new URL(url))
    .map(({ hostname, port, protocol }) => `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`);
}

/** Returns the hosts that variables such as `ANTHROPIC_BASE_URL` and `OLLAMA_API_BASE` name as a model's server. */
export function endpointsIn(env: Record<string, string>): string[] {
  return hostsOf(Object.values(variablesMatching(env, /(BASE_?URL|API_BASE|API_URL|ENDPOINT(_URL\w*)?)$/)));
}

export function existingFiles(paths: (string | undefined)[]): string[] {
  return paths.filter((path): path is string => path !== undefined && existsSync(path));
}

/** Removes whatever could lead to the user's provider, because a rehearsal must cost nothing and hold no key. */
export function withoutProvider(config: AgentConfig, providerVariables: string[]): AgentConfig {
  const isHarmless = ([name, value]: [string, string]): boolean =>
    !providerVariables.includes(name) &&
    hostsOf([value]).length === 0 &&
    secretsIn({ [name]: value }, config.passEnv).length === 0;
  const env = Object.fromEntries(Object.entries(configuredVariables(config)).filter(isHarmless));
  return { ...config, env, passEnv: [] };
}
