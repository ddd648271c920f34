import type { Socket } from 'node:net';
import { execa } from 'execa';

/** The script's input ends when agents-bench does, even by `kill -9`. The last line lists the groups that were running. */
const SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

const groups = new Set<number>();
let watchdogInput: Socket | undefined;

/** Has a process group killed if agents-bench dies before the returned function is called. */
export function guardGroup(group: number): () => void {
  groups.add(group);
  sendGroups();
  return () => {
    groups.delete(group);
    sendGroups();
  };
}

function sendGroups(): void {
  if (!watchdogInput?.writable) watchdogInput = startWatchdog();
  watchdogInput.write(`${[...groups].join(' ')}\n`);
}

function startWatchdog(): Socket {
  const watchdog = execa('/bin/sh', ['-c', SCRIPT], {
    stdio: ['pipe', 'ignore', 'ignore'],
    extendEnv: false,
    cwd: '/',
    detached: true,
    reject: false,
  });
  watchdog.unref();
  return (watchdog.stdin as Socket).unref();
}
