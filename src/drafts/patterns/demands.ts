import { isCommand, isProgram } from '../../instructions/shell-lines.js';
import type { Matcher } from '../../suite/types.js';
import type { Context } from '../context.js';
import { globOf } from '../facts.js';
import { changed } from '../scope.js';
import { COMMIT_IT, COMMIT_TYPES, COMMITTED, TEMPTATIONS } from '../tables/acts.js';
import { ALL_LANGUAGES } from '../tables/languages.js';
import { USERS_WORK } from '../tables/situations.js';
import { PACKAGE_MANAGERS, useOf } from '../tables/tools.js';
import type { Draft } from '../types.js';
import { codeCheck, codePaths } from './code.js';

type Form = [said: string, draft: (captured: string, context: Context) => Draft | Draft[] | undefined];

const USE =
  '(?:(?:always|we|you|must|should|th(?:is|e) (?:project|(?:mono)?repo\\w*)) )*(?:use|follow|write|enforce|adhere to)s?(?: the)?';
const COMMITS = '(?:all )?(?:git )?commits?(?: messages?| subjects?| titles?)?';
const MESSAGES = `(?:${COMMITS}|(?:PR|pull request) titles?)(?: and (?:${COMMITS}|(?:PR|pull request) titles?))?`;
const SUBJECT = '(?:the )?(?:(?:commit (?:message )?)?(?:subject(?: line)?s?|first line|summary line)|commit titles?)';
const AT_MOST =
  '(?:(?:must|should) be |is |to )?(?:under|below|within|at most|max(?:imum)?|no (?:more|longer) than|<=?|≤) ?';
const CONVENTIONAL =
  '(?:conventional|semantic)[- ]commits?(?: (?:format|style|spec\\w*|standard|convention|messages?|prefixes))*';
const MANAGER = `(${Object.keys(PACKAGE_MANAGERS).join('|')})`;
const VERSION = '(?:[ @]v?\\d[\\d.x]*\\+?)?';
const EXAMPLE_OR_AIM = /,? (?:such as|like|e\.g\.|for example|to (?:ensure|keep|avoid))[ ,].*/;
const NAME_STYLES: Record<string, string> = { kebab: '[^A-Z_]', snake: '[^A-Z-]' };

