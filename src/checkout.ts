import { messageOf, UserError } from './errors.js';
import { outputOf } from './program.js';

export const FETCH_ALL_FILES = 'Run "git fetch --refetch --no-filter", or clone without --filter.';

/**
 * Asks git about the user's checkout. It takes no lock, fetches nothing into a partial clone, and ignores the repo that
 * a calling git hook would name.
 */
export function askCheckout(root: string, args: string[], input?: string, extraEnv = {}): Promise<Buffer> {
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/.test(name)),
  );
  const options = { cwd: root, env: { ...inherited, LC_ALL: 'C', GIT_NO_LAZY_FETCH: '1', ...extraEnv } };
  const quiet = ['--no-optional-locks', '--literal-pathspecs', '-c', 'core.fsmonitor=false'];
  return outputOf('git', [...quiet, ...args], { ...options, input }).catch(async (error: unknown) => {
    // Git's words for a missing object vary by version and command, so the config is asked instead.
    const isPartial = await outputOf('git', ['config', '--get-regexp', '^remote[.].*[.]promisor$'], options).then(
      () => true,
      () => false,
    );
    if (!isPartial) throw error;
    throw new UserError(`This partial clone seems to lack a file that is needed: ${messageOf(error)}`, FETCH_ALL_FILES);
  });
}

/** In a shallow clone, the commits whose parents are missing look like roots. */
export async function isShallow(root: string): Promise<boolean> {
  return (await askCheckout(root, ['rev-parse', '--is-shallow-repository'])).toString().trim() === 'true';
}

/** Splits git's `-z` output into its fields. */
export function fieldsOf(output: Buffer | string): string[] {
  return output.toString().split('\0').slice(0, -1);
}

/**
 * Returns those of the commits that have files which git lacks, as in a partial clone. A file that HEAD has too does
 * not count, since no trial would have it. This fetches nothing.
 */
export async function incompleteCommits(root: string, commits: readonly string[]): Promise<Set<string>> {
  const lacksFiles = async (some: readonly string[]): Promise<boolean> => {
    const trees = [...some, '^HEAD'].map((commit) => `${commit}^{tree}`);
    return (
      (await askCheckout(root, ['rev-list', '--objects', '--missing=print', '--quiet', ...trees, '--'])).length > 0
    );
  };
  const incomplete = new Set<string>();
  if (commits.length === 0 || !(await lacksFiles(commits))) return incomplete;
  for (const commit of commits) if (await lacksFiles([commit])) incomplete.add(commit);
  return incomplete;
}
