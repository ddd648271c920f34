import { connect, type Socket } from 'node:net';
import type { NetworkAccess } from '../types.js';
import { type Endpoint, LOOPBACK_NAMES, parseEndpoint } from './endpoints.js';
import { createProxy } from './proxy.js';
import { isProxyVariable } from './upstream.js';

const MOST_DENIALS = 100;

/** Carries all traffic that leaves the sandbox of one launch. It runs in the agents-bench process. */
export interface Gateway {
  /** These can be reached even if they are on this machine or its local network. */
  endpoints: Endpoint[];
  environment(proxyPort: number): Record<string, string>;
  proxy(socket: Socket): void;
  /** Forwards plain TCP, for clients that do not use a proxy. */
  forward(socket: Socket, host: string, port: number): void;
  /** Ends its connections and tells what it refused. */
  close(): string[];
}

export function openGateway(
  { reach, provider }: Exclude<NetworkAccess, { reach: 'nothing' }>,
  services: string[] | 'all',
  env: Record<string, string>,
): Gateway {
  const internet = reach === 'internet';
  const endpoints = [...provider, ...(internet && services !== 'all' ? services : [])].map(parseEndpoint);
  const denied = new Set<string>();
  const deny = (destination: string): void =>
    void (denied.size < MOST_DENIALS && denied.add(`network: ${destination}`));
  const sockets = new Set<Socket>();
  const track = (socket: Socket): Socket => {
    sockets.add(socket);
    return socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
  };
  const proxy = createProxy({ endpoints, internet, env, deny });

  return {
    endpoints,
    environment(proxyPort) {
      const url = `http://127.0.0.1:${proxyPort}`;
      const ours = Object.entries({ http_proxy: url, https_proxy: url, no_proxy: LOOPBACK_NAMES.join(',') });
      return Object.fromEntries([
        ...Object.entries(env).filter(([name]) => !isProxyVariable(name)),
        ...ours.flatMap(([name, value]) => [name, name.toUpperCase()].map((spelling) => [spelling, value])),
        ['NODE_USE_ENV_PROXY', '1'],
        ['MAVEN_OPTS', [env.MAVEN_OPTS ?? '', ...mavenProxyOptions(proxyPort)].join(' ').trim()],
      ]) as Record<string, string>;
    },
    proxy: (socket) => proxy(track(socket)),
    forward(socket, host, port) {
      const service = track(connect({ host, port, allowHalfOpen: true, noDelay: true }));
      track(socket).setNoDelay().pipe(service).pipe(socket);
      service.on('error', () => socket.destroy());
      socket.on('error', () => service.destroy());
    },
    close() {
      for (const socket of sockets) socket.destroy();
      return [...denied];
    },
  };
}

/** Maven ignores the proxy variables. From version 3.9 it ignores Java's own settings too, unless it is told not to. */
function mavenProxyOptions(port: number): string[] {
  return [
    ...['http', 'https'].flatMap((scheme) => [`-D${scheme}.proxyHost=127.0.0.1`, `-D${scheme}.proxyPort=${port}`]),
    '-Daether.connector.http.useSystemProperties=true',
  ];
}
