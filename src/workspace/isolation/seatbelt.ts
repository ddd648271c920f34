import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { basename } from 'node:path';
import { outputOf } from '../../program.js';
import { removeTree } from '../files/remove.js';
import { isLoopbackName } from '../network/endpoints.js';
import { openGateway } from '../network/gateway.js';
import { proxyVariables } from '../network/upstream.js';
import { realPathOf } from '../paths.js';
import { withLinks } from './links.js';
import { inspectMac, type Mac, openSystemAccess } from './macos.js';
import { type ProfileFiles, type ProfileNetwork, seatbeltProfile } from './seatbelt-profile.js';
import type { SandboxPolicy, Wrapper, Isolation, IsolationRequest } from './types.js';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

export function openSeatbelt(request: IsolationRequest): Isolation {
  let mac: Promise<Mac> | undefined;
  let launches = 0;
  let removals: Promise<unknown> = Promise.resolve();
  return {
    async wrap({ bindings, network, env }) {
      // The name starts with that of the scratch folder, so that the clean-up after a crash finds these folders too.
      const system = openSystemAccess(await (mac ??= inspectMac()), `${basename(request.scratch)}-${launches++}`);
      const sources = (kind: string): string[] =>
        bindings.flatMap((binding) => (binding.kind === kind && 'source' in binding ? binding.source : []));
      const real = (paths: string[]): string[] => paths.flatMap((path) => realPathOf(path) ?? []);
      const files = {
        readable: real([...request.toolchains, ...system.readable, ...sources('read')]),
        writable: real([...system.writable, ...sources('write')]),
        concealed: request.concealed,
      };
      const wrapper = await withNetwork(files, request.services, { network, env: { ...system.env, ...env } });
      return withLinks(bindings, {
        ...wrapper,
        finish() {
          removals = removals.then(() => Promise.allSettled(system.writable.map(removeTree)));
          return wrapper.finish();
        },
      });
    },
    async close() {
      await removals;
    },
  };
}

/** macOS has no private loopback, so a process uses the machine's. Ports that are already in use are closed to it. */
async function withNetwork(
  files: ProfileFiles,
  services: IsolationRequest['services'],
  { network, env }: Pick<SandboxPolicy, 'network' | 'env'>,
): Promise<Wrapper> {
  const prefix = (rules: ProfileNetwork): string[] => [SANDBOX_EXEC, '-p', seatbeltProfile(files, rules)];
  if (network.reach === 'internet' && services === 'all') {
    return { prefix: prefix('all'), env: { ...proxyVariables(process.env), ...env }, finish: () => [] };
  }
  const inUse = listeningPorts((await outputOf('/usr/sbin/netstat', ['-an', '-p', 'tcp'])).toString());
  if (network.reach === 'nothing') return { prefix: prefix({ closedPorts: inUse }), env, finish: () => [] };

  const gateway = openGateway(network, services, env);
  const server = createServer({ pauseOnConnect: true, allowHalfOpen: true }, gateway.proxy).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const named = gateway.endpoints.filter(({ host }) => isLoopbackName(host));
  const closedPorts = inUse.filter((used) => used !== port && !named.some(({ port = used }) => port === used));
  return {
    prefix: prefix({ closedPorts }),
    env: gateway.environment(port),
    finish() {
      server.close();
      return gateway.close();
    },
  };
}

export function listeningPorts(netstat: string): number[] {
  return [...new Set([...netstat.matchAll(/\.(\d+)\s+\S+\s+LISTEN\b/g)].map((match) => Number(match[1])))];
}
