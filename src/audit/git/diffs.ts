import { askCheckout } from '../../checkout.js';
import { messageOf, UserError } from '../../errors.js';
import type { LoggedCommit } from './log.js';

/** These commits were compared in one call. There is no output for a commit whose files the clone lacks. */
export interface Diffs {
  commits: readonly LoggedCommit[];
  output?: Buffer;
}

/** Runs `git diff-tree --stdin` on commits. Git gives up at a file that it lacks, so it is then given each half. */
export async function diffCommits(root: string, args: string[], commits: readonly LoggedCommit[]): Promise<Diffs[]> {
  try {
    return [{ commits, output: await askCheckout(root, args, commits.map(({ id }) => `${id}\n`).join('')) }];
  } catch (error) {
    // A partial clone gives a UserError, and any other clone names the object that it lost.
    if (!(error instanceof UserError) && !/unable to read/.test(messageOf(error))) throw error;
    if (commits.length <= 1) return [{ commits }];
    const [first, second] = [commits.slice(0, commits.length / 2), commits.slice(commits.length / 2)];
    return [...(await diffCommits(root, args, first)), ...(await diffCommits(root, args, second))];
  }
}
