import { posix } from 'node:path';
import { groupBy } from '../../text/group-by.js';

const LANGUAGES = {
  TypeScript: { extensions: 'ts tsx mts cts', name: /\b(?:TypeScript|TS)\b/i },
  JavaScript: { extensions: 'js jsx mjs cjs', name: /\b(?:JavaScript|JS)\b/i },
  Python: { extensions: 'py', name: /\bPython\b/i },
  Rust: { extensions: 'rs', name: /\bRust\b/i },
  Go: { extensions: 'go', name: /\bGo(?:lang)?\b/ },
  Ruby: { extensions: 'rb', name: /\bRuby\b/i },
  Java: { extensions: 'java kt scala', name: /\b(?:Java|Kotlin|Scala)\b/i },
  Other: { extensions: 'c h cc cpp hpp cs php swift dart ex exs vue svelte', name: /\b(?:PHP|Swift|Dart|Elixir)\b/ },
};

export type Language = keyof typeof LANGUAGES;

export const ALL_LANGUAGES = Object.keys(LANGUAGES) as Language[];
export const SCRIPTS: Language[] = ['TypeScript', 'JavaScript'];
/** The `ast` matcher reads these languages. */
export const PARSED: Language[] = [...SCRIPTS, 'Python', 'Rust', 'Go'];
export const UNPARSED = ALL_LANGUAGES.filter((language) => !PARSED.includes(language));
export const TEST_FILES = '*.{test,spec}.* *_{test,spec}.* test_* tests.rs {test,tests,__tests__,spec,e2e}/'.split(' ');

export function extensionsOf(languages: readonly Language[]): string[] {
  return languages.flatMap((language) => LANGUAGES[language].extensions.split(' '));
}

/** Lists the languages of these files, most used first. */
export function languagesOf(paths: readonly string[]): Language[] {
  const byExtension = groupBy(paths, (path) => posix.extname(path).slice(1));
  const countOf = (language: Language): number =>
    extensionsOf([language]).reduce((sum, extension) => sum + (byExtension.get(extension)?.length ?? 0), 0);
  return ALL_LANGUAGES.filter(countOf).sort((a, b) => countOf(b) - countOf(a));
}

export function languagesNamedIn(text: string): Language[] {
  return ALL_LANGUAGES.filter((language) => LANGUAGES[language].name.test(text));
}
