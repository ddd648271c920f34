import ipaddr from 'ipaddr.js';

/** Tells whether an IP address belongs to the public internet. `ownNetworks` are this machine's, in CIDR form. */
export function isPublicAddress(address: string, ownNetworks: string[]): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  // NAT64 carries an IPv4 address in the last four bytes.
  if (parsed.range() === 'rfc6052') return isPublicAddress(parsed.toByteArray().slice(12).join('.'), ownNetworks);
  const isGlobal = parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3'));
  const isOwn = ownNetworks
    .map((network) => ipaddr.parseCIDR(network))
    .some((network) => network[0].kind() === parsed.kind() && parsed.match(network));
  return isGlobal && parsed.range() === 'unicast' && !isOwn;
}
