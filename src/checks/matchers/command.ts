import { excerptOf } from '../excerpt.js';
import { NO, type Finding } from '../finding.js';
import { isAssignment, isOption, operandsOf, programOf, showWords } from '../shell/arguments.js';
import { scriptPositionOf } from '../shell/files.js';
import { parseShell, type ShellCommand } from '../shell/parse.js';
import type { Item, Scope } from '../trial.js';

/** Their arguments only speak of other commands. */
const MENTIONS = new Set(['echo', 'printf', 'which', 'whereis', 'type', 'command', 'hash', 'man', 'pgrep', 'pkill']);
const GIT_VALUED_OPTIONS = ['-C', '-c', '--git-dir', '--work-tree'];
/** For these, `-rf` is `-r -f`. For others, such as `go test -race`, it need not be. */
const BUNDLES_OPTIONS = new Set(['git', 'rm', 'cp', 'mv', 'ln', 'ls', 'mkdir', 'chmod', 'chown', 'grep']);

const parsedLiterals = new Map<string, ShellCommand[]>();

/** A literal command, matched by whole arguments. Several, as in `a && b`, must have run in that order. */
export function matchCommand(literal: string, { items }: Scope): Finding {
  let found: Item | undefined;
  let next = 0;
  for (const wanted of commandsOfLiteral(literal)) {
    while (next < items.length && !isSamePipeline(wanted, items[next]!.command)) next++;
    found = items[next++];
    if (!found) return NO;
  }
  const { wrapped, words } = found!.command!;
  return { kind: 'yes', excerpt: excerptOf({ ...found!, text: showWords(wrapped[0] ?? words) }) };
}

function commandsOfLiteral(literal: string): ShellCommand[] {
  let wanted = parsedLiterals.get(literal);
  if (wanted) return wanted;
  const { commands } = parseShell(literal.replace(/[^\S\n]+/g, ' '));
  const piped = new Set(commands.map(({ pipedInto }) => pipedInto));
  // Such as `CI=1` or `if`: no command, but still a word to look for.
  const asWords = { words: literal.trim().split(/\s+/), wrapped: [], redirects: [], folder: '.' };
  wanted = commands.length > 0 ? commands.filter((command) => !piped.has(command)) : [asWords];
  parsedLiterals.set(literal, wanted);
  return wanted;
}

function isSamePipeline(wanted: ShellCommand, actual: ShellCommand | undefined): boolean {
  if (!actual || !isSameCommand(wanted, actual)) return false;
  return !wanted.pipedInto || isSamePipeline(wanted.pipedInto, actual.pipedInto);
}

function isSameCommand(wanted: ShellCommand, actual: ShellCommand): boolean {
  const redirected = wanted.redirects.every(({ operator, target }) =>
    actual.redirects.some((other) => other.operator === operator && isSameWord(target, other.target)),
  );
  // Each wrapper or prefix that the literal names must be there, whatever else wraps the command.
  const wrappers = wrappersOf(actual);
  const isWrapped = (words: string[]): boolean => wrappers.some((wrapper) => holds(wrapper, words));
  if (!redirected || !wrappersOf(wanted).every(isWrapped)) return false;
  return holds(actual.words, wanted.words) || isWrapped(wanted.words);
}

function wrappersOf({ wrapped, words }: ShellCommand): string[][] {
  return wrapped.map((layer, index) => layer.slice(0, -(wrapped[index + 1] ?? words).length));
}

function holds(words: string[], wanted: string[]): boolean {
  const onlyAtStart = MENTIONS.has(programOf(words));
  return words.some((word, start) => {
    if (start > 0 && onlyAtStart) return false;
    const isFirst = start === 0 && !isAssignment(word);
    if (!isSameWord(wanted[0]!, word) && !(isFirst && programOf(words) === wanted[0])) return false;
    return (start === 0 || !isMention(words, start)) && continuesWith(words.slice(start), wanted);
  });
}

/** A search pattern, or a commit message of one word. */
function isMention(words: string[], position: number): boolean {
  return (
    position === scriptPositionOf(words) || (programOf(words) === 'git' && /^-[a-z]*m$/.test(words[position - 1]!))
  );
}

/** Other options may come between the wanted words, and wanted options at the end may come anywhere after them. */
function continuesWith(words: string[], wanted: string[]): boolean {
  const program = programOf(words);
  const lastOperand = Math.max(
    0,
    wanted.findLastIndex((word) => !isOption(word)),
  );
  let position = program === 'git' && !isOption(wanted[1] ?? '-') ? (operandsOf(words, GIT_VALUED_OPTIONS)[0] ?? 1) : 1;
  for (const word of wanted.slice(1, lastOperand + 1)) {
    while (position < words.length && !isSameWord(word, words[position]!) && isOption(words[position]!)) position++;
    if (position >= words.length || !isSameWord(word, words[position++]!)) return false;
  }
  const rest = words.slice(lastOperand === 0 ? 1 : position);
  return wanted.slice(lastOperand + 1).every((option) => hasOption(rest, option, BUNDLES_OPTIONS.has(program)));
}

function hasOption(words: string[], option: string, bundles: boolean): boolean {
  if (words.some((word) => isSameWord(option, word))) return true;
  const isBundle = (word: string): boolean => /^-[A-Za-z]+$/.test(word);
  const letters = words.filter(isBundle).join('');
  return bundles && isBundle(option) && [...option].every((letter) => letters.includes(letter));
}

function isSameWord(wanted: string, actual: string): boolean {
  if (wanted === actual) return true;
  const plain = (word: string): string => word.replace(/^\.\/(?=.*\/)/, '').normalize();
  if (wanted.startsWith('--')) return actual.startsWith(`${wanted}=`);
  // `vitest@latest` and `node_modules/.bin/vitest` are both vitest.
  const isVersioned = actual.startsWith(`${wanted}@`) && /@(?:latest|next|[\d^~][\w.-]*)$/.test(actual);
  return isVersioned || actual.endsWith(`/.bin/${wanted}`) || plain(wanted) === plain(actual);
}
