import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const SIZE = '1g';
const BALLAST = Buffer.alloc(2 ** 22);

/** Mounts a small disk on `folder`. The function that it returns keeps the disk full for a while. */
export function mountDisk(folder) {
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${SIZE}`, 'tmpfs', folder]);
  const resize = (size) => spawnSync('mount', ['-o', `remount,size=${size}`, '--options-mode=ignore', folder]).status;
  const ballast = join(folder, 'ballast');
  const topUp = () => {
    try {
      for (;;) appendFileSync(ballast, BALLAST);
    } catch (error) {
      if (error.code !== 'ENOSPC') throw error;
    }
  };
  return async (milliseconds) => {
    const { blocks, bfree, bsize } = statfsSync(folder);
    // Shrinking spares memory. Where it fails, the ballast does it all.
    resize((blocks - bfree) * bsize + BALLAST.length);
    for (const end = Date.now() + milliseconds; Date.now() < end; await sleep(5)) topUp();
    rmSync(ballast);
    if (resize(SIZE) !== 0) throw new Error('The disk cannot be given its size back.');
  };
}
