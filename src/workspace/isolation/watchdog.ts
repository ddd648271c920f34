import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Writable } from 'node:stream';

/** Its input ends when the harness does, however that happens. The last line names the groups that were running. */
const SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

const groups = new Set<number>();
let watchdog: ChildProcessByStdio<Writable, null, null> | undefined;

/** Has a process group killed if the harness dies before the returned function is called. */
export function guardGroup(group: number): () => void {
  groups.add(group);
  report();
  return () => {
    groups.delete(group);
    report();
  };
}

function report(): void {
  if (watchdog === undefined) {
    watchdog = spawn('/bin/sh', ['-c', SCRIPT], {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
      env: {},
      cwd: '/',
    });
    for (const source of [watchdog, watchdog.stdin]) source.on('error', () => (watchdog = undefined));
    watchdog.unref();
    (watchdog.stdin as Socket).unref();
  }
  watchdog.stdin.write(`${[...groups].join(' ')}\n`);
}
