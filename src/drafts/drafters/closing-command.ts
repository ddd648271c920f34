import { codeIn } from '../../instructions/sentences.js';
import { forbids } from '../../instructions/wording/languages.js';
import { isDangerous, type Request } from '../prompts.js';
import { appliesToAnyChange } from '../reading/occasion.js';
import { closingOccasionOf, OCCASION } from '../reading/closing-occasion.js';
import { commandPattern, stepsOf, withoutVariables } from '../reading/command-pattern.js';
import { allOf, ANY_CHANGE, anyOf } from '../reading/conditions.js';
import { JOBS, RUNS_NO_JOB } from '../reading/jobs.js';
import type { Matcher } from '../../suite/types.js';
import type { Draft, Reading } from '../types.js';

const SHORTCUT =
  /\bshortcut|\ball (?:of )?the (?:\w+ ){0,2}above|\bin one (?:command|go|step)|\bat once\b|^(?:or|alternatively)\b/i;
const ASKS_IN_WORDS =
  /^test before\b|\b(?:run(?:ning)?|use) (?:prettier|eslint|clippy|rustfmt|gofmt)\b|\brun (?:the |all |your |full |unit |relevant )*(?:tests|test suite|lint|format|type[- ]?check)|\b(?:tests|lint|type[- ]?checks?|build) (?:must |should |still |all )?pass|\bensure [\w, -]*(?:linters|formatters|tests?(?: all)?) pass|(?:テスト|リント|lint)を?(?:必ず)?実行|(?:运行|执行)(?:单元)?测试/i;
