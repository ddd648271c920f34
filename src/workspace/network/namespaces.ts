import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../text/hash.js';
import { type Launcher, openLauncher } from '../isolation/launcher.js';
import { findProgram } from '../isolation/toolchains.js';
import type { Binding, Enclosure } from '../isolation/types.js';
import type { NetworkAccess } from '../types.js';
import { type Door, doorsFor, hostsFile } from './doors.js';
import { openGateway } from './gateway.js';
import { createNamespace, type Namespace } from './namespace.js';
import { proxyVariables } from './upstream.js';

const MOST_IDLE = 32;

const UNROUTED = 'network: a direct connection that did not use the proxy';
const REFUSED = 'network: a localhost port with no listener in the sandbox';

export interface Networks {
  /** The prefix ends in bubblewrap, ready for its other arguments. */
  join(access: NetworkAccess, env: Record<string, string>): Promise<Enclosure & { bindings: Binding[] }>;
  close(): Promise<void>;
}

/** Serves one launch at a time. Without a namespace, its launcher is in this machine's network. */
interface Berth {
  key: string;
  launcher: Launcher;
  namespace?: Namespace;
}

/** Common to all workspaces: a run of many tasks has a set for each, and every berth holds a process. */
const idle: Berth[] = [];
const users = new Set<symbol>();

/** Gives each launch a private network. Making one takes a start of Node, so they are kept and used again. */
export function openNetworks(bwrap: string, services: string[] | 'all', scratch: string): Networks {
  const nsenter = findProgram('nsenter') ?? 'nsenter';
  const user = Symbol();
  users.add(user);

  const take = async (doors?: Door[]): Promise<Berth> => {
    const key = JSON.stringify(doors ?? null);
    const at = idle.findIndex((berth) => berth.key === key && berth.launcher.isAlive);
    if (at >= 0) return idle.splice(at, 1)[0]!;
    const namespace = doors && (await createNamespace(doors));
    try {
      return { key, namespace, launcher: await openLauncher(namespace ? [nsenter, ...namespace.entry, '--'] : []) };
    } catch (error) {
      namespace?.close();
      throw error;
    }
  };
  const giveBack = (berth: Berth): void => {
    idle.push(berth);
    if (users.size === 0 || idle.length > MOST_IDLE) void closeBerth(idle.shift()!);
  };
  const withoutGateway = async (flags: string[], env: Record<string, string>): ReturnType<Networks['join']> => {
    const berth = await take();
    const finish = (): string[] => {
      giveBack(berth);
      return [];
    };
    return { prefix: [bwrap, ...flags], launcher: berth.launcher, bindings: [], env, finish };
  };

  return {
    async join(access, env) {
      if (access.reach === 'nothing') return withoutGateway(['--unshare-net'], env);
      if (access.reach === 'internet' && services === 'all') {
        return withoutGateway([], { ...proxyVariables(process.env), ...env });
      }
      const gateway = openGateway(access, services, env);
      const doors = doorsFor(gateway.endpoints);
      const bindings = hostsBinding(hostsFile(doors), scratch);
      const berth = await take(doors);
      const namespace = berth.namespace!;
      namespace.gateway = gateway;
      return {
        prefix: [bwrap],
        launcher: berth.launcher,
        bindings,
        env: gateway.environment(namespace.proxyPort),
        finish() {
          const { unrouted, refused } = namespace.newFailures();
          namespace.gateway = undefined;
          giveBack(berth);
          return [...gateway.close(), ...(unrouted ? [UNROUTED] : []), ...(refused ? [REFUSED] : [])];
        },
      };
    },
    async close() {
      users.delete(user);
      if (users.size === 0) await Promise.all(idle.splice(0).map(closeBerth));
    },
  };
}

/** The launcher goes first: it enters the namespace by our descriptors, whose numbers are used again once closed. */
async function closeBerth({ launcher, namespace }: Berth): Promise<void> {
  await launcher.close();
  namespace?.close();
}

function hostsBinding(hosts: string | undefined, scratch: string): Binding[] {
  if (hosts === undefined) return [];
  const source = join(scratch, `hosts-${sha256(hosts).slice(0, 12)}`);
  if (!existsSync(source)) writeFileSync(source, hosts);
  return [{ kind: 'read', source, target: '/etc/hosts' }];
}
