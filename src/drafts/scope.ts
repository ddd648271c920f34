import type { Inventory } from '../instructions/inventory.js';
import { frontMatterOf } from '../instructions/markdown.js';
import { type FileScope, fileScopeOf, pathsOf } from '../instructions/scope.js';
import type { InstructionFile } from '../instructions/types.js';
import { ALL_LANGUAGES, extensionsOf, type Language, languagesOf } from './tables/languages.js';
import type { WrittenCheck, WrittenWhen } from './written-check.js';

/** This is where a file's rules hold, with what drafting needs to know of that place. */
export interface RuleScope extends FileScope {
  /** The most used language comes first. */
  languages: Language[];
  /** An agent loads the file only when it sees fit. */
  isOptional: boolean;
}

export function scopeOf(file: InstructionFile, files: readonly InstructionFile[], repo: Inventory): RuleScope {
  const { folder, globs } = fileScopeOf(file, files);
  const languages = languagesOf(repo.paths.filter((one) => one.startsWith(folder)));
  return {
    folder,
    globs,
    languages: languages.length > 0 ? languages : ALL_LANGUAGES,
    isOptional: globs.length === 0 && /^alwaysApply: *false/m.test(frontMatterOf(file)),
  };
}

/** Returns the paths of the scope's code in these languages. */
export function sourcePaths({ folder, globs, languages }: RuleScope, only: readonly Language[] = languages): string[] {
  const globOf = (language: Language): string => `*.{${extensionsOf([language]).join(',')}}`.replace(/\{(\w+)\}/, '$1');
  if (globs.length === 0) return only.map((language) => (folder ? `${folder}**/` : '') + globOf(language));
  const others = languages.filter((language) => !only.includes(language));
  return [...globs, '!*.{md,mdx,txt,json,yaml,yml}', ...others.map((language) => `!${globOf(language)}`)];
}

export function changed(paths?: string[]): WrittenWhen {
  return { in: 'files', paths, must: { regex: '.' } };
}

/** The rules of a nested file say nothing of work that stays out of its folder. */
export function withinScope(check: WrittenCheck, scope: RuleScope): WrittenCheck {
  const paths = pathsOf(scope);
  if (!paths || check.paths) return check;
  return { ...check, when: check.when ? { all: [changed(paths), check.when] } : changed(paths) };
}
