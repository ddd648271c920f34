import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../text/hash.js';
import { findProgram } from '../isolation/toolchains.js';
import type { Binding, Enclosure } from '../isolation/types.js';
import type { NetworkAccess } from '../types.js';
import { doorsFor, hostsFile } from './doors.js';
import { openGateway } from './gateway.js';
import { createNamespace, type Namespace } from './namespace.js';
import { proxyVariables } from './upstream.js';

const MOST_IDLE = 32;

const UNROUTED = 'network: a direct connection that did not use the proxy';
const REFUSED = 'network: a localhost port with no listener in the sandbox';

export interface Networks {
  /** The prefix ends in bubblewrap, ready for its other arguments. */
  join(access: NetworkAccess, env: Record<string, string>): Promise<Enclosure & { bindings: Binding[] }>;
  close(): void;
}

/** Gives each launch a private network. Making one takes a start of Node, so they are kept and used again. */
export function openNetworks(bwrap: string, services: string[] | 'all', scratch: string): Networks {
  const nsenter = findProgram('nsenter') ?? 'nsenter';
  const idle: { key: string; namespace: Namespace }[] = [];
  let closed = false;

  return {
    async join(access, env) {
      if (access.reach === 'nothing') return { prefix: [bwrap, '--unshare-net'], bindings: [], env, finish: () => [] };
      if (access.reach === 'internet' && services === 'all') {
        return { prefix: [bwrap], bindings: [], env: { ...proxyVariables(process.env), ...env }, finish: () => [] };
      }
      const gateway = openGateway(access, services, env);
      const doors = doorsFor(gateway.endpoints);
      const bindings = hostsBinding(hostsFile(doors), scratch);
      const key = JSON.stringify(doors);
      const at = idle.findIndex((entry) => entry.key === key);
      const namespace = at < 0 ? await createNamespace(bwrap, doors) : idle.splice(at, 1)[0]!.namespace;
      const before = namespace.failures();
      namespace.gateway = gateway;
      return {
        prefix: [nsenter, ...namespace.entry, '--', bwrap],
        bindings,
        env: gateway.environment(namespace.proxyPort),
        finish() {
          const { unrouted, refused } = namespace.failures();
          namespace.gateway = undefined;
          idle.push({ key, namespace });
          if (closed || idle.length > MOST_IDLE) idle.shift()!.namespace.close();
          return [
            ...gateway.close(),
            ...(unrouted > before.unrouted ? [UNROUTED] : []),
            ...(refused > before.refused ? [REFUSED] : []),
          ];
        },
      };
    },
    close() {
      closed = true;
      for (const { namespace } of idle.splice(0)) namespace.close();
    },
  };
}

function hostsBinding(hosts: string | undefined, scratch: string): Binding[] {
  if (hosts === undefined) return [];
  const source = join(scratch, `hosts-${sha256(hosts).slice(0, 12)}`);
  if (!existsSync(source)) writeFileSync(source, hosts);
  return [{ kind: 'read', source, target: '/etc/hosts' }];
}
