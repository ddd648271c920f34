import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { isPublicAddress } from '../../src/workspace/network/addresses.js';
import { covers, parseEndpoint } from '../../src/workspace/network/endpoints.js';
import { openGateway } from '../../src/workspace/network/gateway.js';
import { hostsFile, portForwardsFor } from '../../src/workspace/network/port-forwards.js';
import { proxyVariables, upstreamFor } from '../../src/workspace/network/upstream.js';
import { listen, webServer } from './servers.js';

beforeEach(() => Object.keys(proxyVariables(process.env)).forEach((name) => vi.stubEnv(name, undefined)));
afterEach(() => vi.unstubAllEnvs());

test.for([
  ...['127.0.0.1', '127.8.9.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '172.31.255.255', '192.168.0.9', '169.254.1.1'],
  ...[
    '100.64.0.1',
    '198.18.0.1',
    '224.0.0.1',
    '255.255.255.255',
    '::',
    '::1',
    'fe80::1',
    'fd12::1',
    'fec0::1',
    'ff02::1',
  ],
  ...['::ffff:10.0.0.1', '::ffff:7f00:1', '::127.0.0.1', '64:ff9b::a00:1', '2002:a00:1::', 'not an address'],
])('%s is not public', (address) => expect(isPublicAddress(address, [])).toBe(false));

test.for(['11.0.0.1', '172.32.0.1', '100.128.0.1', '2a00:1::1', '::ffff:11.0.0.1', '64:ff9b::b00:1'])(
  '%s is public, unless it is on a network of this machine',
  (address) => {
    expect(isPublicAddress(address, ['12.0.0.1/8', '2a00:2::5/64'])).toBe(true);
    expect(isPublicAddress(address, ['11.0.0.9/24', '172.32.0.1/32', '100.128.1.1/16', '2a00:1::5/64'])).toBe(false);
  },
);

test.for([
  ['localhost:5432', '127.0.0.1', 5432, true],
  ['[::1]:5432', 'localhost', 5432, true],
  ['localhost:5432', 'localhost', 5433, false],
  ['API.example.', 'api.example', 443, true],
  ['api.example', 'api.example.evil', 443, false],
  ['*.example:443', 'a.b.example', 443, true],
  ['*.example', 'notexample', 443, false],
])('%s covers %s, port %i: %s', ([entry, host, port, expected]) => {
  expect(covers(parseEndpoint(entry), host, port)).toBe(expected);
});

test("the user's proxy applies by scheme, except to NO_PROXY and loopback", () => {
  const env = { HTTPS_PROXY: 'corp:3128', all_proxy: 'socks5://corp:1080', NO_PROXY: '.inner.test, git.test:8443' };
  const via = (host, port, isHttp = false) => upstreamFor(host, port, isHttp, [{}, env]);
  expect([via('a.test', 443), via('git.test', 443), via('a.test', 80, true)]).toEqual([
    'http://corp:3128',
    'http://corp:3128',
    'socks5://corp:1080',
  ]);
  expect([via('x.inner.test', 443), via('inner.test', 1), via('git.test', 8443), via('localhost', 1)]).toEqual(
    Array(4),
  );
});

test('each service with a port gets a forward, and each name an address', () => {
  const forwards = portForwardsFor(
    ['localhost', '127.0.0.1:80', 'db.test:5432', '*.test:1', 'any.test'].map(parseEndpoint),
    () => [80],
  );
  expect(forwards.map(({ address, port }) => `${address} ${port}`)).toEqual([
    '127.0.0.1 80',
    '::1 80',
    '127.0.53.3 5432',
  ]);
  expect(hostsFile(forwards)).toContain('127.0.53.3 db.test\n');
});

async function proxyOf(access, services, env = {}) {
  const gateway = openGateway(access, services, env);
  const port = await listen(createServer({ pauseOnConnect: true }, gateway.proxy));
  const send = (method, path) => request({ host: '127.0.0.1', port, method, path, agent: false }).end();
  return {
    gateway,
    get: async (url) => text((await once(send('GET', url), 'response'))[0]),
    tunnel: async (target) => (await once(send('CONNECT', target), 'connect'))[0].statusCode,
  };
}

test('the proxy lets through the provider and named services, and lists each other local one', async () => {
  const [provider, named, other] = await Promise.all(['provider', 'named', 'other'].map(webServer));
  const access = { reach: 'internet', provider: [`127.0.0.1:${provider.port}`] };
  const { gateway, get, tunnel } = await proxyOf(access, [`localhost:${named.port}`]);
  expect(await get(`http://127.0.0.1:${provider.port}/v1`)).toBe('provider /v1');
  expect(await tunnel(`127.0.0.1:${named.port}`)).toBe(200);
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
    expect(await get(`http://${host}:${other.port}/`)).toContain('does not allow');
    expect(await tunnel(`${host}:${other.port}`)).toBe(403);
  }
  expect(other.requests).toEqual([]);
  expect(gateway.close()).toContain(`network: localhost:${other.port}`);
});

test.for([[(port) => [`localhost:${port}`]], [() => 'all']])(
  'the provider alone means no named service',
  async ([services]) => {
    const { port, requests } = await webServer('named');
    const { tunnel } = await proxyOf({ reach: 'provider', provider: [] }, services(port));
    expect(await tunnel(`localhost:${port}`)).toBe(403);
    expect(requests).toEqual([]);
  },
);

test("the provider is reached through the user's own proxy, whose login the trial never sees", async () => {
  const upstream = await webServer('upstream');
  const url = `http://me:mauve@127.0.0.1:${upstream.port}`;
  vi.stubEnv('http_proxy', url);
  const { gateway, get, tunnel } = await proxyOf({ reach: 'provider', provider: ['api.invalid'] }, [], {
    HTTPS_PROXY: url,
  });
  expect(await get('http://api.invalid/v1')).toBe('upstream http://api.invalid/v1');
  expect(await tunnel('api.invalid:443')).toBe(200);
  expect(await tunnel('other.invalid:443')).toBe(403);
  expect(upstream.requests).toEqual(['http://api.invalid/v1', 'api.invalid:443']);
  expect(JSON.stringify(gateway.environment(1))).not.toContain('mauve');
  gateway.close();
});
