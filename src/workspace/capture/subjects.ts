import { askCheckout } from '../../checkout.js';
import { isInstructionPath } from '../../instructions/names.js';
import { isOwnMaterial } from '../concealed.js';
import { commitIdOf } from './commit.js';

const KEPT = 20;
const PAGE = 50;
const MOST_READ = 2000;

/**
 * Returns the last commit subjects up to `revision`, oldest first. It skips commits that could reveal a rule, and
 * merges, whose subjects name branches.
 */
export async function recentSubjects(root: string, revision: string, instructionPaths: string[]): Promise<string[]> {
  const tip = await commitIdOf(root, revision);
  if (tip === undefined) return [];
  const tells = (path: string): boolean =>
    isInstructionPath(path) || isOwnMaterial(path) || instructionPaths.includes(path);
  const subjects: string[] = [];
  for (let skip = 0; subjects.length < KEPT && skip < MOST_READ; skip += PAGE) {
    const commits = await readPage(root, tip, skip);
    for (const { subject, paths } of commits) {
      const mentioned = subject.match(/[\w./-]*\w/g) ?? [];
      if (!paths.some(tells) && !mentioned.some(tells)) subjects.push(subject);
    }
    if (commits.length < PAGE) break;
  }
  return subjects.slice(0, KEPT).reverse();
}

async function readPage(root: string, tip: string, skip: number): Promise<{ subject: string; paths: string[] }[]> {
  const shape = ['-z', '--format=%x00/%s', '--name-only', '--root', '--encoding=UTF-8', '--no-color'];
  const plain = ['--no-merges', '--no-renames', '--no-show-signature', '--no-notes'];
  const log = await askCheckout(root, ['log', ...shape, ...plain, `--skip=${skip}`, `-${PAGE}`, tip, '--']);
  // No path begins with a slash, so one marks a subject.
  return log
    .toString()
    .split('\0/')
    .slice(1)
    .map((commit) => {
      const [subject = '', ...paths] = commit.split(/\0\n?/);
      return { subject, paths };
    });
}
