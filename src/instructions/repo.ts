import { askCheckout } from '../checkout.js';
import { messageOf, UserError } from '../errors.js';

export async function findRepoRoot(cwd: string): Promise<string> {
  try {
    return (await askCheckout(cwd, ['rev-parse', '--show-toplevel'])).toString().replace(/\n$/, '');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw new UserError('git was not found.', 'Install git and put it on your PATH.');
    const reason = messageOf(error);
    if (!reason.includes('not a git repository')) {
      throw new UserError(`git cannot open the repository at ${cwd}.`, reason);
    }
    throw new UserError(
      `${cwd} is not in a git repository.`,
      'Go to the repository that holds your AGENTS.md, or make one with "git init".',
    );
  }
}
