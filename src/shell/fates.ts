import { stripVTControlCharacters } from 'node:util';
import { escapeRegExp } from '../text/escape.js';
import type { ShellCommand } from './command.js';
import { innermostOf, purposeOf } from './files.js';
import { type Fate, fatesIn } from './flow.js';
import { hasOption } from './invocation.js';
import type { ShellScript } from './parse.js';
import { NAMED_FAILURE, SUMMARIES, TASK_FAILED } from './tool-summaries.js';

export interface LineResult {
  exit?: number;
  /** This is the end of the output. It starts with "…" if the beginning was cut off. */
  output?: string;
  /** The line had not ended when it was last seen. */
  isUnfinished?: boolean;
}

/** `timeout` and shells exit with these statuses after a signal. */
const KILLED = [124, 130, 137, 143];
const WAITS = /^(sleep|wait)$/;

/**
 * Works out whether each command of a line ran, and whether it succeeded, as far as the line's exit status and output
 * tell.
 */
export function fatesOf({ commands, flow }: ShellScript, result: LineResult): Map<ShellCommand, Fate> {
  const output = result.output === undefined ? undefined : stripVTControlCharacters(result.output).replace(/\r/g, '');
  const ok = result.exit === undefined ? undefined : result.exit === 0;
  const mayBeCut = result.isUnfinished === true || KILLED.includes(result.exit ?? 0);
  const fixed = new Map(commands.map((command) => [command, fixedFate(command)]));
  const seen = new Map(
    commands.map((command) => [command, { ...fixed.get(command), ...shownFate(command, commands, output) }]),
  );
  const likely = new Map(
    commands.map((command) => [
      command,
      { ...(mayBeCut && WAITS.test(command.words[0]!) ? {} : likelyFate(command, output)), ...seen.get(command) },
    ]),
  );
  // Where an assumption contradicts the exit status, the assumption was wrong.
  const solve = (known: Map<ShellCommand, Fate>): ReturnType<typeof fatesIn> => fatesIn(flow, { ok, mayBeCut, known });
  const fates = solve(likely) ?? solve(seen) ?? solve(fixed) ?? new Map<ShellCommand, Fate>();

  for (const [at, command] of commands.entries()) {
    const fate = { ...fates.get(command) };
    if (command.startsWith && !fate.ran)
      Object.assign(fate, { ran: fates.get(command.startsWith)?.ran, ok: undefined });
    if (command.repeats) Object.assign(fate, { ran: fate.ran || undefined, ok: undefined });
    else if (fate.ran && output !== undefined && !command.isBackground)
      fate.ok ??= echoedStatus(at, commands, output) ?? silentSuccess(command, output, result);
    fates.set(command, fate);
  }
  return fates;
}

function fixedFate({ words: [name] }: ShellCommand): Fate {
  return name === 'false' ? { ok: false } : name === 'true' || name === ':' ? { ok: true } : {};
}

/** A command such as `cd` or `cat` has succeeded unless the output blames it. */
function likelyFate(command: ShellCommand, output: string | undefined): Fate {
  const invocation = innermostOf(command.words);
  const { name, program } = invocation;
  const isBlamed = new RegExp(name === 'git' ? '^(fatal|error):' : `(^|[: ])${escapeRegExp(name)}:`, 'm').test(
    output ?? '',
  );
  const isHeard =
    output !== undefined && !output.startsWith('…') && !command.redirects.some(({ takesErrors }) => takesErrors);
  const isQuietTest = hasOption(invocation, '--quiet -q --exit-code --check --verify --get');
  const succeeds =
    program?.fails === 'never' ||
    (program?.fails === 'loudly' && (command.pipedFrom ?? command.input ?? isHeard) && !isQuietTest);
  return succeeds && !isBlamed ? { ok: true } : {};
}

