import { readdirSync, readFileSync } from 'node:fs';
import { execaSync } from 'execa';

/** Every process of a trial has this variable, so that one that left its process group can still be found. */
export const MARKER = 'SANDBOX_SESSION';

/** Finds the processes whose marker begins with `mark`. */
export function markedProcesses(mark: string): number[] {
  const wanted = `${MARKER}=${mark}`;
  if (process.platform !== 'linux') {
    const lines = listing('/bin/ps', ['-xEww', '-o', 'pid=,command=']).split('\n');
    const workingFolders = listing('/usr/sbin/lsof', ['-w', '-a', '-u', `${process.getuid?.()}`, '-d', 'cwd', '-FpRn']);
    const marked = lines.flatMap((line) => (line.includes(wanted) ? Number.parseInt(line) : []));
    return [...marked, ...orphansIn(mark, workingFolders)];
  }
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => {
      try {
        return pid > 0 && readFileSync(`/proc/${pid}/environ`).includes(wanted);
      } catch {
        return false;
      }
    });
}

/**
 * macOS hides the variables of its own programs, such as zsh and sleep. So these are found by their working folder,
 * whose path holds the mark. Only orphans count, which spares a shell that the user has opened in that folder.
 */
export function orphansIn(mark: string, lsofOutput: string): number[] {
  const orphans = [...lsofOutput.matchAll(/^p(\d+)\nR1\n(?:fcwd\n)?n(.*)$/gm)];
  return orphans.flatMap(([, pid, folder]) => (`${folder}/`.includes(`/${mark}`) ? Number(pid) : []));
}

function listing(program: string, args: string[]): string {
  return execaSync(program, args, { maxBuffer: 2 ** 28, timeout: 10_000, reject: false }).stdout ?? '';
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
