import { Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { cli } from '../../support/cli.js';
import { startRedis, watched } from '../../support/farm.js';

export async function redisFor(password?) {
  const redis = await startRedis(password);
  const client = new Redis(redis.url, { lazyConnect: true }).on('error', () => {});
  onTestFinished(async () => {
    client.disconnect();
    await redis.stop();
  });
  return { ...redis, client };
}

export function running(child) {
  onTestFinished(async () => {
    child.kill('SIGTERM');
    await child;
  });
  return watched(child);
}

export async function workerIn(root, { url }, ...flags) {
  const worker = running(cli(root, ['worker', '--queue', url, ...flags]));
  await worker.says('takes trials of');
  return { process: worker };
}

export async function expectVerified(root) {
  const { exitCode, all = '', stdout } = await cli(root, ['verify']);
  expect(exitCode, all + stdout).toBe(0);
}