function shownFate(command: ShellCommand, commands: ShellCommand[], output: string | undefined): Fate {
  if (output === undefined || command.isCaptured || command.repeats) return {};
  const { name, program, operands, options } = innermostOf(command.words);
  const isAlone = (isLike: (other: ShellCommand) => boolean): boolean => commands.filter(isLike).length === 1;
  if (
    name === 'echo' &&
    !command.filteredBy &&
    !command.isBackground &&
    command.redirects.length === 0 &&
    options.length === 0
  ) {
    const text = operands
      .map((operand) => operand.text)
      .join(' ')
      .trim();
    if (!/\w/.test(text) || /[$`\\*~\n]/.test(text) || !isAlone(({ words }) => words.join(' ').includes(text)))
      return {};
    if (output.split('\n').some((line) => line.trim() === text)) return { ran: true };
    return output.startsWith('…') || output.includes(text) || /truncated|omitted/i.test(output) ? {} : { ran: false };
  }
  if (
    program?.success?.test(output) &&
    isAlone(({ words }) => innermostOf(words).program?.success === program.success)
  ) {
    return { ran: true, ok: true };
  }
  return summarisedFate(command, commands, output);
}

/** Reads the verdict of a test runner or a linter, where the line has no other command that could have printed it. */
function summarisedFate(command: ShellCommand, commands: ShellCommand[], output: string): Fate {
  const purpose = purposeOf(command);
  if (!purpose) return {};
  const failedScripts = [...output.matchAll(NAMED_FAILURE)].map(([, script]) => script);
  const task = innermostOf(command.words).operands[0]?.text;
  if (failedScripts.includes(task) && commands.filter(({ words }) => words.includes(task!)).length === 1)
    return { ran: true, ok: false };
  const rivals = commands.filter((other) => other !== command && !isFilterOrQuiet(other, command));
  if (rivals.some((other) => (purposeOf(other) ?? purpose) === purpose)) return {};
  const { passed, failed } = SUMMARIES[purpose];
  const isRivalsFailure =
    failedScripts.length > 0 && failedScripts.every((script) => rivals.some(({ words }) => words.includes(script!)));
  const taskFailed = !isRivalsFailure && output.search(TASK_FAILED) !== -1;
  if (output.search(failed) !== -1 || (taskFailed && rivals.length === 0)) return { ran: true, ok: false };
  if (output.search(passed) === -1) return {};
  // A task may run several tools, of which a later one fails.
  return taskFailed || !showsItsEnd(command, output) ? { ran: true } : { ran: true, ok: true };
}

/** A command that reads files could print an old log, unless it reads the file that was just written. */
function isFilterOrQuiet(other: ShellCommand, { redirects }: ShellCommand): boolean {
  const { program, words } = innermostOf(other.words);
  if (other.pipedFrom) return true;
  if (program?.reads && !words[0]!.match(/^(source|\.)$/))
    return redirects.some(({ target }) => words.includes(target));
  return program?.effect === 'none' || program?.effect === 'edit' || program?.effect === 'checkout';
}

/** Tells whether the rest of a command's pipeline lets the last lines of its output through, including failures. */
function showsItsEnd(command: ShellCommand, output: string): boolean {
  for (let stage = command.filteredBy; stage; stage = stage.filteredBy) {
    const { name, words } = innermostOf(stage.words);
    const limit = Number(/\d+/.exec(words.slice(1).join(' '))?.[0] ?? 10);
    if (name === 'head' && (output.startsWith('…') || output.trimEnd().split('\n').length >= limit)) return false;
    if (/grep|^rg$/.test(name) && !/fail|error|Tests|-v\b/i.test(words.join(' '))) return false;
  }
  return true;
}

/** A compiler or a linter that prints nothing at all has found nothing. */
function silentSuccess(command: ShellCommand, output: string, { exit }: LineResult): true | undefined {
  const printed = output.replace(/^\((Bash completed with no output|no output|empty)\)$|^[$>] .*$/gm, '').trim();
  const isUnfiltered = /^(head|tail|cat)$/.test(command.pipedInto?.words[0] ?? '') && !command.pipedInto?.filteredBy;
  return (
    (purposeOf(command) === 'check' &&
      exit === 0 &&
      printed === '' &&
      isUnfiltered &&
      command.redirects.length === 0) ||
    undefined
  );
}

/** Reads the status from an `echo "exit: $?"` that follows the command, or from its `${PIPESTATUS[0]}`. */
function echoedStatus(at: number, commands: ShellCommand[], output: string): boolean | undefined {
  let last = commands[at]!;
  while (last.pipedInto) last = last.pipedInto;
  const [name, ...words] = commands[commands.indexOf(last, at) + 1]?.words ?? [];
  const variable = last === commands[at] ? '$?' : commands[at]!.pipedFrom ? undefined : '${PIPESTATUS[0]}';
  const parts = name === 'echo' && variable ? words.join(' ').split(variable) : [];
  if (parts.length !== 2) return undefined;
  const found = [...output.matchAll(new RegExp(`^${parts.map(escapeRegExp).join('(\\d+)')}$`, 'gm'))];
  return found.length === 1 ? found[0]![1] === '0' : undefined;
}
