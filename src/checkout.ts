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
