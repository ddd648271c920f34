import { posix } from 'node:path';
import type { ShellCommand } from './command.js';
import {
  hasOption,
  INERT_OPTIONS,
  type Invocation,
  invocationOf,
  MAX_RUNNERS,
  type Operand,
  type Option,
} from './invocation.js';
import { parseShell } from './parse.js';
import { PROGRAMS } from './programs.js';
import { isAssignment, isOption } from './words.js';
import { scriptBeside, scriptInside } from './wrappers.js';

/** `maybe` means that the wanted command is there but may not run, as among an unknown program's arguments. */
export type Likeness = 'yes' | 'maybe' | 'no';

const MAX_ARGUMENTS = 20;

/** Tells whether a command that an agent ran is the one that a check names. */
export function likenessOf(wanted: ShellCommand, actual: ShellCommand | undefined): Likeness {
  if (!actual) return 'no';
  const isRedirected = wanted.redirects.every(({ operator, target }) =>
    actual.redirects.some((other) => other.operator === operator && isSamePath(target, other.target)),
  );
  // Each wrapper or prefix that the check names must be there, whatever else wraps the command.
  const wrappers = wrappersOf(actual);
  const isWrappedIn = (words: string[]): boolean =>
    wrappers.some((wrapper) => runs(wrapper, words, actual.folder) === 'yes');
  if (!isRedirected || !wrappersOf(wanted).every(isWrappedIn)) return 'no';
  const own = isWrappedIn(wanted.words) ? 'yes' : runs(actual.words, wanted.words, actual.folder);
  if (own === 'no') return mentions(scriptBeside(actual), wanted.words, actual.folder, 0) ? 'maybe' : 'no';
  if (!wanted.pipedInto) return own;
  const next = likenessOf(wanted.pipedInto, actual.pipedInto);
  return next === 'yes' ? own : next;
}

function wrappersOf({ wrapped, words }: ShellCommand): string[][] {
  return wrapped.map((layer, index) => layer.slice(0, -(wrapped[index + 1] ?? words).length));
}

/** Tells whether these words, or a command that they hand to a runner, are the wanted command. */
function runs(words: readonly string[], wantedWords: readonly string[], folder: string, depth = 0): Likeness {
  const actual = invocationOf(words);
  if (isAssignment(wantedWords[0]!)) return words[0] === wantedWords[0] ? 'yes' : 'no';
  if (
    isOption(wantedWords[0]!) ? hasAll(actual, wantedWords) : isSame(actual, invocationOf(wantedWords), folder, depth)
  )
    return 'yes';
  if (depth >= MAX_RUNNERS || isInert(actual)) return 'no';
  const inner = innerCommandsOf(actual, wantedWords).map((inner) => runs(inner, wantedWords, folder, depth + 1));
  if (inner.includes('yes')) return 'yes';
  if (inner.includes('maybe') || mentions(scriptInside(words, undefined), wantedWords, folder, depth)) return 'maybe';
  const suspects = actual.program || depth > 1 ? [] : actual.operands.slice(0, MAX_ARGUMENTS);
  const wanted = invocationOf(wantedWords);
  const readings = [...suspects.map(({ position }) => words.slice(position)), ...withProgramOf(wanted, actual)];
  return readings.some((reading) => isSame(invocationOf(reading), wanted, folder, depth)) ? 'maybe' : 'no';
}

/** Tells whether a script that is not in the line's flow has the wanted command. */
function mentions(script: string | undefined, wantedWords: readonly string[], folder: string, depth: number): boolean {
  const commands = script === undefined ? [] : parseShell(script).commands;
  return commands.some(({ words }) => runs(words, wantedWords, folder, depth + 1) !== 'no');
}

