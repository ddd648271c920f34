import { posix } from 'node:path';
import { askCheckout } from '../checkout.js';
import { type PathIndex, SOURCE_CODE, withoutDots } from './path-index.js';

const PROGRAMS = [
  ...'sh bash ps1 py rb js mjs cjs ts mts go rs java kt cs php swift mk'
    .split(' ')
    .map((extension) => `*.${extension}`),
  ...['*Makefile', '*justfile', '*package.json', '.github/workflows/*'],
];
const IMPORT = /\b(?:import|from|require|mock)\b/;
const COMMENT = /^\s*(?:#|\/[/*]|\*)/;

/** Returns those of the missing files and folders that the repo's own programs name, and so may write when they run. */
export async function madeByCode(root: string, missing: readonly string[], paths: PathIndex): Promise<Set<string>> {
  const wanted = [...new Set(missing)]
    .filter((path) => !SOURCE_CODE.test(path))
    .map((path) => ({ path, term: searchTermOf(withoutDots(path), paths) }));
  if (wanted.length === 0) return new Set();
  const terms = wanted.flatMap(({ term }) => ['-e', term]);
  const search = ['--no-literal-pathspecs', 'grep', '-FIh', '--no-color', '--no-line-number', '--no-column', ...terms];
  // Git exits with 1 when nothing matches, and fails outside a repo.
  const found = await askCheckout(root, [...search, '--', ...PROGRAMS]).then(String, () => '');
  const code = found.split('\n').filter((line) => !COMMENT.test(line) && !IMPORT.test(line));
  const isNamed = (term: string): boolean => code.some((line) => line.includes(term));
  return new Set(wanted.filter(({ term }) => isNamed(term)).map(({ path }) => path));
}

/** A program often joins a file's name to its folder, so a name that is unique is searched for alone. */
function searchTermOf(path: string, paths: PathIndex): string {
  const name = posix.basename(path);
  return name.includes('.') && paths.endingIn(name).length === 0 ? name : path;
}
