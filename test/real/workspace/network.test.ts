import { expect, test } from 'vitest';
import { tempRepo } from '../../support/repo.js';
import { tcpServer, webServer } from '../../workspace/servers.js';
import { benchOn, INTERNET, launch, sh, startHarness } from '../../workspace/trial.js';
import { IS_LINUX, SANDBOX } from './modes.js';

const open = async (network) => (await benchOn(tempRepo({}), { sandbox: SANDBOX, network })).hidden();

const REFUSED = IS_LINUX ? 'ECONNREFUSED' : 'EPERM';

/** A client that knows nothing of proxies. */
const talk = (host, port) =>
  `node -e 'const s = net.connect(${port}, "${host}").end("hi"); s.on("error", (e) => console.log(e.code)).pipe(process.stdout)'`;

test('a provider on loopback answers, directly and through the proxy', async () => {
  const { port } = await webServer('provider');
  const network = { reach: 'provider', provider: [`127.0.0.1:${port}`] };
  const calls = `curl -s 127.0.0.1:${port}/a; curl -s localhost:${port}/b; curl -sp --noproxy '' 127.0.0.1:${port}/c`;
  expect(await launch(await open([]), calls, { network })).toMatchObject({
    stdout: 'provider /aprovider /bprovider /c',
    denied: [],
  });
});

test('a named database answers over plain TCP, but not to a grader or a task without network', async () => {
  const port = await tcpServer();
  const workspace = await open([`localhost:${port}`]);
  expect(await sh(workspace, talk('localhost', port), { network: INTERNET })).toBe('ready HI');
  for (const network of [{ reach: 'nothing' }, { reach: 'provider', provider: [] }]) {
    expect(await sh(workspace, talk('127.0.0.1', port), { network })).toBe(REFUSED);
  }
  expect(await sh(await open('all'), talk('127.0.0.1', port), { network: INTERNET })).toBe('ready HI');
});

test('a local service that is not named is out of reach, and that is listed with its trial alone', async () => {
  const { port, requests } = await webServer('private');
  const workspace = await open([]);
  const deniedBy = async (command) => (await launch(workspace, command, { network: INTERNET })).denied;
  expect(await deniedBy(`curl -s --noproxy '' localhost:${port}`)).toEqual([`network: localhost:${port}`]);
  // Seatbelt refuses a direct connection without telling us.
  expect(await launch(workspace, talk('127.0.0.1', port), { network: INTERNET })).toMatchObject({
    stdout: `${REFUSED}\n`,
    denied: IS_LINUX ? ['network: a localhost port with no listener in the sandbox'] : [],
  });
  expect(await deniedBy('true')).toEqual([]);
  expect(requests).toEqual([]);
});

const linuxTest = test.runIf(IS_LINUX);

linuxTest("trials side by side each have their own loopback, even on a port that is the user's", async () => {
  const { port, requests } = await webServer('user');
  const bench = await benchOn(tempRepo({}), { sandbox: 'bubblewrap' });
  const serve = (name) =>
    `node -e 'http.createServer((_, r) => r.end("${name}")).listen(${port})' & curl -s --retry 30 --retry-delay 1 --retry-connrefused 127.0.0.1:${port}; sleep 1`;
  const answers = ['one', 'two'].map(async (name) => sh(await bench.hidden(), serve(name), { network: INTERNET }));
  expect(await Promise.all(answers)).toEqual(['one', 'two']);
  expect(requests).toEqual([]);
});

// The harness runs in a private network namespace, whose only hosts are the test's own server under several addresses.
linuxTest('the public internet is in reach, and the local network only where it is named', async () => {
  const routes =
    'ip link set lo up; for to in 11.0.0.0/24 10.0.0.0/24; do ip route add local $to dev lo; done; exec "$@"';
  const script = `
    const server = (await import('node:http')).createServer((request, response) => response.end('hello')).listen(80).unref();
    const workspace = await open();
    const ask = async (command, reach, provider = []) => {
      const [stdoutFile, stderrFile] = ['out', 'err'].map((name) => process.env.HOME + '/' + name);
      const { denied } = await workspace.run({ argv: command.split(' '), stdoutFile, stderrFile, timeoutMs: 30000, network: { reach, provider } });
      console.log(JSON.stringify([(await import('node:fs')).readFileSync(stdoutFile, 'utf8'), ...denied]));
    };
    await ask('curl -sf 11.0.0.1', 'internet');
    await ask('curl -sfp 11.0.0.1', 'internet');
    await ask('curl -sf 11.0.0.1', 'provider');
    await ask('curl -sf 10.0.0.1', 'internet');
    await ask('curl -sf --noproxy * 10.0.0.1', 'internet');
    await ask('curl -sf --noproxy * 10.0.0.1', 'internet', ['10.0.0.1:80']);
    await ask('curl -sf --noproxy * db.test', 'internet', ['db.test:80']);
    await ask('curl -sf localhost', 'internet', ['localhost']);`;
  const root = tempRepo({ hosts: '127.0.0.1 localhost\n10.0.0.2 db.test\n' });
  const prefix = [
    'unshare',
    '--map-root-user',
    '--net',
    '--mount',
    'sh',
    '-ec',
    `mount --bind ${root}/hosts /etc/hosts; ${routes}`,
    'sh',
  ];
  const { stdout, stderr } = await startHarness(root, 'bubblewrap', script, {
    prefix,
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
  });
  expect(stderr).toBe('');
  expect(stdout.split('\n').map((line) => JSON.parse(line))).toEqual([
    ['hello'],
    ['hello'],
    ['', 'network: 11.0.0.1:80'],
    ['', 'network: 10.0.0.1:80'],
    ['', 'network: a direct connection that did not use the proxy'],
    ['hello'],
    ['hello'],
    ['hello'],
  ]);
});

linuxTest('a trial takes over the network of the one before it, unless it needs other ports', async () => {
  const { port } = await webServer('provider');
  const bench = await benchOn(tempRepo({}), { sandbox: 'bubblewrap' });
  const trial = async (provider) => {
    const workspace = await bench.hidden();
    const look = `readlink /proc/self/ns/net; curl -s 127.0.0.1:${port}/a || echo closed`;
    const output = await sh(workspace, look, { network: { reach: 'provider', provider } });
    await workspace.close();
    return output;
  };
  const first = await trial([`127.0.0.1:${port}`]);
  expect(first).toMatch(/\nprovider \/a$/);
  expect(await trial([`127.0.0.1:${port}`])).toBe(first);
  expect(await trial([])).toMatch(/\nclosed$/);
});
