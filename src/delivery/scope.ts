import { posix } from 'node:path';
import { pathTestOf } from '../checks/globs.js';
import { frontMatterOf } from '../instructions/markdown.js';
import { isInAgentFolder } from '../instructions/names.js';
import type { InstructionFile } from '../instructions/types.js';

/** Where a file's rules hold. */
export interface FileScope {
  /** Empty for the whole repo, and otherwise it ends in a slash. */
  folder: string;
  /** From the front matter, given from the repo root. */
  globs: string[];
}

const CONDITION = /^(paths|globs|applyTo):(.*(?:\n[ \t]*- .*)*)/m;

export function fileScopeOf(file: InstructionFile, files: readonly InstructionFile[]): FileScope {
  const names = posix.dirname(loaderOf(file, files).path).split('/');
  const firstAgentFolder = names.findIndex(isInAgentFolder);
  const path = names.slice(0, firstAgentFolder < 0 ? undefined : firstAgentFolder).join('/');
  const folder = path === '' || path === '.' ? '' : `${path}/`;
  const globs = globsIn(frontMatterOf(file)).map((glob) => folder + (glob.includes('/') ? glob : `**/${glob}`));
  return { folder, globs };
}

/** Undefined where the scope is the whole repo. */
export function pathsOf({ folder, globs }: FileScope): string[] | undefined {
  return globs.length > 0 ? globs : folder ? [`${folder}**`] : undefined;
}

/** Makes up a path that one of the globs matches, in a folder or under a name of its own where the glob allows. */
export function sampleOf(globs: readonly string[]): string | undefined {
  if (globs.length === 0) return undefined;
  const samples = globs.map((glob) =>
    glob
      .replace(/\{([^{},]*)[^{}]*\}/g, '$1')
      .replace(/\*\*$/, '*.txt')
      .replace(/\*+/g, 'agents-bench-sample')
      .replaceAll('?', 'x'),
  );
  const inScope = pathTestOf([...globs]);
  const usable = samples.filter((path) => inScope(path) && !/^[!/]|\/$|(^|\/)\.(\.|git)?\//.test(path));
  return usable.find((path) => path.includes('agents-bench-sample')) ?? usable[0];
}

/** Names the key of the front matter that limits a file to some paths. */
export function conditionKeyOf(file: InstructionFile): string | undefined {
  return CONDITION.exec(frontMatterOf(file))?.[1];
}

/** An imported document or a link's target holds wherever the file that leads to it does. */
function loaderOf(file: InstructionFile, files: readonly InstructionFile[]): InstructionFile {
  const importer = files.find(({ path }) => path === file.importedBy);
  if (importer) return loaderOf(importer, files);
  const leadsHere = ({ path, link }: InstructionFile): boolean =>
    link !== undefined && `${file.path}/`.startsWith(`${posix.join(posix.dirname(path), link)}/`);
  // A file under another name is one that an agent's settings load, from the root.
  const hasUsualName = /(?:AGENTS?|CLAUDE|GEMINI)[\w.]*\.md$/.test(file.path) || isInAgentFolder(file.path);
  return files.find(leadsHere) ?? (hasUsualName ? file : { ...file, path: '.' });
}

/** The front matter is read as text, because Cursor's `globs: *.ts` is not valid YAML. */
function globsIn(matter: string): string[] {
  if (/^alwaysApply: *true/m.test(matter)) return [];
  const value = CONDITION.exec(matter)?.[2]?.slice(0, 2000) ?? '';
  const globs = value.replace(/^[ \t]*- /gm, '').match(/(?:\{[^{}]*\}|[^\s,"'[\]])+/g) ?? [];
  return globs.some((glob) => /^\*\*(?:\/\*)?$|^\*$/.test(glob)) ? [] : globs;
}
