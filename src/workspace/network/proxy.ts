import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { type PrepareRequestFunctionResult, RequestError, Server } from 'proxy-chain';
import { isPublicAddress } from './addresses.js';
import { covers, type Endpoint, formatEndpoint, normalHost } from './endpoints.js';
import { upstreamFor } from './upstream.js';

export interface Policy {
  /** These can be reached even if they are on this machine or its local network. */
  endpoints: Endpoint[];
  internet: boolean;
  /** The launch's own variables may name an upstream proxy. */
  env: Record<string, string>;
  deny(destination: string): void;
}

/** Makes an HTTP proxy that enforces the policy. It opens no port: the returned function hands it each connection. */
export function createProxy(policy: Policy): (socket: Socket) => void {
  const { server } = new Server({
    prepareRequestFunction: ({ hostname, port, isHttp }) => route(policy, normalHost(hostname), port, isHttp),
  });
  return (socket) => {
    server.emit('connection', socket);
    socket.resume();
  };
}

async function route(
  policy: Policy,
  host: string,
  port: number,
  isHttp: boolean,
): Promise<PrepareRequestFunctionResult> {
  const upstreamProxyUrl = upstreamFor(host, port, isHttp, [policy.env, process.env]);
  if (policy.endpoints.some((endpoint) => covers(endpoint, host, port))) return { upstreamProxyUrl };
  if (policy.internet) {
    const addresses = await lookup(host, { all: true }).catch(() => []);
    // Behind a proxy, public names often resolve only there.
    if (addresses.length === 0 && upstreamProxyUrl && host.includes('.')) return { upstreamProxyUrl };
    if (addresses.length === 0) throw new RequestError(`${host} was not found.`, 502);
    const own = Object.values(networkInterfaces()).flatMap((list) => list?.flatMap(({ cidr }) => cidr ?? []) ?? []);
    if (addresses.every(({ address }) => isPublicAddress(address, own))) {
      return upstreamProxyUrl ? { upstreamProxyUrl } : { dnsLookup: pinned(addresses) };
    }
  }
  policy.deny(formatEndpoint(host, port));
  throw new RequestError(`The sandbox does not allow connections to ${formatEndpoint(host, port)}.`, 403);
}

/** The connection goes to the addresses that were checked, whatever the name resolves to by then. */
function pinned(addresses: LookupAddress[]): PrepareRequestFunctionResult['dnsLookup'] {
  const answer = (_host: string, { all }: { all?: boolean }, done: (...result: unknown[]) => void): void =>
    process.nextTick(() => (all ? done(null, addresses) : done(null, addresses[0]!.address, addresses[0]!.family)));
  return answer as unknown as PrepareRequestFunctionResult['dnsLookup'];
}
