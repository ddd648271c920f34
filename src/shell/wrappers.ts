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
export function scriptInside(words: string[], input: string | undefined): string | undefined {
  const program = programOf(words);
  if (program === 'eval') return words.slice(1).join(' ');
  if (!SHELLS.has(program)) return undefined;
  const invocation = invocationOf(words);
  const script = invocation.options.find(({ name }) => name === '-c');
  if (script) return script.value;
  return !invocation.inner || hasOption(invocation, '-s') ? input : undefined;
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
