import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function until(isReached, what, seconds = 120) {
  for (const deadline = Date.now() + 1000 * seconds; !(await isReached()); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
  }
}

/** Adds `said()`, all its output so far, and `says(text)`, which waits for some. */
export function watched(child) {
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const says = (text) =>
    until(() => output.includes(text), `"${text}"`).catch((error) => {
      throw new Error(`${error.message} It said:\n${output}`);
    });
  return Object.assign(child, { said: () => output, says });
}

/** A Redis of our own on loopback. It saves nothing, so `stop` and `start` lose all its data. */
export async function startRedis(password) {
  const port = await freePort();
  const args = ['--port', String(port), '--bind', '127.0.0.1', '--save', ''];
  let server;
  const redis = {
    url: `redis://${password ? `:${encodeURIComponent(password)}@` : ''}127.0.0.1:${port}`,
    async start() {
      server = watched(
        execa('redis-server', password ? [...args, '--requirepass', password] : args, { reject: false }),
      );
      await server.says('Ready to accept connections');
    },
    async stop() {
      server.kill('SIGKILL');
      await server;
    },
  };
  await redis.start();
  return redis;
}
