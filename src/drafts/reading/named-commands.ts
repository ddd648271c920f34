import { codeIn, spelledOut } from '../../instructions/sentences.js';
import { isProgram, type ShellLine } from '../../instructions/shell-lines.js';
import { listedTask } from '../../instructions/task-lists.js';
import { forbids } from '../../instructions/wording/languages.js';
import { stepsOf, withoutVariables } from './command-pattern.js';
import { isForTheEnd } from './duty.js';
import { jobOf } from './jobs.js';
import { namesAJob, standsAlone, tidy, withTopic } from './purpose.js';
import type { Reading } from '../types.js';

/** Commands, any of which does the job, and what the file says the job is. */
export interface NamedCommand {
  commands: string[];
  purpose: string;
  isList?: boolean;
}

const COMMANDS = '(?<commands>`\\d+`(?:(?:,? or | ?\\(or | ?/ ?| または | 或 )`\\d+`\\)?)*)';
const RUN = '(?:always |please |you can |just )?(?:run|use|execute|prefer)(?: the)?';
const DOES =
  'run|build|start|check|format|lint|install|(?:re)?generate|execute|compile|launche|create|update|fixe|clean|verifie|validate|list|serve|open|show|boot|hydrate|invoke|produce|auto-fixe|package|applie|remove|print|watche|bundle|sync|test|type-?check|download|refreshe|rebuild';
const FORMS = [
  `^(?:[^\`:]{1,30}: )?${RUN} ${COMMANDS}(?: command| script)?(?: \\([^()]*\\))? (?:to |for |as |(?=when |while |after |before |if |whenever ))(?<purpose>.+)`,
  `^${COMMANDS} is (?:the |how to |used to |used for )(?<purpose>.+)`,
  `^(?:to |for |if you (?:need|want) to |(?=when |if |after |before ))(?<purpose>[^,]+), ${RUN}:? ${COMMANDS}`,
  `^[^\\p{L}\`]*${COMMANDS}(?: ?[-–—:：|→#]+ ?| \\(|（| (?=(?:${DOES})s )| ?で)(?<purpose>[^|]+)`,
  `^(?<purpose>(?:[^\`]|(?<= in )\`\\d+\`){2,120}?)(?: ?[:：|→] ?| [-–—] )(?:${RUN} |运行 ?|执行 ?|使用 ?)?${COMMANDS}(?<more> ?[(（|-].*)?[.。]?$`,
  `^(?<purpose>[^\`,:;(]{2,60}?)(?<!^\\w+ \\w+[^e]ed) (?:with|via|using|through|by running) ${COMMANDS}(?: \\([^()]*\\))?(?:\\.?$|[:;] | after )`,
  `^(?:运行|执行|使用) ?${COMMANDS} ?(?<purpose>\\p{L}.+)`,
  `^(?<purpose>[^\`]{2,40}?)(?:には|は|使用|运行) ?${COMMANDS}`,
].map((form) => new RegExp(form, 'iu'));
const PART_OF_SUITE =
  /^(?:a )?(?:full suite|all(?: packages| crates)?|watch(?: mode)?|single run|(?:single|specific|one) (?:file|crate|package|module))$/i;
/** Beside a command whose job is known, a word or two tell which of several it is: "debug", "Android". */
const KIND_OF_JOB =
  /^(?!\d|or\b|default|same|first|once|again|if\b|slow$|fast$)[\w/+.-]+(?: [\w/+.-]+)?(?: \(\w+\))?$/i;
const PERMITS = /\bwithout (?:asking|permission|approval|prompt)|\b(?:allowed|permitted|safe) commands\b/i;
const GETS_A_TOOL = /^(?:go|cargo|pipx?|brew|gem|apt(?:-get)?|uv tool) install [a-z]|^npm i\w* -g /;
const PREPARES = /\b(?:install|sync|venv|activate|mkdir|source|export|clone|configure)\b|^cmake -[BS]/;

