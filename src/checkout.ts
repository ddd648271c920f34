import { outputOf } from './program.js';

/** Asks git about the user's checkout. It takes no lock, and ignores the repo that a calling git hook would name. */
export function askCheckout(root: string, args: string[], input?: string, extraEnv = {}): Promise<Buffer> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/.test(name)),
  );
  const quiet = ['--no-optional-locks', '--literal-pathspecs', '-c', 'core.fsmonitor=false'];
  return outputOf('git', [...quiet, ...args], { cwd: root, env: { ...env, LC_ALL: 'C', ...extraEnv }, input });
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
    return (await askCheckout(root, ['rev-list', '--objects', '--missing=print', '--quiet', ...trees, '--'])).length > 0;
  };
  const incomplete = new Set<string>();
  if (commits.length === 0 || !(await lacksFiles(commits))) return incomplete;
  for (const commit of commits) if (await lacksFiles([commit])) incomplete.add(commit);
  return incomplete;
}
