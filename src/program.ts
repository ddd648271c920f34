import { spawn } from 'node:child_process';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

export interface ProgramOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Iterable<string | Buffer> | AsyncIterable<string | Buffer>;
}

/** The stdout of a program that the harness trusts. Not execa, which takes as long to load as 15 trials take to run. */
export async function outputOf(program: string, args: string[], options: ProgramOptions = {}): Promise<Buffer> {
  // Detached, so that Ctrl-C reaches the harness alone and does not look like this program's failure.
  const child = spawn(program, args, { cwd: options.cwd, env: options.env, detached: true });
  const stdout: Buffer[] = [];
  let stderr = '';
  child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
  child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
  const [fed, ended] = await Promise.allSettled([
    options.input === undefined ? child.stdin.destroy() : pipeline(Readable.from(options.input), child.stdin),
    new Promise((resolve, reject) => child.on('error', reject).on('close', resolve)),
  ]);
  if (ended.status === 'rejected') throw ended.reason;
  if (fed.status === 'rejected' && !isClosedPipe(fed.reason)) throw fed.reason;
  if (ended.value !== 0) throw new Error(`${program} failed: ${stderr.trim()}`);
  return Buffer.concat(stdout);
}

/** Another user's process counts too. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function isClosedPipe({ code }: NodeJS.ErrnoException): boolean {
  return ['EPIPE', 'ECONNRESET', 'ENOTCONN', 'ERR_STREAM_PREMATURE_CLOSE'].includes(code ?? '');
}
