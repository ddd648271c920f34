import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { type Endpoint, isLoopbackName } from './endpoints.js';

/** Connections to this port of a private network are passed on to a service outside. */
export interface PortForward {
  address: string;
  port: number;
  /** The service runs on this host. */
  host: string;
}

/**
 * Makes a forward for each endpoint that has a port. A bare `localhost` stands for every port that is open on this
 * machine. A host name gets a loopback address, which `hostsFile` maps it to.
 */
export function portForwardsFor(named: Endpoint[], openPorts = listeningPorts): PortForward[] {
  const endpoints = named.flatMap(({ host, port }) =>
    port === undefined && isLoopbackName(host) ? openPorts().map((open) => ({ host, port: open })) : { host, port },
  );
  const names = [...new Set(endpoints.map(({ host }) => host))];
  const forwards = endpoints.flatMap(({ host, port }): PortForward[] => {
    if (port === undefined || host.startsWith('*.')) return [];
    if (isLoopbackName(host)) return ['127.0.0.1', '::1'].map((address) => ({ address, port, host }));
    return [{ address: isIP(host) ? host : `127.0.53.${names.indexOf(host) + 1}`, port, host }];
  });
  return [...new Map(forwards.map((forward) => [`${forward.address} ${forward.port}`, forward])).values()];
}

/** Returns the sandbox's `/etc/hosts`, or undefined if no forward has a host name. */
export function hostsFile(forwards: PortForward[]): string | undefined {
  const named = forwards.filter(({ host }) => !isLoopbackName(host) && !isIP(host));
  const lines = new Set(named.map(({ address, host }) => `${address} ${host}\n`));
  return lines.size === 0 ? undefined : `127.0.0.1 localhost\n::1 localhost\n${[...lines].join('')}`;
}

function listeningPorts(): number[] {
  const tables = ['/proc/net/tcp', '/proc/net/tcp6'].filter(existsSync).map((file) => readFileSync(file, 'utf8'));
  const ports = [...tables.join('').matchAll(/:([0-9A-F]{4}) \S+ 0A /g)].map((match) => Number.parseInt(match[1]!, 16));
  return [...new Set(ports)].sort((one, other) => one - other);
}
