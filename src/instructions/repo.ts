import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf, UserError } from '../errors.js';

export async function findRepoRoot(cwd: string): Promise<string> {
  try {
    return (await readGit(cwd, ['rev-parse', '--show-toplevel'])).toString().replace(/\n$/, '');
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: Buffer };
    if (code === 'ENOENT') throw new UserError('git was not found.', 'Install git and put it on your PATH.');
    const reason = stderr?.toString().trim() ?? messageOf(error);
    if (!reason.includes('not a git repository')) {
      throw new UserError(`git cannot open the repository at ${cwd}.`, reason);
    }
    throw new UserError(
      `${cwd} is not in a git repository.`,
      'Go to the repository that holds your AGENTS.md, or make one with "git init".',
    );
  }
}

/** Asks git about the user's checkout, without letting it refresh the index or start a file monitor. */
export async function readGit(cwd: string, args: readonly string[]): Promise<Buffer> {
  const { stdout } = await promisify(execFile)('git', ['--no-optional-locks', '-c', 'core.fsmonitor=false', ...args], {
    cwd,
    env: { ...process.env, LC_ALL: 'C' },
    encoding: 'buffer',
    maxBuffer: Infinity,
  });
  return stdout;
}
