import type { ShellCommand } from './command.js';
import { hasOption, invocationOf } from './invocation.js';
import { isAssignment, programOf } from './words.js';

const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash']);
const MAX_WRAPPERS = 32;

/** Takes off variable prefixes and wrappers such as `sudo`. `wrapped` has the command from each of those on. */
export function unwrap(typed: string[]): { words: string[]; wrapped: string[][] } {
  const wrapped: string[][] = [];
  let words = typed;
  for (let start = startOfInner(words); start && wrapped.length < MAX_WRAPPERS; start = startOfInner(words)) {
    wrapped.push(words);
    words = words.slice(start);
  }
  return { words, wrapped };
}

function startOfInner(words: string[]): number | undefined {
  if (words.length < 2) return undefined;
  if (isAssignment(words[0]!)) return 1;
  const invocation = invocationOf(words);
  const { program, inner } = invocation;
  return program?.isWrapper && inner && !hasOption(invocation, program.inert) ? words.length - inner.length : undefined;
}

/** Returns the script of `sh -c`, `eval`, or a shell that is fed a here-document. */
export function scriptInside(words: readonly string[], input: string | undefined): string | undefined {
  const program = programOf(words);
  if (program === 'eval') return words.slice(1).join(' ');
  if (!SHELLS.has(program)) return undefined;
  const invocation = invocationOf(words);
  if (hasOption(invocation, '-c')) return invocation.inner?.[0];
  return !invocation.inner || hasOption(invocation, '-s') ? input : undefined;
}

/** Returns a script that may run, but is not in the line's flow: that of a `trap`, or one that is piped into a shell. */
export function scriptBeside({ words, pipedFrom }: ShellCommand): string | undefined {
  if (words[0] === 'trap') return invocationOf(words).operands[0]?.text;
  if (!pipedFrom) return undefined;
  const { name, operands } = invocationOf(pipedFrom.words);
  const typed = name === 'echo' || name === 'printf' ? operands.map(({ text }) => text).join(' ') : pipedFrom.input;
  return scriptInside(words, typed?.replaceAll('\\n', '\n'));
}

/** Returns the commands that `find -exec` runs. */
export function commandsInside(words: string[]): string[][] {
  if (programOf(words) !== 'find') return [];
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const word of words) {
    if (word === ';' || word === '+') open = undefined;
    else if (open) open.push(word);
    else if (word === '-exec' || word === '-execdir') commands.push((open = []));
  }
  return commands;
}
