import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { MARKER, markedProcesses, signalAll } from './processes.js';
import type { Command, Ended, Started } from './types.js';
import { guardGroup } from './watchdog.js';

/** For a command that no sandbox ends as a whole. It counts as exited once all that it started is gone too. */
export function startInGroup({ argv: [program, ...args], env, files }: Command): Started {
  const stdio: number[] = [];
  try {
    for (const [descriptor, file] of files.entries()) stdio.push(openSync(file, descriptor === 0 ? 'r' : 'a'));
    const child = spawn(program!, args, { stdio: [...stdio, 'pipe'], env, cwd: '/', detached: true });
    let said = '';
    child.stdio?.[3]?.on('data', (chunk: Buffer) => (said += chunk.toString()));
    const exited = new Promise<Ended>((resolve, reject) =>
      child.on('error', reject).on('close', (code) => resolve({ code, said })),
    );
    const group = child.pid;
    if (group === undefined) return { group, exited };

    const began = performance.now();
    const tidied = exited.finally(() =>
      endStragglers(env[MARKER]!, group, performance.now() - began < 1000 ? group : 0),
    );
    return { group, exited: tidied.finally(guardGroup(group)) };
  } finally {
    for (const descriptor of stdio) closeSync(descriptor);
  }
}

async function endStragglers(mark: string, group: number, after: number): Promise<void> {
  signalAll([-group], 'SIGKILL');
  for (let round = 0; round < 200; round++) {
    const left = markedProcesses(mark, after);
    if (left.length === 0) return;
    signalAll(left, 'SIGKILL');
    await sleep(5);
  }
}
