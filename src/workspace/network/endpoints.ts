export interface Endpoint {
  /** The host is in lower case and has no brackets. It may begin with `*.`. */
  host: string;
  /** Without a port, the endpoint covers every port. */
  port?: number;
}

/** Accepts `host`, `host:port`, `[::1]:port` and a bare IPv6 address. */
export function parseEndpoint(entry: string): Endpoint {
  const [, host = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  return { host: normalHost(host), port: port === undefined ? undefined : Number(port) };
}

export function normalHost(host: string): string {
  return host.toLowerCase().replace(/^\[|\]$|\.$/g, '');
}

export function formatEndpoint(host: string, port: number): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

export const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '::1'];

export function isLoopbackName(host: string): boolean {
  return LOOPBACK_NAMES.includes(host) || host === '0.0.0.0';
}

export function covers(endpoint: Endpoint, host: string, port: number): boolean {
  if (endpoint.port !== undefined && endpoint.port !== port) return false;
  if (endpoint.host.startsWith('*.')) return host.endsWith(endpoint.host.slice(1));
  return endpoint.host === host || (isLoopbackName(endpoint.host) && isLoopbackName(host));
}
