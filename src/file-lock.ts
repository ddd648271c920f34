import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';

/**
 * Returns a descriptor that holds the lock until it is closed, or undefined where another process has it. The kernel
 * holds the lock, so it lasts through Ctrl-Z and ends with `kill -9`.
 */
export function tryLockFile(path: string): number | undefined {
  // The version is pinned, because 1.6.0 crashes Node 20. It is native code, so it is loaded only when it is needed.
  const { tryLock } = createRequire(import.meta.url)('fs-native-extensions') as { tryLock(file: number): boolean };
  const file = openSync(path, 'a');
  if (tryLock(file)) return file;
  closeSync(file);
  return undefined;
}
