import { closeSync, openSync, readSync } from 'node:fs';
import type { AddressInfo, Server, Socket } from 'node:net';
import { execa } from 'execa';
import { findProgram } from '../isolation/toolchains.js';
import type { Gateway } from './gateway.js';
import type { PortForward } from './port-forwards.js';

/**
 * This script runs once in a new network namespace. It opens the ports and hands the listening sockets to agents-bench,
 * which then accepts the sandbox's connections itself. TIME_WAIT is switched off, so that no socket outlasts its trial.
 */
const OPEN_PORTS = `
const { once } = require('node:events');
(async () => {
  try { require('node:fs').writeFileSync('/proc/sys/net/ipv4/tcp_max_tw_buckets', '0'); } catch {}
  const [ports] = await once(process, 'message');
  for (const [index, { address, port }] of ports.entries()) {
    if (!/^(127\\.|::1$)/.test(address)) require('node:child_process').spawnSync('ip', ['address', 'add', address, 'dev', 'lo']);
    const server = require('node:net').createServer().listen(port, address);
    try { await once(server, 'listening'); } catch (error) { if (address === '::1') continue; throw error; }
    await new Promise((sent) => process.send({ index }, server, sent));
  }
  process.send({ pid: process.pid });
})().catch((error) => { console.error(error.message); process.exit(1); });`;

const UNSHARE = ['--unshare-user', '--unshare-net', '--cap-add', 'ALL', '--die-with-parent', '--dev-bind', '/', '/'];

/** Each of these kernel counters rises when a connection fails without ever reaching the gateway. */
const FAILURE_COUNTERS = {
  OutNoRoutes: 'network: a direct connection that did not use the proxy',
  AttemptFails: 'network: a localhost port with no listener in the sandbox',
};

/** In this private network only the proxy and the forwarded ports listen. It serves one launch at a time. */
export interface Namespace {
  forwards: PortForward[];
  /** A command that follows these words runs in the namespace. */
  prefix: string[];
  proxyPort: number;
  /** Passes connections to the gateway until the returned function is called, which lists what failed meanwhile. */
  attach(gateway: Gateway): () => string[];
  close(): void;
}

export async function createNamespace(forwards: PortForward[]): Promise<Namespace> {
  const { servers, descriptors } = await openPorts([...forwards, { address: '127.0.0.1', port: 0 }]);
  const [user, net, counters] = descriptors as [number, number, number];
  let gateway: Gateway | undefined;
  for (const [index, server] of servers) {
    const forward = forwards[index];
    Object.assign(server, { pauseOnConnect: true, allowHalfOpen: true }).unref();
    server.on('connection', (socket: Socket) => {
      if (!gateway) socket.destroy();
      else if (forward) gateway.forward(socket, forward.host, forward.port);
      else gateway.proxy(socket);
    });
  }
  const held = `/proc/${process.pid}/fd`;
  const nsenter = findProgram('nsenter') ?? 'nsenter';
  return {
    forwards,
    prefix: [nsenter, '--preserve-credentials', `--user=${held}/${user}`, `--net=${held}/${net}`, '--'],
    proxyPort: (servers.get(forwards.length)!.address() as AddressInfo).port,
    attach(next) {
      gateway = next;
      const before = readCounters(counters);
      return () => {
        gateway = undefined;
        const after = readCounters(counters);
        return Object.entries(FAILURE_COUNTERS).flatMap(([name, line]) => (after(name) > before(name) ? line : []));
      };
    },
    close() {
      for (const server of servers.values()) server.close();
      for (const descriptor of descriptors) closeSync(descriptor);
    },
  };
}

/** The namespace lives as long as the returned descriptors are open, so it ends with agents-bench, even on `kill -9`. */
async function openPorts(
  ports: Omit<PortForward, 'host'>[],
): Promise<{ servers: Map<number, Server>; descriptors: number[] }> {
  const helper = execa(findProgram('bwrap') ?? 'bwrap', [...UNSHARE, '--', process.execPath, '-e', OPEN_PORTS], {
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
    extendEnv: false,
    cwd: '/',
    stdin: 'ignore',
    ipcInput: ports,
    detached: true,
    reject: false,
  });
  const servers = new Map<number, Server>();
  try {
    const pid = await new Promise<number>((resolve, reject) => {
      helper.on('message', (message: { index: number } | { pid: number }, server: Server) =>
        'pid' in message ? resolve(message.pid) : servers.set(message.index, server),
      );
      void helper.then(({ stderr, message }) =>
        reject(new Error(`The sandbox's network could not be made: ${stderr || message}`)),
      );
    });
    return {
      servers,
      descriptors: ['ns/user', 'ns/net', 'net/snmp'].map((name) => openSync(`/proc/${pid}/${name}`, 'r')),
    };
  } catch (error) {
    for (const server of servers.values()) server.close();
    throw error;
  } finally {
    helper.kill('SIGKILL');
  }
}

/** In /proc/net/snmp, each line of names is followed by a line of their values. */
function readCounters(descriptor: number): (name: string) => number {
  const buffer = Buffer.alloc(8192);
  const text = buffer.toString('latin1', 0, readSync(descriptor, buffer, 0, buffer.length, 0));
  const rows = text.split('\n').map((line) => line.split(' '));
  return (name) => {
    const row = rows.findIndex((names) => names.includes(name));
    return Number(rows[row + 1]?.[rows[row]?.indexOf(name) ?? -1]);
  };
}
