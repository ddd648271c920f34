import { posix } from 'node:path';
import { isInAgentFolder } from '../instructions/names.js';
import { groupBy } from '../text/group-by.js';
import { isPlaceholder } from './doubt.js';
import type { Mention } from './mentions.js';
import { foldersOf, type PathIndex, withoutDots } from './path-index.js';
import type { Document, Found, Repo } from './types.js';

const PATH = /^[\p{L}\p{N}_.@()[\]+/-]+$/u;
const SOURCE_FILE =
  /[^./]\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|cs|php|exs?|dart|c|h|cpp|vue|svelte|astro|sh|sql|proto|prisma|s?css|mdx?|mdc|rst)$/;
const DATA_FILE = /[^./]\.(?:jsonc?|ya?ml|toml|ini|cfg|xml|html|txt|lock|gradle|tf)$/;
const USUAL_FOLDER = /^(?:src|lib|docs|tests?|packages|apps|scripts)\//;
const USUAL_DOCUMENT = /^(?:README|CONTRIBUTING|ARCHITECTURE|DEVELOP\w+|TESTING|SECURITY|STYLE\w*|CONVENTIONS)\.md$/;
const BRANCH = /^(?:feat|feature|fix|bugfix|hotfix|chore|release|refactor|origin|upstream)\//;
const HOST = /^[\w.-]+\.(?:com|org|io|dev|net|ai|app|in)\//;

export function pathProblems(document: Document, { paths }: Repo): Found[] {
  const from = foldersOf(document.file.path);
  const named = document.mentions.flatMap((mention) => {
    const path = pathIn(mention);
    return path === undefined ? [] : [{ mention, path, isThere: paths.has(path, from) }];
  });
  const lists = groupBy(named, ({ mention: { block } }) => block.parent ?? block.headings.at(-1));
  return [...lists.values()].flatMap((list) => {
    const isAmongRealPaths = list.filter(({ isThere }) => isThere).length >= Math.max(2, list.length * 0.6);
    return list
      .filter(({ isThere, mention, path }) => !isThere && !mention.isDoubtful && !isPlaceholder(path))
      .filter(({ mention, path }) => isOfThisRepo(mention, path, { document, paths, isAmongRealPaths }))
      .filter(({ path }) => !paths.mayLieElsewhere(path, from))
      .map(({ mention, path }) => deadPath(path, mention.line, paths));
  });
}

export function deadPath(path: string, line: number, paths: PathIndex): Found {
  return { line, kind: 'path', name: path, text: `The repo has no such path: ${path}`, fix: pathFix(path, paths) };
}

export function pathFix(path: string, paths: PathIndex): string {
  const successor = paths.successorOf(path);
  return successor ? `Change it to ${successor}, if it moved there.` : 'Delete the mention.';
}

/** Returns the path that a mention spells, without a line number, a symbol or an anchor. */
function pathIn({ text, form }: Mention): string | undefined {
  if (form === 'line' || /^\w+:\/\/|^(?:mailto|tel):/.test(text)) return undefined;
  const path = text.replace(/^mdc:/, '').replace(/[#?].*|(?<=\.\w+):.*/, '');
  const isSpelt = PATH.test(form === 'link' ? path.replaceAll(' ', '_') : path) && /\p{L}/u.test(path);
  if (!isSpelt || HOST.test(path) || path.startsWith('@')) return undefined;
  // Nothing lies inside a file, so `cart.cpp/h` is short for two files.
  if (isFile(posix.dirname(path))) return undefined;
  return path.includes('/') || isFile(path) ? path : undefined;
}

function isFile(path: string): boolean {
  return SOURCE_FILE.test(path) || DATA_FILE.test(path);
}

interface Surroundings {
  document: Document;
  paths: PathIndex;
  /** Whether most of the other paths in its list or section exist. */
  isAmongRealPaths: boolean;
}

/** `a/b` could also be a branch, a package, a route or a file of some other project, so a path needs some evidence. */
function isOfThisRepo(mention: Mention, written: string, { document, paths, isAmongRealPaths }: Surroundings): boolean {
  const path = withoutDots(written);
  const [first, ...rest] = path.split('/');
  const startsHere = rest.length > 0 && foldersOf(document.file.path).some((at) => paths.isAt(posix.join(at, first!)));
  const hasParent = rest.length > 1 && paths.endingIn(posix.dirname(path)).length > 0;
  // A skill's templates link to the files that it has the agent write.
  if (document.isSkill && rest.length === 0 && !isAmongRealPaths) return false;
  if (mention.form === 'link') return written.startsWith('/') ? startsHere && isFile(path) : isFile(path) || startsHere;
  if (mention.form === 'import') return /\.mdc?$/.test(path) || (startsHere && isFile(path));
  if (written.startsWith('/')) return startsHere && isFile(path);
  if (written.startsWith('.') && /^\.\.?\//.test(written) && !startsHere) return false;
  // A skill often comes from elsewhere, and then it speaks of projects in general.
  if (document.isSkill) return hasParent && startsHere && isAmongRealPaths;
  if (document.mayBeBorrowed && !hasParent) return false;
  if (rest.length === 0) {
    const leadsItem =
      mention.block.kind !== 'paragraph' && /^[*_]*`([^`]+)`/.exec(mention.block.source)?.[1] === mention.text;
    return (
      (leadsItem && isAmongRealPaths && (isFile(path) || !isInAgentFolder(document.file.path))) ||
      USUAL_DOCUMENT.test(path)
    );
  }
  if (isFile(path)) {
    return startsHere || hasParent || USUAL_FOLDER.test(path);
  }
  if (BRANCH.test(path) || mention.form === 'word') return false;
  if (written.endsWith('/')) return startsHere || hasParent || USUAL_FOLDER.test(path);
  // A last part with a dot or a capital is more likely a symbol than a folder.
  return startsHere && (hasParent || /^(?:src|packages|apps)\//.test(path)) && !/[.A-Z][^/]*$/.test(path);
}
