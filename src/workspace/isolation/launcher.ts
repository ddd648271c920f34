import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { shellWord } from '../../text/escape.js';
import { MARKER } from './processes.js';
import type { Command, Ended, Started } from './types.js';
import { guardGroup } from './watchdog.js';

/** Less the names that some shell keeps for itself. */
const ASSIGNABLE = /^(?!(?:E?UID|PPID|OPTIND|SHELLOPTS|GROUPS|BASH\w*)$)[A-Za-z_]\w*$/;

/** A shell that starts bubblewrap, one sandbox after another. Forking Node costs as much as the sandbox does. */
export interface Launcher {
  /** The command's first word is bubblewrap. */
  start(command: Command): Started;
  readonly isAlive: boolean;
  /** Resolves once the shell has exited, after the sandbox that it runs. */
  close(): Promise<void>;
}

/** `entry` goes before the shell, to put it in a namespace. */
export async function openLauncher(entry: string[]): Promise<Launcher> {
  const [program, ...args] = [...entry, '/bin/sh'];
  const shell = spawn(program!, args, { env: {}, cwd: '/', detached: true });
  // Out of descriptors or processes, it has no streams either.
  if (shell.pid === undefined) throw (await once(shell, 'error'))[0];
  const streams = [shell.stdin, shell.stdout, shell.stderr] as Socket[];
  const keepHarnessAlive = (isKept: boolean): void => {
    for (const handle of [shell, ...streams]) handle[isKept ? 'ref' : 'unref']();
  };
  const release = guardGroup(shell.pid);
  let waiting: { resolve(ended: Ended): void; reject(error: Error): void } | undefined;
  let complaint = '';
  let isAlive = true;

  shell.stdin.on('error', () => {});
  shell.stderr.on('data', (chunk: Buffer) => (complaint = chunk.toString()));
  shell.on('error', ({ message }) => (complaint = message));
  createInterface({ input: shell.stdout }).on('line', (line) => {
    const [said = '', code] = line.split(' ');
    // A shell that is killed leaves half a line.
    if (code === undefined) return;
    keepHarnessAlive(shell.stdin.writableEnded);
    waiting?.resolve({ code: Number(code), said });
  });
  const closed = new Promise<void>((resolve) =>
    shell.on('close', (code, signal) => {
      isAlive = false;
      release();
      waiting?.reject(new Error(`The sandbox's launcher ended (${signal ?? code}). ${complaint}`.trim()));
      resolve();
    }),
  );
  keepHarnessAlive(false);

  return {
    start(command) {
      shell.stdin.write(scriptOf(command));
      keepHarnessAlive(true);
      return { group: shell.pid, exited: new Promise((resolve, reject) => (waiting = { resolve, reject })) };
    },
    get isAlive() {
      return isAlive;
    },
    close() {
      keepHarnessAlive(true);
      shell.stdin.end();
      return closed;
    },
  };
}

/**
 * Variables hold keys, so they are on no command line and in no file. Those that a shell can assign cost no process.
 * Any others go through a pipe. bubblewrap itself does not get the marker, so it is never signalled.
 */
function scriptOf({ argv, env: { [MARKER]: mark, ...env }, files }: Command): string {
  const variables = Object.entries(env);
  const bwrap = shellWords([argv[0]!, '--setenv', MARKER, mark!]);
  const start = variables.every(([name]) => ASSIGNABLE.test(name))
    ? `${variables.map(([name, value]) => `${name}=${shellWords([value])}`).join(' ')} ${bwrap}`
    : `printf '%s\\0' ${shellWords(variables.flatMap((pair) => ['--setenv', ...pair]))} | ${bwrap} --args 4 4<&0`;
  const [stdin, stdout, stderr] = files.map(shellWord);
  return `${start} ${shellWords(argv.slice(1))} 3>&1 <${stdin} >>${stdout} 2>>${stderr}; echo " $?"\n`;
}

/** Quoted all at once, as there are a hundred for each trial. */
function shellWords(words: string[]): string {
  // A shell would drop it without a word.
  if (words.join('').includes('\0')) throw new Error('An argument or a variable holds a NUL character.');
  return shellWord(words.join('\0')).replaceAll('\0', "' '");
}
