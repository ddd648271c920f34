/** What most commands are for. */
export interface Job {
  name: string;
  /** What a rule calls it. */
  called: RegExp;
  /** Words that give it away in a command. */
  words: string;
  sample: string;
}

// prettier-ignore
export const JOBS: Job[] = [
  { name: 'check types', called: /\btype[- ]?check|型チェック|类型检查/i, words: 'type-?check|check-?types?|\\b(tsc|mypy|pyright|cargo check)\\b', sample: 'npx tsc' },
  { name: 'format the code', called: /\bformat(?:ters?|t?ing|ted)?\b|prettier|(?:rust|go)fmt|フォーマッ|格式化/i, words: 'fmt\\b|\\b(format|prettier|black|spotlessApply|biome check)\\b', sample: 'make format' },
  { name: 'lint the code', called: /\b(?:es)?lint|clippy|リント/i, words: 'lint\\b|\\b(clippy|detekt|vet|rubocop|ruff check|biome check|flake8)\\b', sample: 'make lint' },
  { name: 'install dependencies', called: /\binstall/i, words: '(?<!commit |hook )\\b(install|(uv|pdm|poetry|pipenv|rye|pip|make|just)[ -]sync|npm ci|restore|deps\\.get|mod download)( -|$)', sample: 'npm ci' },
  { name: 'run tests', called: /\btests?\b|テスト|测试/i, words: '(?<!\\bla|--(?=tests))tests?\\b|\\b(rspec|jest|phpunit|tox|nox)\\b', sample: 'make test' },
  { name: 'build', called: /\bbuild\b|ビルド|构建/i, words: '\\b(build|compile)\\b|\\bassemble', sample: 'make build' },
  { name: 'start it for development', called: /\bdev server/i, words: ' (dev|serve|start)$|^(cargo|go|dotnet|flutter) run\\b', sample: 'npm start' },
];

/** The start of a command that may name a tool or a test, and runs neither. */
export const RUNS_NO_JOB =
  '(git|cat|ls|grep|rg|sed|find|head|tail|echo|cd|mkdir|touch|rm|mv|cp|wc|which) |.*\\b(npm|pnpm|yarn|bun|uv|pip3?|poetry|cargo|go|gem|pre-commit) (install|add|i)( |$)';

/** The job that a command's own words name. In a long task name or the repo's own program, such a word is only a part. */
export function jobOf(command: string): string | undefined {
  if (/^\.\/\w+lint |(?:-\w+){4}/.test(command)) return undefined;
  const known = JOBS.find(({ words }) => new RegExp(words).test(command))?.name;
  return known ?? (/^\S+ (?:check|analyze|verify)(?: -| \.?$|$)/.test(command) ? 'check the code' : undefined);
}
