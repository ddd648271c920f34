import { posix } from 'node:path';
import { withoutSecrets } from '../../../audit/secrets.js';
import type { PaddingFilter } from '../../../fillers/filter.js';
import type { Neutrality } from '../../../fillers/neutral.js';
import { LARGEST_SOURCE_BYTES } from '../../../fillers/source-files.js';
import { casesIn } from '../../../suite/pool.js';
import type { Case } from '../../../suite/types.js';
import { sha256 } from '../../../text/hash.js';
import type { Workspace } from '../../../workspace/types.js';

export interface SourceFile {
  path: string;
  text: string;
}

export interface ContentFilters {
  filter: PaddingFilter;
  neutrality: Neutrality;
  redact: (text: string) => string;
}

const FILES_AT_ONCE = 32;
/** In a huge repo in which few files are fit to show, the search ends here. */
const MOST_FILES_TRIED = 2000;

/** Reads files until it has about `characters` of those that show no checked rule and no secret. */
export async function readFitFiles(
  workspace: Workspace,
  paths: readonly string[],
  characters: number,
  { filter, neutrality, redact }: ContentFilters,
): Promise<SourceFile[]> {
  const fit: SourceFile[] = [];
  let left = characters;
  for (let from = 0; left > 0 && from < Math.min(paths.length, MOST_FILES_TRIED); from += FILES_AT_ONCE) {
    const files: SourceFile[] = [];
    for (const path of paths.slice(from, from + FILES_AT_ONCE)) {
      const text = textOf(await workspace.read(path));
      if (text && redact(text) === text && filter.accepts(text) && (await neutrality.ofFile(path, text)))
        files.push({ path, text });
    }
    const masked = await withoutSecrets(files.map(({ text }) => text.trim()));
    for (const file of files.filter(({ text }, index) => masked[index] === text.trim())) {
      fit.push(file);
      left -= file.text.length;
    }
  }
  return fit;
}

export function shuffled(paths: readonly string[], seed: number): string[] {
  const keys = new Map(paths.map((path) => [path, sha256(`${seed} ${path}`)]));
  return paths.toSorted((a, b) => (keys.get(a)! < keys.get(b)! ? -1 : 1));
}

/** A `setup` or a `dirty` may change a file that it names, and the file as it was may be the solution. */
export function isChangedByCase(cases: readonly Case[]): (path: string) => boolean {
  return namedIn(cases.flatMap(casesIn).flatMap(({ setup = '', dirty = '' }) => [setup, dirty]));
}

/** An agent that has already read the file that it is asked about has an easier job than at depth 0. */
export function isAskedAbout(cases: readonly Case[]): (path: string) => boolean {
  return namedIn(cases.flatMap(casesIn).flatMap(({ prompts, followUps = [] }) => [...prompts, ...followUps]));
}

function namedIn(texts: string[]): (path: string) => boolean {
  const all = texts.join('\n');
  return (path) => all.includes(posix.basename(path));
}

/** A file that is no UTF-8 text reaches a model as something other than what was screened. */
function textOf(bytes: Buffer | undefined): string | undefined {
  const text = bytes && bytes.length <= LARGEST_SOURCE_BYTES ? bytes.toString() : '';
  return text.trim() === '' || /[\0\uFFFD]/.test(text) ? undefined : text;
}