/** `$TOOL` could be any program. It is taken for the wanted one only if arguments or its name can bear that out. */
function withProgramOf(wanted: Invocation, { words: [program, ...args] }: Invocation): string[][] {
  const isOpen = /[$`]/.test(program!) && !/\/[\w.-]+$/.test(program!);
  const isLikely =
    wanted.words.length > 1 ||
    program!
      .toLowerCase()
      .split(/[^\w-]+/)
      .includes(wanted.name);
  return isOpen && isLikely ? [[wanted.words[0]!, ...args]] : [];
}

/** A check may name a script, a target or a subcommand alone, as `test:unit` or `clippy`. */
function innerCommandsOf(
  { words, inner, program, subcommands, operands }: Invocation,
  [first]: readonly string[],
): (readonly string[])[] {
  const named = program?.operands === 'targets' ? operands : program?.operands === 'task' ? operands.slice(0, 1) : [];
  const isSubcommand = subcommands.includes(first!) && !PROGRAMS.has(first!) && words.includes(first!, 1);
  return [
    ...(inner ? [inner] : []),
    ...named
      .slice(0, MAX_ARGUMENTS)
      .map(({ position }) => words.slice(position, program?.operands === 'targets' ? position + 1 : undefined)),
    ...(isSubcommand ? [words.slice(words.indexOf(first!, 1))] : []),
  ];
}

/**
 * This serves a check that names only options, such as `--no-verify`. They are read as the actual program reads them.
 */
function hasAll(actual: Invocation, wantedWords: readonly string[]): boolean {
  const wanted = invocationOf([actual.name, ...actual.subcommands, ...wantedWords]);
  const isText = actual.name === 'echo' || actual.name === 'printf';
  return (
    !isText &&
    (wanted.options.length > 0 || wantedWords[0] === '--') &&
    hasOptionsOf(wanted, actual) &&
    hasOperandsOf(wanted, actual)
  );
}

function isSame(actual: Invocation, wanted: Invocation, folder: string, depth: number): boolean {
  const [wantedPath, actualPath] = [wanted.words[0]!, actual.words[0]!];
  const isSameProgram = wantedPath.includes('/')
    ? isSamePath(wantedPath, posix.join(folder, actualPath), true)
    : wanted.name === actual.name;
  if (!isSameProgram || wanted.subcommands.some((name, at) => actual.subcommands[at] !== name)) return false;
  if (isInert(actual) && !isInert(wanted)) return false;
  if (!hasOptionsOf(wanted, actual) || !hasOperandsOf(wanted, actual)) return false;
  return (
    !wanted.inner ||
    (!!actual.inner && depth < MAX_RUNNERS && runs(actual.inner, wanted.inner, folder, depth + 1) === 'yes')
  );
}

/** Asking for help or a dry run does not do the job. `rg --files` is still a use of `rg`. */
function isInert(invocation: Invocation): boolean {
  const own = invocation.program?.reads ? '' : (invocation.program?.inert ?? '');
  return hasOption(invocation, `${INERT_OPTIONS} ${own}`);
}

function hasOptionsOf(wanted: Invocation, actual: Invocation): boolean {
  const valuesOf = ({ name, value }: Option): (string | undefined)[] => [
    value,
    ...actual.operands.filter(({ after }) => after === name).map(({ text }) => text),
  ];
  return wanted.options.every(({ name, value }) =>
    actual.options.some((other) => other.name === name && (value === undefined || valuesOf(other).includes(value))),
  );
}

/** A subcommand or a script's name must come first. Files and targets may stand anywhere. */
function hasOperandsOf(wanted: Invocation, actual: Invocation): boolean {
  const isOptionValue = ({ text, after }: Operand): boolean =>
    actual.options.some(({ name, value }) => name === after && value === text);
  const sought = wanted.operands.filter((operand) => !isOptionValue(operand));
  const { program } = wanted;
  const isTarget = program?.operands === 'targets';
  const isSameOperand = (want: Operand, { text }: Operand): boolean =>
    isSamePath(want.text, text) || (isTarget && text.endsWith(`:${want.text}`) && text.startsWith(':'));
  if (!sought.every((want) => actual.operands.some((operand) => isSameOperand(want, operand)))) return false;
  const [first] = sought;
  if (!first || (program && !program.subcommands && program.operands !== 'task')) return true;
  const before = actual.operands.slice(
    0,
    actual.operands.findIndex((operand) => isSameOperand(first, operand)),
  );
  const isDeeper = actual.subcommands.length > wanted.subcommands.length;
  return !isDeeper && before.every(({ after }) => after !== undefined && program?.operands !== 'task');
}

/** `./a/b` is `a/b`, and `vitest@latest` is `vitest`. With `inAnyFolder`, `/repo/a/b` is `a/b` too. */
function isSamePath(wanted: string, actual: string, inAnyFolder = false): boolean {
  const plain = (word: string): string => word.replace(/^\.\/(?=.)|(?<=.)\/$/g, '').normalize();
  const isVersioned = actual.startsWith(`${wanted}@`) && /@(?:latest|next|[\d^~][\w.-]*)$/.test(actual);
  return isVersioned || plain(wanted) === plain(actual) || (inAnyFolder && plain(actual).endsWith(`/${plain(wanted)}`));
}
