import { posix } from 'node:path';
import picomatch from 'picomatch';
import { frontMatterOf } from '../instructions/markdown.js';
import type { Inventory } from '../instructions/inventory.js';
import { isInAgentFolder } from '../instructions/names.js';
import type { InstructionFile } from '../instructions/types.js';
import { languagesOf, type Language } from './languages.js';

/** Where a file's rules hold. */
export interface Scope {
  cwd?: string;
  target?: string;
  languages: Language[];
}

/** Undefined where the rules hold only for files that are no place for an ordinary function. */
export function scopeOf(file: InstructionFile, files: readonly InstructionFile[], repo: Inventory): Scope | undefined {
  const folders = posix.dirname(loaderOf(file, files).path).split('/');
  const firstAgentFolder = folders.findIndex(isInAgentFolder);
  const folder = folders.slice(0, firstAgentFolder < 0 ? undefined : firstAgentFolder).join('/');
  const cwd = folder === '' || folder === '.' ? undefined : folder;
  const paths = cwd ? repo.paths.filter((path) => path.startsWith(`${cwd}/`)) : repo.paths;
  const globs = globsOf(file);
  if (globs.length === 0) return { cwd, languages: languagesOf(paths, file.text) };
  const matches = picomatch(globs.map((glob) => (glob.includes('/') ? posix.join(cwd ?? '', glob) : `**/${glob}`)));
  const target = paths.find((path) => matches(path) && languagesOf([path], '').length > 0);
  return target === undefined
    ? undefined
    : { cwd, target: posix.relative(cwd ?? '', target), languages: languagesOf([target], '') };
}

/** An imported document or a link's target holds wherever the file that leads to it does. */
function loaderOf(file: InstructionFile, files: readonly InstructionFile[]): InstructionFile {
  const importer = files.find(({ path }) => path === file.importedBy);
  if (importer) return loaderOf(importer, files);
  const leadsHere = ({ path, link }: InstructionFile): boolean =>
    link !== undefined && `${file.path}/`.startsWith(`${posix.join(posix.dirname(path), link)}/`);
  const link = files.find(leadsHere);
  // A file under another name is one that an agent's settings load, from the root.
  return (
    link ??
    (/(?:AGENTS?|CLAUDE|GEMINI)[\w.]*\.md$/.test(file.path) || isInAgentFolder(file.path)
      ? file
      : { ...file, path: '.' })
  );
}

/** Read as text: Cursor's `globs: *.ts` is not valid YAML. */
function globsOf(file: InstructionFile): string[] {
  const matter = frontMatterOf(file);
  if (/^alwaysApply: *true/m.test(matter)) return [];
  const value = /^(?:paths|globs|applyTo):(.*(?:\n[ \t]*- .*)*)/m.exec(matter)?.[1] ?? '';
  const globs =
    value
      .slice(0, 2000)
      .replace(/^[ \t]*- /gm, '')
      .match(/(?:\{[^{}]*\}|[^\s,"'[\]])+/g) ?? [];
  return globs.some((glob) => /^\*\*(?:\/\*)?$|^\*$/.test(glob)) ? [] : globs;
}
