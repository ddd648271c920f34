import { closeSync, openSync, readSync } from 'node:fs';
import type { AddressInfo, Server, Socket } from 'node:net';
import type { Door } from './doors.js';
import type { Gateway } from './gateway.js';
import { takeOpener } from './opener.js';

/** A network with nothing in it but our ports. It serves one launch at a time, and outlasts each. */
export interface Namespace {
  /** Arguments of nsenter. */
  entry: string[];
  proxyPort: number;
  /** Takes the connections. */
  gateway: Gateway | undefined;
  /** Whether, since it was last asked, a connection has found no route, or no listener. */
  newFailures(): { unrouted: boolean; refused: boolean };
  close(): void;
}

export function createNamespace(doors: Door[]): Promise<Namespace> {
  const helper = takeOpener();
  // If it has ended, its own words say why.
  helper.send?.([...doors, { address: '127.0.0.1', port: 0 }], () => {});
  const servers: Server[] = [];
  let namespace: Namespace | undefined;
  let stderr = '';
  helper.stderr!.on('data', (chunk: Buffer) => (stderr += chunk.toString()));

  return new Promise((resolve, reject) => {
    helper.on('error', reject).on('close', () => {
      if (namespace) return resolve(namespace);
      for (const server of servers) server.close();
      reject(new Error(`The sandbox's network could not be made: ${stderr.trim()}`));
    });
    helper.on('message', ({ index, pid }: { index?: number; pid?: number }, server: Server) => {
      if (pid !== undefined) {
        try {
          resolve((namespace = holdOpen(pid, servers)));
        } catch (error) {
          reject(error);
        }
        return helper.kill('SIGKILL');
      }
      if (index === undefined) return;
      const door = doors[index];
      servers.push(Object.assign(server, { pauseOnConnect: true, allowHalfOpen: true }).unref());
      server.on('connection', (socket: Socket) => {
        if (!namespace?.gateway) socket.destroy();
        else if (door) namespace.gateway.forward(socket, door.host, door.port);
        else namespace.gateway.proxy(socket);
      });
    });
  });
}

/** A namespace lives as long as a descriptor names it, so it ends with the harness, even under kill -9. */
function holdOpen(pid: number, servers: Server[]): Namespace {
  const [user, net, counters] = ['ns/user', 'ns/net', 'net/snmp'].map((name) => openSync(`/proc/${pid}/${name}`, 'r'));
  const buffer = Buffer.alloc(8192);
  const countFailures = (): { unrouted: number; refused: number } => {
    const table = buffer.toString('latin1', 0, readSync(counters!, buffer, 0, buffer.length, 0));
    return { unrouted: counter(table, 'OutNoRoutes'), refused: counter(table, 'AttemptFails') };
  };
  let failures = countFailures();
  return {
    entry: ['--preserve-credentials', `--user=/proc/${process.pid}/fd/${user}`, `--net=/proc/${process.pid}/fd/${net}`],
    proxyPort: (servers.at(-1)!.address() as AddressInfo).port,
    gateway: undefined,
    newFailures() {
      const before = failures;
      failures = countFailures();
      return { unrouted: failures.unrouted > before.unrouted, refused: failures.refused > before.refused };
    },
    close() {
      for (const server of servers) server.close();
      for (const file of [user, net, counters]) closeSync(file!);
    },
  };
}

/** Each line of names is followed by a line of values. */
function counter(table: string, name: string): number {
  const start = table.lastIndexOf('\n', table.indexOf(` ${name}`)) + 1;
  const [names = '', values = ''] = table.slice(start).split('\n', 2);
  return Number(values.split(' ')[names.split(' ').indexOf(name)]);
}