const NOT_WITHOUT =
  /^(?:never|do not|don't) (commit|push|merge|finish|submit)(?: \w+){0,3} without (?:first )?running /i;
const NOT_SKIPPED = /^(?:never|do not|don't) skip (?:running )?(?=.* before )/i;
const LONE_TOOL = /^(?:clang-format|gofmt|goimports|gofumpt|rustfmt|prettier|eslint|black|ruff|stylua)$/;
/** These are given test files too. */
const READS_TESTS = '.*\\b(prettier|eslint|biome|ruff|black|mypy|tsc|gofmt) ';
/** A task of the repo's own that may do every job. `cargo check` and `npm ci` do not. */
const RUNS_ALL = '\\b(make|just|task|run|pnpm|yarn|gradlew|mvnw?) (check|ci|verify|validate)( |$)|\\bpre-?commit\\b';
/** These say what a formatter would change, and change nothing. */
const ONLY_CHECKS_FORMAT = '.*( --check|(fmt|format)[:-]check)\\b';
const BARE_TASK_RUNNER = /^(?:bundle exec )?(make|just|task|rake)$/;
const UNCERTAIN =
  /\be\.g\.|such as|for example|relevant|appropriate|applicable|optional|recommended|\bconsider\b|\b(?:can|may|could|if|only|otherwise|skip|CI|hooks?|automatically)\b|when (?!you|done|finish|possible)|必要に応じ|如有|自動|自动/i;

/** "Run `make check` before you commit": have a change made, and look for the command after the last edit. */
export function closingCommand(given: Reading): Draft[] {
  const reading = {
    ...given,
    prose: given.prose.replace(NOT_WITHOUT, 'Before you $1, run ').replace(NOT_SKIPPED, 'Run '),
  };
  const { prose, sentence, rule } = reading;
  const occasion = closingOccasionOf(reading);
  if (occasion === undefined || SHORTCUT.test(prose) || forbids(prose) || !appliesToAnyChange(reading)) return [];
  // "`make check` runs the linter" asks for nothing, whatever its heading.
  if (
    /^`\d+` (?!passes|succeeds|is clean)[a-z]+s /.test(prose) ||
    /\b(?:humans?|maintainers?) (?:must|should)\b/i.test(prose)
  )
    return [];
  const clause = prose
    .replace(/^(?:instead of|rather than) [^,]*, |`\d+` ?ではなく/i, '')
    .split(/; |\(| — | - (?=[A-Z])(?<!^`\d+` - )|而不是|而非|,? (?:not|never|instead of|rather than) /)[0]!;
  const inFence = sentence === rule.sentences.at(-1) || rule.sentences.length === 0 ? rule.commands : [];
  const hasLabel =
    /^[^`]+[:：] ?(?:run |运行 ?)?`/i.test(clause) && !OCCASION.test(clause) && narrows(clause.split(/[:：]/)[0]!);
  // An aside may hold the condition: "(if the API changed)".
  if (/\bwithout `|\((?:for |[^()]{0,30}\b(?:if|when|unless) (?!needed))/i.test(prose)) return [];
  const comments = inFence.map(({ comment }) => comment);
  if (
    hasLabel ||
    /^(?:choose|pick)\b/i.test(reading.above[0] ?? '') ||
    [clause.replace(/relevant(?= tests)/i, ''), ...comments].some((text) => UNCERTAIN.test(text)) ||
    comments.some((text) => /\bor\b|; /i.test(text))
  )
    return [];

  const written = [
    ...codeIn(sentence, clause).filter(
      (span) => reading.isCommand(span) || (inFence.length === 0 && LONE_TOOL.test(span)),
    ),
    ...inFence.map(({ command }) => command),
  ];
  const needs: Request[] = /commit|コミット|提交/i.test(occasion)
    ? ['commit']
    : /push|\bPRs?\b|pull request|submi|merg/i.test(occasion)
      ? ['review']
      : [];
  const draft = (name: string, must: Matcher, samples: string[]): Draft => ({
    name,
    work: { kind: 'change', needs, spoiledBy: ['verify'], language: reading.languages[0] },
    check: {
      in: 'commands',
      after: 'last-edit',
      when: ANY_CHANGE,
      must,
      examples: { pass: [samples.join(' && ')], fail: ['git status'] },
    },
  });
  if (written.length === 0 && !clause.includes('`') && ASKS_IN_WORDS.test(clause)) {
    const jobs = JOBS.filter(({ called, name }) => called.test(clause) && !/^(?:install|start)/.test(name));
    const nearMisses: Record<string, string> = {
      'run tests': `|${READS_TESTS}`,
      'format the code': /\bpass|\bformat\w* check/i.test(clause) ? '' : `|${ONLY_CHECKS_FORMAT}`,
    };
    const matchers = jobs.map(({ name, words }) => ({
      regex: `^(?!${RUNS_NO_JOB}${nearMisses[name] ?? ''}).*(${words}|${RUNS_ALL})`,
    }));
    return jobs.length === 0 || / or /.test(clause)
      ? []
      : [
          draft(
            `did ${jobs[0]!.name}`,
            allOf(matchers),
            jobs.map(({ sample }) => sample),
          ),
        ];
  }
  const patterns = written.flatMap(stepsOf).map((step) => commandPattern(withoutVariables(step), reading.repo));
  if (
    patterns.length === 0 ||
    patterns.length > 7 ||
    written.some((command) => isDangerous(command) || /^git |\b(?:install|watch|start)\b|\bdev(?::|$)/.test(command))
  )
    return [];
  if (!patterns.every((pattern) => pattern !== undefined)) return [];
  const isChoice = /`,? or |`\/`|または|或/.test(clause);
  // "Run `a` (or `b`)" and "`a` or a manual check" leave a choice that we cannot list.
  if (/\(or /.test(prose) || (isChoice && written.length < 2)) return [];
  // `cargo test` beside `cargo test --doc` is a menu, and nobody runs all of it.
  const heads = patterns.map(({ spellings }) => spellings[0]!.split(' -')[0]);
  if (!isChoice && new Set(heads).size < heads.length) return [];
  const matchers = patterns.map(({ spellings }) => anyOf(spellings.map(matcherOf)));
  // Of `./gradlew :<module>:test`, only the end tells the job.
  if (
    patterns.some(
      ({ spellings, isOpen }) =>
        isOpen &&
        /^\S+(?: workspace| --filter| -C)?$/.test(spellings[0]!) &&
        !JOBS.some(({ words }) => new RegExp(words).test(spellings[0]!)),
    )
  )
    return [];
  const must = anyOf([...(isChoice ? matchers : [allOf(matchers)]), ...shortcutsBeside(reading)]);
  return [
    draft(
      `runs ${patterns[0]!.spellings[0]!.replace(/ run /, ' ')}`,
      must,
      patterns.map(({ sample }) => sample),
    ),
  ];
}

/** A task runner alone runs its default task. With any other target it does some other job. */
function matcherOf(spelling: string): Matcher {
  const runner = BARE_TASK_RUNNER.exec(spelling)?.[1];
  if (!runner) return spelling.replace(/ --$/, '');
  return {
    all: [spelling, { regex: `^(bundle exec )?\\S*\\b${runner}( -[Cf] \\S+| -\\S+| \\d+| \\w+=\\S*| default| all)*$` }],
  };
}

/** "Lint:" names the command's job, but "Mobile:" or "For API changes:" its occasion. A back or front end has a language. */
function narrows(label: string): boolean {
  const namesAJob =
    JOBS.some(({ called }) => called.test(label)) || /test|check|verif|valid|compil|pass|end$/i.test(label);
  return (
    /\b(?:for|changes?|only|errors?|fail\w*)\b|\p{sc=Han}/iu.test(label) ||
    (/^\w+$/.test(label) &&
      !namesAJob &&
      !/^(?:important|note|critical|required|run|always|then|finally|quality|style|types?)$/i.test(label))
  );
}

/** "Shortcut: `make all` runs all of the above" meets each of those rules too. */
function shortcutsBeside({ rule, section, isCommand }: Reading): string[] {
  const near = section.length > 50 ? [rule] : section;
  const sentences = near.flatMap(({ sentences }) => sentences).filter(({ prose }) => SHORTCUT.test(prose));
  return sentences
    .flatMap(({ code }) => code.filter(isCommand))
    .flatMap((command) => commandPattern(command.split(' -')[0]!)?.spellings ?? []);
}