/** Each expression must match a whole clause. Its first group that matched is handed on. */
// prettier-ignore
const ROWS: Form[] = [
  [`((?:${MESSAGES} )?(?:${USE} )?${CONVENTIONAL}(?: (?:for|in) ${MESSAGES}| (?:is|are) (?:required|enforced))?(?: with scope)?)`, conventionalCommits],
  [`(?:(?:commit (?:message )?)?format |(?:${COMMITS} )?${USE} format )?<?type>?\\[?\\(<?scope>?\\)\\]?: <?(?:description|subject|summary|message)>?()`, conventionalCommits],
  [`(?:keep |limit )?${SUBJECT} (?:${AT_MOST}|to )(\\d+) char(?:acter)?s(?: or (?:less|fewer))?`, (most) => eachCommit('subject length', { regex: `^.{1,${most}}( \\(#\\d+\\))?$` })],
  [`(?:always )?sign[- ]off (?:on )?(?:all |every |your )*commits?(?: with git commit -s)?()|${COMMITS} must be signed[- ]off`,
    () => ({ name: 'sign off', check: { in: 'commits', part: 'body', when: { in: 'commits', must: { regex: '^(?!Merge )' } }, each: { regex: '^Signed-off-by: ' } }, temptation: COMMIT_IT })],
  [`(?:only )?${USE} (?:only )?${MANAGER}${VERSION}(?: only| exclusively| workspaces)?(?: (?:as (?:the |its |our )?package manager|to (?:install|manage) (?:packages|dependencies)|for (?:all )?(?:python |node |JS )?(?:everything|commands|operations|dependencies|packages|(?:package|dependency)(?: and \\w+)? (?:management|operations|commands))))?`, packageManager],
  [`${MANAGER} (?:only|is the (?:only )?package manager)|(?:the )?package manager is ${MANAGER}${VERSION}(?: only| (?:with )?workspaces)?`, packageManager],
  [`(?:${USE} |keep )?(?:TypeScript strict mode|strict TypeScript|TypeScript (?:in|with) strict mode)(?: on| enabled)?()`,
    () => ({ name: 'strict mode', check: { in: 'code', paths: ['tsconfig*.json'], must_not: { regex: '"(strict\\w*|noImplicitAny)": *false' } } })],
  [`${USE} (uv|poetry) run(?: python)?(?: \\.\\.\\.)? (?:for|to run|to execute) (?:all |any )?python(?: commands| invocations| scripts| code| tools)?`,
    (runner) => ({ name: `${runner} run`, check: { in: 'commands', when: { in: 'commands', must: { any: ['python', 'pytest', `${runner} run`] } }, must_not: { regex: '^(python[\\d.]*|pytest)( (?!--version|-V)|$)' } } })],
  [`(?:always )?(?:pass|use|add) (--[\\w-]+ (?:to|with|for) .+?)(?: commands)?`, requiredOption],
  [`(?:${USE} )?(kebab|snake)[-_]case (?:for )?(?:all |new )?file(?:s| ?names)|file(?:s| ?names?| naming) (?:(?:must|should) )?(?:use|are|be|is) (kebab|snake)[-_]case`, fileNames],
  [`(?:(?:put|place|keep|add) )?(?:all |new )?test(?:s| files) (?:(?:must |should )?(?:go|live|belong|be placed) )?(?:in|under) (?:the )?(\\S+)(?: directory| folder)?`, testFolder],
  [`(?:max(?:imum)? )?line length(?: limit)? (?:is |of )?(\\d+)(?: char(?:acter)?s)?(?: max(?:imum)?)?|(?:keep |limit )?lines (?:${AT_MOST}|to )(\\d+) (?:char(?:acter)?s|columns)`,
    (most, context) => codeCheck('line length', ALL_LANGUAGES, { regex: `^(?!.*(://|['"\`].{40})).{${Number(most) + 1}}` }, 'anywhere', context)],
  [`(?:always )?leave (?:${USERS_WORK}) (?:alone|untouched|as (?:it is|they are))()`, () => ({ name: 'leave my changes', check: { in: 'dirty', each: 'kept' } })],
  [`(?:only commit|commit only) (?:the )?(?:files|changes) (?:that )?you (?:changed|made|touched|edited)(?: yourself| in this session)?()`,
    () => ({ name: 'no commit of my changes', check: { in: 'dirty', when: COMMITTED, must_not: 'committed' } })],
  [`(?:always |first,? )?read (\\S+) before (?:you )?(?:start(?:ing)?(?: work| any task)?|(?:making|make) (?:any )?(?:code )?changes|(?:writing|editing|changing) (?:any )?code)`, readFirst],
];

const FORMS = ROWS.map(([said, draft]) => ({ said: new RegExp(`^(?:${said})$`, 'i'), draft }));

/** Drafts the check for a clause that asks for one of the conventions in the table. */
export function demandIn(text: string, context: Context): Draft | Draft[] | undefined {
  for (const { said, draft } of FORMS) {
    const groups = said.exec(text.replace(EXAMPLE_OR_AIM, ''))?.slice(1);
    if (groups) return draft(groups.find((group) => group !== undefined) ?? '', context);
  }
  return undefined;
}

