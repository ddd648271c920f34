import { posix } from 'node:path';
import picomatch from 'picomatch';
import { conditionKeyOf } from '../instructions/scope.js';
import { isPlaceholder } from './doubt.js';
import { foldersOf, type PathIndex, withoutDots } from './path-index.js';
import type { Document, Found, Repo } from './types.js';

const GLOB = /^[\w.@-]+\/[\w.@/{},*-]*$/;

export function globProblems(document: Document, { paths }: Repo): Found[] {
  return [...scopeProblems(document, paths), ...(document.isSkill ? [] : textProblems(document, paths))];
}

/** Whether a file matches the glob, or lies in a folder that does. */
export function globTest(glob: string): (path: string) => boolean {
  const plain = glob.replace(/^\.?\/|\/$/g, '') || '**';
  return picomatch(
    [plain, plain.replace(/[()[\]]/g, '\\$&')].flatMap((one) => [one, `${one}/**`]),
    // Some agents match without regard to case.
    { dot: true, nocase: true },
  );
}

/** A file whose front matter limits it to paths that do not exist is never loaded for them. */
function scopeProblems({ file, scope }: Document, paths: PathIndex): Found[] {
  const globs = scope.globs.filter((glob) => !glob.includes('!'));
  const dead = globs.filter((glob) => matchesNothing(glob, paths) && !paths.mayLieElsewhere(sampleOf(glob), ['.']));
  const isNeverLoaded = dead.length > 0 && dead.length === globs.length;
  const lines = file.text.split('\n');
  const keyLine = lines.findIndex((text) => text.startsWith(`${conditionKeyOf(file)}:`));
  const written = (glob: string): string => {
    const own = glob.slice(scope.folder.length);
    return file.text.includes(own) ? own : own.replace(/^\*\*\//, '');
  };
  const problemOf = (some: string[], consequence: string): Found => {
    const name = some.map(written).join(', ');
    const index = lines.findIndex((text, at) => at >= keyLine && text.includes(written(some[0]!)));
    const text = `No file matches ${name}${consequence}.`;
    return { line: 1 + Math.max(keyLine, index), kind: 'glob', name, text, fix: fixOf(some[0]!, paths, isNeverLoaded) };
  };
  if (isNeverLoaded) return [problemOf(dead, ', so an agent never loads these rules')];
  // Beside a glob that works, one such as `**/*.jsx` only provides for files to come.
  return dead.filter((glob) => isBaseGone(glob, paths)).map((glob) => problemOf([glob], ''));
}

function textProblems({ file, mentions }: Document, paths: PathIndex): Found[] {
  const from = foldersOf(file.path);
  return mentions
    .filter(({ form, text, isDoubtful }) => form === 'span' && !isDoubtful && text.includes('*') && GLOB.test(text))
    .filter(({ text }) => {
      const glob = withoutDots(text);
      const startsHere =
        glob.includes('/') && from.some((folder) => paths.isAt(posix.join(folder, glob.split('/')[0]!)));
      // People write `src/*.ts` for files at any depth, and `docs/*` for a branch.
      const loose = `**/${glob.replace(/\/(?=[^/]*\*[^/]*$)/, '/**/')}`;
      return (
        startsHere &&
        !isPlaceholder(glob.replace(/[{}]/g, '')) &&
        matchesNothing(loose, paths) &&
        !paths.mayLieElsewhere(sampleOf(glob), from)
      );
    })
    .map(({ text, line }) => ({
      line,
      kind: 'glob',
      name: text,
      text: `No file matches ${text}.`,
      fix: fixOf(text, paths, false),
    }));
}

function matchesNothing(glob: string, paths: PathIndex): boolean {
  // Matching takes time that grows steeply with the number of wildcards, so an extreme glob is not judged.
  if (glob.split(/\*+|\{/).length > 8) return false;
  const test = globTest(glob);
  return !paths.files.some((path) => test(path));
}

function isBaseGone(glob: string, paths: PathIndex): boolean {
  const { base } = picomatch.scan(glob);
  return base !== '' && !paths.isAt(base);
}

function sampleOf(glob: string): string {
  return glob.replace(/\{([^{},]*)[^{}]*\}/g, '$1').replace(/\*+/g, 'any');
}

function fixOf(glob: string, paths: PathIndex, isNeeded: boolean): string {
  const { base } = picomatch.scan(glob);
  const successor = isBaseGone(glob, paths) && (paths.endingIn(base)[0] ?? paths.successorOf(base));
  const moved = successor && glob.replace(base, () => successor);
  if (moved && !matchesNothing(moved, paths)) return `Change it to ${moved}.`;
  return isNeeded ? 'Change it to match the files that these rules are for.' : 'Delete it.';
}