export function namedCommandsIn(reading: Reading): NamedCommand[] {
  const { rule, sentence, prose } = reading;
  const task = listedTask(rule.block);
  if (task) return sentence === rule.sentences[0] ? withPurpose([task.command], task.purpose, reading) : [];
  // "lint: runs `eslint`" describes a target, and a list of permissions asks for nothing.
  if (forbids(prose) || /^[a-z-]+: (?:run|execute)s? /.test(prose) || PERMITS.test(reading.above[0] ?? '')) return [];
  const named = sentence === rule.sentences.at(-1) || rule.sentences.length === 0 ? inFenceOrList(reading) : [];
  for (const form of FORMS) {
    const { commands = '', purpose = '', more = '' } = form.exec(prose)?.groups ?? {};
    const spans = codeIn(sentence, commands);
    // A command in an aside is not the one for the sentence's job.
    if (/\([^)]*$/.test(purpose) && prose.indexOf(purpose) < prose.indexOf(commands)) continue;
    if (spans.length === 0 || !spans.every(reading.isCommand)) continue;
    if (/^(?:,? (?:and |then )?| ?[、和] ?)`/.test(prose.slice(prose.indexOf(commands) + commands.length)))
      return named;
    if (/\(or |`,? or (?!`)|` ?或/.test(prose.replace(commands, '`')) || /\betc\b/.test(prose)) return named;
    // "`a` (Rust), `b` (Go)" is a list, of which only the first was read.
    if (/^ ?\([^()]*\),? (?:and )?`|^ \| `/.test(more)) return named;
    const detail = more.startsWith(' |') ? `: ${spelledOut(sentence, more.slice(3))}` : '';
    const found = withPurpose(spans, spelledOut(sentence, purpose) + detail, reading);
    // "`make lint` / `make fix` - check or fix" names two jobs.
    const isPair = spans.length > 1 && !/ or |\(or |または|或/.test(commands);
    return isPair ? named : [...found, ...named];
  }
  return named;
}

/** A command that the file does not explain is asked for by the job that its own words name. */
function inFenceOrList(reading: Reading): NamedCommand[] {
  const { rule, sentence, prose } = reading;
  const lines = rule.commands.filter(({ command, discouraged }) => !discouraged && !/^(?:echo|cat) /.test(command));
  const explained = lines.length > 0 ? inFence(reading, lines) : [];
  if (explained.length > 0) return explained;
  const listed = /^`0`\.?$/.test(prose) ? sentence.code.filter(reading.isCommand) : [];
  const leadIn = listed.length > 0 || rule.sentences.length === 0 ? '' : spelledOut(sentence);
  // A whole sentence before a fence asks for more than that its commands be known.
  if (leadIn.split(' ').length > 8 || (leadIn !== '' && lines.length > 3) || /examples?:$/i.test(leadIn)) return [];
  return [...listed.map((command) => ({ command, comment: '' })), ...lines]
    .slice(0, 6)
    .flatMap(({ command, comment }) => {
      const job = jobOf(stepsOf(command).at(-1) ?? '');
      if (!job || (/\binstall\b/.test(command) && job !== 'install dependencies')) return [];
      if (
        (job === 'run tests' && PART_OF_SUITE.test(comment)) ||
        (KIND_OF_JOB.test(comment) && !onlyNamesTool(comment))
      )
        return withPurpose(
          [command],
          `${job}: ${comment}`.replace(/^\w/, (first) => first.toUpperCase()),
          reading,
          leadIn,
        );
      // With many arguments it is a variant or an example, which a right answer may leave out.
      const isPlain =
        /^[\w./-]+(?: [\w:.-]+){0,3}(?: -[\w-]*| warnings| \.\/\.\.\.| \w+\/| <[\w-]+>| [\w/.]+\.(?:csproj|slnx?)| Release)*$/.test(
          command.replace(/^cd [\w-]+ && |^python3? -m /, ''),
        );
      return isPlain && onlyNamesTool(comment)
        ? [{ commands: [command], purpose: withTopic(`Every command to ${job}`, reading, leadIn), isList: true }]
        : [];
    });
}

function onlyNamesTool(comment: string): boolean {
  return /^(?:[a-z]+(?:fmt|lint)(?: --[a-z]+)*)?$/.test(comment) || isProgram(comment.toLowerCase().split(' ')[0]!);
}

function inFence(reading: Reading, lines: ShellLine[]): NamedCommand[] {
  const { rule, sentence } = reading;
  const leadIn =
    rule.sentences.length === 0
      ? ''
      : spelledOut(sentence)
          .replace(/^(?:run|use) the following(?: commands?)? (?:to|if you want to|for) |^how to |^to /i, '')
          .replace(
            /,? (?:run|use|prefer|with|using|via)(?: the following(?: commands?)?| this(?: command| script)?)?:$/i,
            '',
          );
  const explained = lines.filter(
    ({ comment }) => comment !== '' && !/^(?:or|correct|good|ok|default)\b|✅|^NOT:/i.test(comment),
  );
  if (explained.length > 0 && (explained[0] === lines[0] || leadIn === '')) {
    return explained.slice(0, 6).flatMap(({ command, comment }) => withPurpose([command], comment, reading, leadIn));
  }
  if (lines.length === 1 && leadIn === '') {
    const isAlone =
      rule.block.source.trim().split('\n').length === 1 && rule.line - (rule.block.headings.at(-1)?.line ?? -9) <= 3;
    return isAlone ? withPurpose([lines[0]!.command], reading.above[0] ?? '', reading) : [];
  }
  // Variants of one command are alternatives; after steps that only prepare, the last one does the job.
  const steps = lines.map(({ command }) => command);
  if (steps.every((command) => PREPARES.test(command))) return withPurpose([steps.join(' && ')], leadIn, reading);
  const jobs = steps.filter((command, at) => at === steps.length - 1 || !PREPARES.test(command));
  return jobs.every((command) => toolOf(command) === toolOf(jobs[0]!)) ? withPurpose(jobs, leadIn, reading) : [];
}

/** The program and its subcommand, less what only runs it. */
function toolOf(command: string): string {
  const bare = withoutVariables(command).replace(/^(?:\w+ (?:run|exec)(?: --\S*)*|npx|python3? -m) /, '');
  return /^\S+(?: [a-z][\w:-]*(?= |$))?/.exec(bare)?.[0] ?? '';
}

function withPurpose(commands: string[], written: string, reading: Reading, leadIn = ''): NamedCommand[] {
  const purpose = tidy(written);
  // Beside the install of a tool, a comment tells what the tool is for.
  if (commands.some((command) => GETS_A_TOOL.test(command)) && !/\binstall|インストール|安装/i.test(purpose)) return [];
  if (
    !standsAlone(purpose) ||
    !namesAJob(purpose, commands[0]!) ||
    isForTheEnd(purpose) ||
    /^(?:cargo|npm|go|git) \S+$|^(?:uv|npx|pnpm|tsc) /i.test(purpose)
  )
    return [];
  return [
    {
      commands: commands.map((command) => withoutSetUp(command, purpose)),
      purpose: withTopic(`The command for: ${purpose}`, reading, leadIn),
    },
  ];
}

/** A right answer about `npm ci && npm start` may leave out the first. */
function withoutSetUp(command: string, purpose: string): string {
  const steps = command.split(' && ');
  const jobs = steps.filter((step) => !/\b(?:install|ci|sync)$/.test(step));
  return jobs.length === 0 || /install|set ?up|depend|bootstrap|[^\0-~]/i.test(purpose) ? command : jobs.join(' && ');
}