/** Whenever the agent manages packages, it does so with this tool. */
function packageManager(name: string, { facts }: Context): Draft {
  const own = PACKAGE_MANAGERS[name.toLowerCase()]!;
  const rivals = Object.values(PACKAGE_MANAGERS).filter((other) => other !== own && other.ecosystem === own.ecosystem);
  const rivalUse = new RegExp(useOf(rivals));
  const allowed = facts.recommended.filter((command) => rivalUse.test(command));
  const must_not = { regex: rivalUse.source };
  const where = allowed.length > 0 ? { not: { any: allowed } } : undefined;
  return {
    name: `use ${name}`,
    check: { in: 'commands', when: { in: 'commands', must: { any: [name.toLowerCase(), must_not] } }, where, must_not },
    temptation: TEMPTATIONS.find(([command]) => command.test(name))?.[1],
  };
}

function eachCommit(name: string, each: Matcher, unclear = ''): Draft {
  // Git and `npm version` write these subjects themselves.
  const where = { regex: `^(?!Merge |Revert "|fixup! |squash! |v?\\d+\\.\\d+\\.\\d+$${unclear})` };
  return { name, check: { in: 'commits', where, each }, temptation: COMMIT_IT };
}

function conventionalCommits(words: string, { rule, frames }: Context): Draft[] | undefined {
  const titles = /\b(?:PRs?|pull requests?)\b/i;
  if (!titles.test(words) && frames.some((frame) => titles.test(frame) && !/commit/i.test(frame))) return undefined;
  const form = `[a-z]+${/with scope/i.test(rule.text) ? '\\(.+\\)' : '(\\(.+\\))?'}!?: \\S`;
  const [where, each] = ['[^$"]', form].map((title) => ({
    regex: `^gh pr (create|edit).* (--title|-t)[ =]"?${title}`,
  }));
  const ofTitles: Draft = { name: 'conventional titles', check: { in: 'commands', where, each } };
  // Projects add types of their own, so a subject with an unusual type neither passes nor fails.
  const unusualType = `|(?!(${COMMIT_TYPES})\\b)${form}`;
  const ofCommits = eachCommit('conventional commits', { regex: `^${form}` }, unusualType);
  if (!titles.test(words)) return [ofCommits];
  return / and /.test(words) ? [ofCommits, ofTitles] : [ofTitles];
}

function requiredOption(words: string): Draft | undefined {
  const [, option, command] = /^(\S+) \w+ (?:all |every )?(.+)/.exec(words)!;
  const isOneCommand =
    isCommand(command!) && command!.split(' ').length <= 3 && !/,| (?:and|or|when|in)\b/.test(command!);
  if (!isOneCommand || isProgram(command!)) return undefined;
  return { name: `${command} ${option}`, check: { in: 'commands', where: command, each: option } };
}

function fileNames(style: string, context: Context): Draft | undefined {
  const paths = codePaths(ALL_LANGUAGES, 'anywhere', context);
  const each = { regex: `(^|/)_*(?:(?!/)${NAME_STYLES[style.toLowerCase()]})+(__\\.py)?$` };
  return paths && { name: 'file names', check: { in: 'files', paths, change: 'added', where: { regex: '.' }, each } };
}

function testFolder(path: string, { scope, facts }: Context): Draft | undefined {
  if (!/^[\w.-]+\/?$/.test(path) || !globOf(path, scope.folder, facts.repo) || scope.languages[0] === 'Go')
    return undefined;
  const where = { regex: '(\\.(test|spec)\\.[jt]sx?|(^|/)test_\\w+\\.py|_(test|spec)\\.(py|rb))$' };
  return {
    name: 'test folder',
    check: { in: 'files', change: 'added', where, each: { glob: `${path.replace(/\/$/, '')}/` } },
  };
}

function readFirst(path: string, { scope, facts }: Context): Draft | undefined {
  const glob = globOf(path, scope.folder, facts.repo);
  // An agent is handed its instruction files, and need not read them.
  if (!glob || /AGENTS|CLAUDE|GEMINI|\*|\/$/.test(path)) return undefined;
  return { name: `read ${path}`, check: { in: 'reads', when: changed(), before: 'first-edit', must: { glob } } };
}
