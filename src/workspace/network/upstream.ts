import { covers, isLoopbackName, parseEndpoint } from './endpoints.js';

type Environment = Record<string, string | undefined>;

export function isProxyVariable(name: string): boolean {
  return /^(https?|all|no)_proxy$/i.test(name);
}

export function proxyVariables(env: Environment): Record<string, string> {
  return Object.fromEntries(Object.entries(env).filter(([name]) => isProxyVariable(name))) as Record<string, string>;
}

/** Returns the user's own proxy for a destination, if any. The first environment that sets a variable wins. */
export function upstreamFor(host: string, port: number, isHttp: boolean, envs: Environment[]): string | undefined {
  const read = (name: string): string | undefined =>
    envs.flatMap((env) => [env[name], env[name.toUpperCase()]]).find(Boolean);
  const proxy = read(isHttp ? 'http_proxy' : 'https_proxy') ?? read('all_proxy');
  const isExempt = (read('no_proxy') ?? '').split(/[\s,]+/).some((entry) => {
    const domain = entry.replace(/^\*?\./, '');
    return entry === '*' || [domain, `*.${domain}`].some((form) => covers(parseEndpoint(form), host, port));
  });
  if (proxy === undefined || isExempt || isLoopbackName(host)) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
