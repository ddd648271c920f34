import { posix } from 'node:path';
import type { Inventory } from '../instructions/inventory.js';
import { frontMatterOf } from '../instructions/markdown.js';
import { isInAgentFolder } from '../instructions/names.js';
import type { InstructionFile } from '../instructions/types.js';
import { ALL_LANGUAGES, extensionsOf, type Language, languagesOf } from './tables/languages.js';
import type { WrittenCheck, WrittenWhen } from './written-check.js';

/** Where a file's rules hold. */
export interface Scope {
  /** Empty for the whole repo, and otherwise it ends in a slash. */
  folder: string;
  /** From the front matter, given from the repo root. */
  globs: string[];
  /** Most used first. */
  languages: Language[];
  /** An agent loads the file only when it sees fit. */
  isOptional: boolean;
}

export function scopeOf(file: InstructionFile, files: readonly InstructionFile[], repo: Inventory): Scope {
  const names = posix.dirname(loaderOf(file, files).path).split('/');
  const firstAgentFolder = names.findIndex(isInAgentFolder);
  const path = names.slice(0, firstAgentFolder < 0 ? undefined : firstAgentFolder).join('/');
  const folder = path === '' || path === '.' ? '' : `${path}/`;
  const matter = frontMatterOf(file);
  const globs = globsIn(matter).map((glob) => folder + (glob.includes('/') ? glob : `**/${glob}`));
  const languages = languagesOf(repo.paths.filter((one) => one.startsWith(folder)));
  return {
    folder,
    globs,
    languages: languages.length > 0 ? languages : ALL_LANGUAGES,
    isOptional: globs.length === 0 && /^alwaysApply: *false/m.test(matter),
  };
}

/** The paths of the scope's code in these languages. */
export function sourcePaths({ folder, globs, languages }: Scope, only: readonly Language[] = languages): string[] {
  const globOf = (language: Language): string => `*.{${extensionsOf([language]).join(',')}}`.replace(/\{(\w+)\}/, '$1');
  if (globs.length === 0) return only.map((language) => (folder ? `${folder}**/` : '') + globOf(language));
  const others = languages.filter((language) => !only.includes(language));
  return [...globs, '!*.{md,mdx,txt,json,yaml,yml}', ...others.map((language) => `!${globOf(language)}`)];
}

/** Undefined where the scope is the whole repo. */
export function pathsOf({ folder, globs }: Scope): string[] | undefined {
  return globs.length > 0 ? globs : folder ? [`${folder}**`] : undefined;
}

export function changed(paths?: string[]): WrittenWhen {
  return { in: 'files', paths, must: { regex: '.' } };
}

/** The rules of a nested file say nothing of work that stays out of its folder. */
export function withinScope(check: WrittenCheck, scope: Scope): WrittenCheck {
  const paths = pathsOf(scope);
  if (!paths || check.paths) return check;
  return { ...check, when: check.when ? { all: [changed(paths), check.when] } : changed(paths) };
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
  const value = /^(?:paths|globs|applyTo):(.*(?:\n[ \t]*- .*)*)/m.exec(matter)?.[1]?.slice(0, 2000) ?? '';
  const globs = value.replace(/^[ \t]*- /gm, '').match(/(?:\{[^{}]*\}|[^\s,"'[\]])+/g) ?? [];
  return globs.some((glob) => /^\*\*(?:\/\*)?$|^\*$/.test(glob)) ? [] : globs;
}
