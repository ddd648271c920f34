import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { findProgram } from '../isolation/toolchains.js';

/**
 * Runs once in a new network namespace: opens the ports that it is sent and hands the listening sockets to the harness,
 * which then accepts connections from inside with no process in between. Sockets in TIME_WAIT would reach the next trial.
 */
const OPEN_PORTS = `
const { once } = require('node:events');
(async () => {
  try { require('node:fs').writeFileSync('/proc/sys/net/ipv4/tcp_max_tw_buckets', '0'); } catch {}
  process.send({});
  const [ports] = await once(process, 'message');
  for (const [index, { address, port }] of ports.entries()) {
    if (!/^(127\\.|::1$)/.test(address)) require('node:child_process').spawnSync('ip', ['address', 'add', address, 'dev', 'lo']);
    const server = require('node:net').createServer().listen(port, address);
    try { await once(server, 'listening'); } catch (error) { if (address === '::1') continue; throw error; }
    await new Promise((sent) => process.send({ index }, server, sent));
  }
  process.send({ pid: process.pid });
})().catch((error) => { console.error(error.message); process.exit(1); });`;

const SANDBOX = ['--unshare-user', '--unshare-net', '--cap-add', 'ALL', '--die-with-parent', '--dev-bind', '/', '/'];
const MOST_SPARES = 4;

const spares = new Set<ChildProcess>();

/** A process in a new network namespace, which waits to be told its ports. */
export function takeOpener(): ChildProcess {
  const [opener = startOpener()] = spares;
  spares.delete(opener);
  for (const handle of handlesOf(opener)) handle?.ref();
  return opener;
}

/** Each takes a start of Node, which another core can do while a run is still being planned: so, one after another. */
export function startSpareOpeners(count: number): void {
  if (process.platform !== 'linux' || count < 1) return;
  const opener = startOpener();
  // Whatever went wrong is told when a namespace is needed, and it goes wrong again.
  for (const event of ['error', 'exit']) opener.on(event, () => spares.delete(opener));
  opener.once('message', () => spares.has(opener) && startSpareOpeners(Math.min(count, MOST_SPARES) - 1));
  for (const handle of handlesOf(opener)) handle?.unref();
  spares.add(opener);
}

function startOpener(): ChildProcess {
  return spawn(findProgram('bwrap') ?? 'bwrap', [...SANDBOX, '--', process.execPath, '-e', OPEN_PORTS], {
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
    cwd: '/',
    detached: true,
  });
}

function handlesOf(opener: ChildProcess): (Pick<ChildProcess, 'ref' | 'unref'> | null | undefined)[] {
  return [opener, opener.channel, opener.stderr as Socket | null];
}
