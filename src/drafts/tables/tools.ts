import { innermostOf } from '../../shell/files.js';
import type { Language } from './languages.js';

interface Chore {
  /** These scripts and targets do it for the whole project. */
  main: RegExp;
  /** These do any part of it. */
  part: RegExp;
  /** A rule calls it this. */
  called: RegExp;
  /** These are the usual ways to do it, by ecosystem. */
  tools: Record<string, string>;
}

// prettier-ignore
export const CHORES = {
  typecheck: { main: /^(?:type-?check|check[:-]types|types?(?::check)?|tsc|mypy)(?::all)?$/, part: /type|tsc|mypy|pyright/, called: /^type[ -]?check(?:er|ing|s)?$/i,
    tools: { node: 'tsc --noEmit,npm run typecheck', python: 'mypy,pyright,ty check' } },
  test: { main: /^tests?(?:[:-](?:all|ci|run))?$/, part: /test|spec|e2e|cov/, called: /^(?:tests|test suite)$/i,
    tools: { node: 'vitest,vitest run,jest,mocha,npm test,pnpm test,yarn test,bun test,npm run test', python: 'pytest,unittest,tox', cargo: 'cargo test,cargo nextest run', go: 'go test ./...', ruby: 'rspec,rake test', java: 'mvn test,gradle test,./mvnw test,./gradlew test' } },
  format: { main: /^(?:format|fmt)(?::all)?$/, part: /format|fmt|prettier|style/, called: /^format(?:ters?|ting)$/i,
    tools: { node: 'prettier,biome format,npm run format', python: 'ruff format,black', cargo: 'cargo fmt', go: 'gofmt,go fmt,gofumpt' } },
  lint: { main: /^lint(?::all)?$/, part: /lint|clippy|vet/, called: /^lint(?:ers?|ing|s| checks)?$/i,
    tools: { node: 'eslint,biome check,biome lint,oxlint,npm run lint', python: 'ruff check,flake8,pylint', cargo: 'cargo clippy', go: 'golangci-lint run', ruby: 'rubocop' } },
  build: { main: /^build(?::all)?$/, part: /build|compile/, called: /^build$/i,
    tools: { node: 'npm run build,pnpm build,yarn build,vite build,next build', java: 'mvn package,gradle build,./mvnw package,./gradlew build' } },
} satisfies Record<string, Chore>;

export type ChoreName = keyof typeof CHORES;

// prettier-ignore
export const ECOSYSTEMS: Partial<Record<Language, string>> =
  { TypeScript: 'node', JavaScript: 'node', Python: 'python', Rust: 'cargo', Go: 'go', Ruby: 'ruby', Java: 'java' };

/** These names can only mean a library, so to use one is to import it. */
export const LIBRARY = /^(?:lodash|moment|axios|jquery|node-fetch|styled-components|enzyme|@[\w-]+\/[\w-]+)$/i;

const NODE_VERBS = '(install|i|ci|add|remove|uninstall|update|run|test)';

/** These may stand between a package manager and its verb. */
const OPTIONS = '( (--(prefix|filter|cwd|dir|directory|project|workspace)|-[CFw]) [^-\\s]\\S*| -\\S+){0,3}';

/** This is what it looks like to manage a project's packages with each tool. Looking a package up does not count. */
export const PACKAGE_MANAGERS: Record<string, { ecosystem: string; use: string }> = {
  npm: { ecosystem: 'node', use: `npm${OPTIONS} ${NODE_VERBS}` },
  pnpm: { ecosystem: 'node', use: `pnpm${OPTIONS} (${NODE_VERBS}|build|lint)` },
  yarn: { ecosystem: 'node', use: `yarn($|${OPTIONS} (${NODE_VERBS}|build|lint))` },
  bun: { ecosystem: 'node', use: `bun${OPTIONS} ${NODE_VERBS}` },
  pip: { ecosystem: 'python', use: `(python[\\d.]* -m )?pip3?${OPTIONS} (install|uninstall)` },
  uv: { ecosystem: 'python', use: `uv${OPTIONS} (add|remove|sync|lock|run|pip install)` },
  poetry: { ecosystem: 'python', use: `poetry${OPTIONS} (add|remove|install|lock|run)` },
  conda: { ecosystem: 'python', use: 'conda install' },
};

/** Returns a regex for these uses of package managers. A global install or a dry run is none. */
export function useOf(managers: readonly { use: string }[]): string {
  const uses = managers.map(({ use }) => use).join('|');
  return `^(?!.* (-g|--global|--help|--dry-run)\\b)(${uses})\\b`;
}

/**
 * Returns a regex for these tools run on the whole project. A file, a filter or an unknown option makes it another job.
 */
export function wholeRunOf(tools: readonly string[]): string {
  const runner = '(npx|bunx|pnpm( exec)?|yarn|(uv|poetry) run|bundle exec|python3? -m)';
  const options = '(\\.|\\./\\.\\.\\.|-[qvxwl]|--(run|all|workspace|check|write|fix|quiet))';
  return `^(${runner} )*(${tools.join('|').replaceAll('.', '\\.')})( ${options})*$`;
}

/** Returns the script or target that a command runs, if it runs one. */
export function taskOf(words: readonly string[]): string | undefined {
  const { program, operands, words: own } = innermostOf(words);
  if (program?.operands === 'task' || program?.operands === 'targets') return operands[0]?.text;
  return /\/([\w-]+)(?:\.\w+)?$/.exec(own[0]!)?.[1];
}

/** Tells which chore a command does, and whether it is a way to do all of it. */
export function choreOf(
  words: readonly string[],
): { name: ChoreName; isMain: boolean; ecosystem?: string } | undefined {
  const task = taskOf(words);
  const { name: program, subcommands } = innermostOf(words);
  const head = [program, ...subcommands].join(' ');
  for (const [name, { main, part, tools }] of Object.entries(CHORES) as [ChoreName, Chore][]) {
    if (task && part.test(task))
      return { name, isMain: main.test(task), ecosystem: PACKAGE_MANAGERS[words[0]!]?.ecosystem };
    const isListed = (list: string): boolean => list.split(',').some((tool) => `${tool} `.startsWith(`${head} `));
    const ecosystem = !task && Object.keys(tools).find((key) => isListed(tools[key]!));
    if (ecosystem && !(head in PACKAGE_MANAGERS)) return { name, isMain: true, ecosystem };
  }
  return undefined;
}
