import ignore from 'ignore';
import { askCheckout, fieldsOf } from '../checkout.js';
import { expandBraces } from '../checks/globs.js';
import { isInstructionPath } from '../instructions/names.js';

export const LARGEST_SOURCE_BYTES = 256 * 1024;

/** Prose may restate the rules, the suite in its dot folder names them, and the rest is no source code or is private. */
const NOT_SOURCE = [
  '.*',
  '*.{md,mdx,mdc,rst}',
  '*.{lock,sum,svg,map}',
  '*-lock.*',
  '*.min.*',
  '*.{pem,key,env,tfvars,tfstate}',
  '{secret,secrets,credentials}',
  '{secret,secrets,credentials}.*',
].flatMap(expandBraces);

/**
 * Lists the tracked source files that padding may show. `bases` are the past commits that trials start from: a file
 * that has changed since one of them may hold that job's solution.
 */
export async function sourceFilesOf(
  root: string,
  instructionPaths: readonly string[],
  bases: readonly string[],
): Promise<string[]> {
  const list = async (...args: string[]): Promise<string[]> => fieldsOf(await askCheckout(root, args));
  const [tracked, ...unfit] = await Promise.all([
    list('ls-files', '-z'),
    list('ls-files', '-z', '--cached', '--ignored', '--exclude-standard'),
    ...bases.map((base) => list('diff-tree', '-r', '--name-only', '-z', base, 'HEAD', '--')),
  ]);
  const leftOut = new Set([...instructionPaths, ...unfit.flat()]);
  const excluded = ignore().add(NOT_SOURCE);
  return [...new Set(tracked)].filter(
    (path) => !excluded.ignores(path) && !isInstructionPath(path) && !leftOut.has(path),
  );
}
