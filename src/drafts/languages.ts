import { groupBy } from '../text/group-by.js';

export type Language = keyof typeof LANGUAGES;

/** `tools` are words that give the language away in an instruction file. */
const LANGUAGES = {
  TypeScript: {
    extensions: ['ts', 'tsx'],
    name: /\bTypeScript\b|\bfront-?end\b|前端/i,
    tools: /\b(?:tsc|tsconfig)\b|\.tsx?\b/g,
  },
  JavaScript: {
    extensions: ['js', 'jsx', 'mjs', 'cjs'],
    name: /\bJavaScript\b|\bfront-?end\b|前端/i,
    tools: /\b(?:npm|yarn|pnpm)\b/g,
  },
  Python: {
    extensions: ['py'],
    name: /\bPython\b|\bdocstrings?\b|\bPEP ?8/i,
    tools: /\b(?:pytest|pip|ruff|mypy|uv)\b|\.py\b/g,
  },
  Rust: { extensions: ['rs'], name: /\bRust\b/, tools: /\b(?:cargo|clippy|crates?)\b|\.rs\b/g },
  Go: {
    extensions: ['go'],
    name: /\bGolang\b|^Go$|\bGo (?:code|style|conventions|files)\b/,
    tools: /\bgo (?:test|build|vet|mod)\b|\.go\b|gofmt|\bGo\b/g,
  },
  Ruby: { extensions: ['rb'], name: /\bRuby\b/, tools: /\b(?:rake|rubocop|rspec)\b|\.rb\b/g },
  Java: { extensions: ['java'], name: /\bJava(?:doc)?\b/, tools: /\b(?:mvnw?|gradlew)\b|\.java\b/g },
  Kotlin: { extensions: ['kt'], name: /\b(?:Kotlin|KDoc)\b/, tools: /\.kt\b|Kotlin/g },
  'C#': { extensions: ['cs'], name: /\bC#/, tools: /\bdotnet\b|\.cs\b/g },
  'C++': { extensions: ['cpp', 'cc', 'hpp', 'h'], name: /\bC\+\+/, tools: /\bcmake\b|\.cpp\b/g },
  C: { extensions: ['c', 'h'], name: /\bC(?:89|90|99|11|17|23)\b/, tools: /\bgcc\b|\.c\b/g },
  Dart: { extensions: ['dart'], name: /\bDart\b/, tools: /\bflutter\b|\.dart\b/g },
  Elixir: { extensions: ['ex', 'exs'], name: /\bElixir\b/, tools: /\bmix (?:test|format)\b|\.exs?\b/g },
  Scala: { extensions: ['scala'], name: /\bScala\b/, tools: /\bsbt\b|\.scala\b/g },
  PHP: { extensions: ['php'], name: /\bPHP\b/, tools: /\b(?:composer|phpunit)\b|\.php\b/g },
  Swift: { extensions: ['swift'], name: /\bSwift\b/, tools: /\bxcodebuild\b|\.swift\b/g },
} satisfies Record<string, { extensions: string[]; name: RegExp; tools: RegExp }>;

const ALL = Object.keys(LANGUAGES) as Language[];
export const SCRIPTS: Language[] = ['TypeScript', 'JavaScript'];

/** Most used first: by the repo's files or, where it has no code yet, by the tools that the instructions name. */
export function languagesOf(paths: readonly string[], instructions: string): Language[] {
  const byExtension = groupBy(paths, (path) => path.slice(path.lastIndexOf('.') + 1));
  const byFiles = ranked(
    (language) => LANGUAGES[language].extensions.flatMap((end) => byExtension.get(end) ?? []).length,
  );
  if (byFiles.length > 0) return byFiles;
  const named = ranked(
    (language) =>
      (instructions.match(LANGUAGES[language].tools)?.length ?? 0) +
      (LANGUAGES[language].name.test(instructions) ? 3 : 0),
  );
  // A project that names both is written in TypeScript and run by JavaScript's tools.
  return named.includes('TypeScript')
    ? [...new Set(named.map((one) => (one === 'JavaScript' ? 'TypeScript' : one)))]
    : named;
}

/** Those that the first of these texts to name any names, and of them the repo's own if there are some. */
export function languagesFor(texts: string[], ofRepo: Language[]): Language[] {
  const namedIn = (text: string): Language[] => {
    const named = ALL.filter((language) => {
      const { name, extensions } = LANGUAGES[language];
      return (
        name.test(text) ||
        text
          .split(/ \*?\./)
          .slice(1)
          .some((end) => extensions.includes(end))
      );
    });
    const isBackEnd = named.length === 0 && /\bback-?end\b|后端/i.test(text);
    return isBackEnd ? ofRepo.filter((language) => !SCRIPTS.includes(language)) : named;
  };
  const named = texts.map(namedIn).find((found) => found.length > 0) ?? ofRepo;
  const own = named.filter((language) => ofRepo.includes(language));
  return own.length > 0 ? own : named;
}

export function sourceGlobs(language: Language | undefined): string[] {
  return (language ? [language] : ALL).flatMap((one) => LANGUAGES[one].extensions.map((end) => `*.${end}`));
}

export function withoutTests(globs: string[]): string[] {
  return [...globs, '!*.test.*', '!*.spec.*', '!*_test.*', '!test_*', '!**/test*/**'];
}

function ranked(weightOf: (language: Language) => number): Language[] {
  const weights = ALL.map((language) => ({ language, weight: weightOf(language) }));
  // A few scripts in another language do not make it one of the project's.
  const least = Math.max(...weights.map(({ weight }) => weight)) / 10;
  return weights
    .filter(({ weight }) => weight > least)
    .sort((a, b) => b.weight - a.weight)
    .map(({ language }) => language);
}
