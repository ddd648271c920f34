import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** In the environment of every process of a trial, so that one that left its process group can still be found. */
export const MARKER = 'SANDBOX_SESSION';

/** Those whose marker begins with `mark`. `after` skips older process ids, which is safe only until the ids wrap. */
export function markedProcesses(mark: string, after = 0): number[] {
  const wanted = `${MARKER}=${mark}`;
  if (process.platform !== 'linux') {
    const { stdout } = spawnSync('/bin/ps', ['-xEww', '-o', 'pid=,command='], { encoding: 'utf8', maxBuffer: 2 ** 28 });
    return (stdout ?? '').split('\n').flatMap((line) => (line.includes(wanted) ? Number.parseInt(line) : []));
  }
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => {
      try {
        return pid > after && readFileSync(`/proc/${pid}/environ`).includes(wanted);
      } catch {
        return false;
      }
    });
}

/** A negative id is a process group. */
export function signalAll(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended already.
    }
  }
}
