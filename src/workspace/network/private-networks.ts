import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { sha256 } from '../../text/hash.js';
import type { Binding, SandboxPolicy, Wrapper } from '../isolation/types.js';
import { openGateway } from './gateway.js';
import { createNamespace, type Namespace } from './namespace.js';
import { hostsFile, type PortForward, portForwardsFor } from './port-forwards.js';
import { proxyVariables } from './upstream.js';

/** Gives each launch under bubblewrap the network that it may reach. */
export class PrivateNetworks {
  /** Making a namespace takes a start of Node, so a sandbox keeps its own for as long as it needs the same ports. */
  private readonly namespaces = new Map<string, Namespace>();

  constructor(
    private readonly bwrap: string,
    private readonly services: string[] | 'all',
    private readonly scratch: string,
  ) {}

  /** The returned prefix ends with bubblewrap, so that the caller can add its other arguments. */
  async join({ containerId, network, env }: SandboxPolicy): Promise<Wrapper & { bindings: Binding[] }> {
    const { bwrap, services } = this;
    if (network.reach === 'nothing') return { prefix: [bwrap, '--unshare-net'], bindings: [], env, finish: () => [] };
    if (network.reach === 'internet' && services === 'all') {
      return { prefix: [bwrap], bindings: [], env: { ...proxyVariables(process.env), ...env }, finish: () => [] };
    }
    const gateway = openGateway(network, services, env);
    const forwards = portForwardsFor(gateway.endpoints);
    const bindings = this.hostsBinding(forwards);
    const namespace = await this.namespaceOf(containerId, forwards);
    const detach = namespace.attach(gateway);
    return {
      prefix: [...namespace.prefix, bwrap],
      bindings,
      env: gateway.environment(namespace.proxyPort),
      finish: () => [...gateway.close(), ...detach()],
    };
  }

  close(): void {
    for (const namespace of this.namespaces.values()) namespace.close();
    this.namespaces.clear();
  }

  private async namespaceOf(containerId: string, forwards: PortForward[]): Promise<Namespace> {
    const last = this.namespaces.get(containerId);
    if (last && isDeepStrictEqual(last.forwards, forwards)) return last;
    const namespace = await createNamespace(forwards);
    last?.close();
    this.namespaces.set(containerId, namespace);
    return namespace;
  }

  private hostsBinding(forwards: PortForward[]): Binding[] {
    const hosts = hostsFile(forwards);
    if (hosts === undefined) return [];
    const source = join(this.scratch, `hosts-${sha256(hosts).slice(0, 12)}`);
    if (!existsSync(source)) writeFileSync(source, hosts);
    return [{ kind: 'read', source, target: '/etc/hosts' }];
  }
}
