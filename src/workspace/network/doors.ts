import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { type Endpoint, isLoopbackName } from './endpoints.js';

/** A port inside a private network at which a service of the outside answers. */
export interface Door {
  address: string;
  port: number;
  /** Where connections go, from the harness. */
  host: string;
}

/**
 * One for each endpoint with a port; a bare `localhost` stands for every port that is open there.
 * A name gets a loopback address, for the sandbox's `/etc/hosts`.
 */
export function doorsFor(named: Endpoint[], openPorts = listeningPorts): Door[] {
  const endpoints = named.flatMap(({ host, port }) =>
    port === undefined && isLoopbackName(host) ? openPorts().map((open) => ({ host, port: open })) : { host, port },
  );
  const names = [...new Set(endpoints.map(({ host }) => host))];
  const doors = endpoints.flatMap(({ host, port }): Door[] => {
    if (port === undefined || host.startsWith('*.')) return [];
    if (isLoopbackName(host)) return ['127.0.0.1', '::1'].map((address) => ({ address, port, host }));
    return [{ address: isIP(host) ? host : `127.0.53.${names.indexOf(host) + 1}`, port, host }];
  });
  return [...new Map(doors.map((door) => [`${door.address} ${door.port}`, door])).values()];
}

/** Undefined where no door has a name of its own. */
export function hostsFile(doors: Door[]): string | undefined {
  const named = doors.filter(({ host }) => !isLoopbackName(host) && !isIP(host));
  const lines = new Set(named.map(({ address, host }) => `${address} ${host}\n`));
  return lines.size === 0 ? undefined : `127.0.0.1 localhost\n::1 localhost\n${[...lines].join('')}`;
}

function listeningPorts(): number[] {
  const tables = ['/proc/net/tcp', '/proc/net/tcp6'].filter(existsSync).map((file) => readFileSync(file, 'utf8'));
  const ports = [...tables.join('').matchAll(/:([0-9A-F]{4}) \S+ 0A /g)].map((match) => Number.parseInt(match[1]!, 16));
  return [...new Set(ports)].sort((one, other) => one - other);
}
