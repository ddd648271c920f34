import { open } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { readManifest } from '../../workspace/snapshot.js';
import type { Snapshot } from '../../workspace/types.js';
import { compress } from '../compression.js';
import type { Connection } from '../connection.js';
import type { Chunk, ToCoordinator } from '../messages.js';

const CHUNK_BYTES = 2 ** 20;

type Fetch = Extract<ToCoordinator, { type: 'fetch' }>;

/** Sends snapshots piece by piece as messages, so that Redis never stores the code. */
export function snapshotServer(redis: Connection, snapshots: readonly Snapshot[]): (fetch: Fetch) => void {
  // Chunks go one at a time, so that heartbeats still get through a slow network.
  const oneAtATime = pLimit(1);
  const waiting = new Set<string>();
  return (fetch) => {
    const snapshot = snapshots.find(({ wholeHash }) => wholeHash === fetch.hash);
    if (!snapshot || waiting.has(fetch.seat)) return;
    waiting.add(fetch.seat);
    oneAtATime(async () => {
      const chunk = await chunkOf(snapshot, fetch.offset).finally(() => waiting.delete(fetch.seat));
      await redis.send(fetch.seat, chunk);
    }).catch(() => {});
  };
}

async function chunkOf({ folder, wholeHash: hash }: Snapshot, offset: number): Promise<Chunk> {
  const pack = await open(join(folder, 'tree.pack'));
  try {
    const { buffer, bytesRead } = await pack.read(Buffer.alloc(CHUNK_BYTES), 0, CHUNK_BYTES, offset);
    if (bytesRead > 0) return { type: 'chunk', hash, offset, data: await compress(buffer.subarray(0, bytesRead)) };
    return { type: 'chunk', hash, offset, manifest: { ...readManifest(folder), warnings: [] } };
  } finally {
    await pack.close();
  }
}
