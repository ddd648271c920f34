import { isAssignment, isOption, operandsOf, programOf } from './arguments.js';

/** Programs that only run another, with their options that take a value. */
const WRAPPERS = new Map<string, string[]>(
  Object.entries({
    builtin: [],
    command: [],
    'cross-env': [],
    doas: ['-u', '-C'],
    env: ['-u', '--unset', '-C', '--chdir'],
    exec: ['-a'],
    gtimeout: ['-s', '--signal', '-k', '--kill-after'],
    nice: ['-n', '--adjustment'],
    nohup: [],
    setsid: [],
    stdbuf: ['-i', '-o', '-e'],
    sudo: ['-u', '--user', '-g', '--group', '-p', '-C', '-D', '-h', '-r', '-t', '-T'],
    time: ['-f', '--format', '-o', '--output'],
    timeout: ['-s', '--signal', '-k', '--kill-after'],
    xargs: ['-I', '-n', '-P', '-L', '-d', '-a', '-s', '-E'],
  }),
);
const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash']);
const MAX_WRAPPERS = 32;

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
  const program = programOf(words);
  const valued = WRAPPERS.get(program);
  if (!valued || (program === 'command' && /^-[vV]/.test(words[1]!))) return undefined;
  const [first] = operandsOf(words, valued);
  const start = first && program.endsWith('timeout') ? first + 1 : first;
  return start && start < words.length ? start : undefined;
}

/** The script of `sh -c`, `eval`, or a shell that is fed a here-document. */
export function scriptInside(words: string[], input: string | undefined): string | undefined {
  const program = programOf(words);
  if (program === 'eval') return words.slice(1).join(' ');
  if (!SHELLS.has(program)) return undefined;
  let operand = 1;
  while (isOption(words[operand] ?? '')) operand += /^-[a-z]*o$/i.test(words[operand]!) ? 2 : 1;
  const options = words.slice(1, operand);
  if (options.some((option) => /^-[a-z]*c[a-z]*$/.test(option))) return words[operand];
  return operand >= words.length || options.includes('-s') ? input : undefined;
}

/** What `find -exec` runs. */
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
