import { Readable } from 'node:stream';
import { execa } from 'execa';

export interface ProgramOptions {
  cwd?: string;
  /** When given, it replaces the whole environment. */
  env?: NodeJS.ProcessEnv;
  input?: string | AsyncIterable<string | Buffer>;
}

/** Runs a program that agents-bench trusts, such as git, and returns its stdout. Throws with its stderr if it fails. */
export async function outputOf(program: string, args: string[], options: ProgramOptions = {}): Promise<Buffer> {
  const { cwd, env, input } = options;
  const { stdout, stderr, failed, cause } = await execa(program, args, {
    cwd,
    env,
    extendEnv: env === undefined,
    ...(input === undefined ? { stdin: 'ignore' } : { input: Readable.from(input, { objectMode: false }) }),
    encoding: 'buffer',
    maxBuffer: Infinity,
    stripFinalNewline: false,
    reject: false,
    // In a process group of its own it does not get Ctrl-C, which would look like a failure of the program.
    detached: true,
  });
  // There is a cause if the program could not start, or if producing its input threw.
  if (cause) throw cause;
  if (failed) throw new Error(`${program} failed: ${Buffer.from(stderr).toString().trim()}`);
  return Buffer.from(stdout.buffer, stdout.byteOffset, stdout.byteLength);
}

/** A process of another user counts as running too. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
