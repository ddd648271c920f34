import type { ShellCommand } from './command.js';
import { hasOption, INERT_OPTIONS, type Invocation, invocationOf, MAX_RUNNERS } from './invocation.js';
import type { Effect } from './programs.js';
import { isListed } from './words.js';

/** This describes what a command may do to the files of the repo. */
export interface Writes {
  /** `script` is code that the agent wrote on the spot, which may change any file. */
  effect: Effect | 'script';
  /** The command writes these paths directly, as an edit tool would. They are as typed, and may hold wildcards. */
  edited: string[];
  /** It removes, moves or copies to these paths. */
  moved: string[];
  /** A script names these paths, and so may write them. */
  mentioned: string[];
  /** Its output is redirected to these files, which does not count as editing by hand. */
  captured: string[];
  /** This is the file that it runs, if any. */
  runs?: string;
}

/** This finds the paths that an inline `python` or `node` script opens by name. */
const SCRIPT_READS = /\b(?:open|readFileSync)\(['"]([^'"\n]+)['"](?!, ?['"][wax])|Path\(['"]([^'"\n]+)['"]\)\.read_/g;
const SCRIPT_WRITES =
  /\bopen\(['"]([^'"\n]+)['"], ?['"][wax]|(?:writeFileSync|Bun\.write)\(['"]([^'"\n]+)['"]|Path\(['"]([^'"\n]+)['"]\)\.write_/g;
const MAY_WRITE =
  /write|append|unlink|remove|rename|replace|copy|move|\brm|dump\(|exec|spawn|system|subprocess|import_module|open\(.*['"][wax>]/i;
const QUOTED_PATH = /['"]([\w./-]*[\w-]\.\w{1,8})['"]/g;
const PATCHED_PATH = /^(?:\*\*\* (?:\w+ File|Move to): |\+\+\+ b\/)(.+)/gm;

const TEST_TASK = /(^|[:_.\W])(tests?|spec|e2e|coverage)($|[:_\W])|[a-z]Test$/;
const CHECK_TASK = /lint|check|build|compile|verify|validate|^(tsc|types|vet|clippy|biome|package|assemble|ci)$/;
const REWRITING_OPTIONS = '--fix --write -w --apply --unsafe --update-snapshots --updateSnapshot -u -A --autocorrect';

/** Returns the command that does the work, inside any runners such as `npx`. */
export function innermostOf(words: readonly string[]): Invocation {
  let invocation = invocationOf(words);
  for (let depth = 0; invocation.inner && invocation.program?.effect === undefined && depth < MAX_RUNNERS; depth++) {
    invocation = invocationOf(invocation.inner);
  }
  return invocation;
}

/** Lists the paths whose contents a command reads, as typed. */
export function pathsReadBy(command: ShellCommand): string[] {
  const redirected = command.redirects.filter(({ operator }) => operator === '<').map(({ target }) => target);
  return [...operandsRead(command), ...redirected].filter((path) => !['', '-', '{}'].includes(path));
}

function operandsRead({ words, input }: ShellCommand): string[] {
  const invocation = innermostOf(words);
  const { name, subcommands, program, inner } = invocation;
  if (name === 'git' && subcommands[0] === 'show')
    return words.flatMap((word) => /^\w[^:\s]*:(.+)/.exec(word)?.[1] ?? []);
  const code = codeOf(invocation, input);
  if (code !== undefined) return captures(code, SCRIPT_READS);
  if (!program?.reads || editsInPlace(invocation) || hasOption(invocation, program.inert)) return [];
  return inner ? [inner[0]!] : fileOperandsOf(invocation);
}

export function writesOf(command: ShellCommand): Writes {
  const invocation = innermostOf(command.words);
  const { name, words } = invocation;
  const redirected = command.redirects
    .filter(({ operator, target }) => operator.includes('>') && !target.startsWith('/dev/'))
    .map(({ target }) => target);
  const effect = effectOf(invocation, command.input);
  const writes: Writes = { effect, edited: [], moved: [], mentioned: [], captured: redirected };
  if (['cat', 'echo', 'printf', 'sed', 'awk'].includes(name) && !command.pipedFrom)
    Object.assign(writes, { edited: redirected, captured: [] });
  if (name === 'tee') {
    const isTyped = command.input !== undefined || /^(cat|echo|printf)$/.test(command.pipedFrom?.words[0] ?? '');
    return { ...writes, effect: 'none', [isTyped ? 'edited' : 'captured']: fileOperandsOf(invocation) };
  }
  if (effect === 'edit') {
    const operands = fileOperandsOf(invocation);
    // `xargs` and `find -exec` supply operands that the line does not show.
    const isOpen =
      command.wrapped.some(([wrapper]) => wrapper === 'xargs') ||
      operands.some((path) => /\{\}|[$`]/.test(path)) ||
      name === 'find';
    if (editsInPlace(invocation)) return { ...writes, effect: isOpen ? 'script' : effect, edited: operands };
    return {
      ...writes,
      effect: isOpen ? 'any' : effect,
      moved: ['cp', 'ln'].includes(name) ? operands.slice(-1) : operands,
    };
  }
  if (effect === 'patch') return { ...writes, edited: captures(command.input ?? words.join('\n'), PATCHED_PATH) };
  if (effect !== 'script') return { ...writes, runs: words[0] };
  const code = codeOf(invocation, command.input)!;
  return { ...writes, edited: captures(code, SCRIPT_WRITES), mentioned: captures(code, QUOTED_PATH) };
}

/** Tells whether a command runs tests, checks the code, or neither. */
export function purposeOf({ words, input }: ShellCommand): 'test' | 'check' | undefined {
  const effect = usualEffectOf(innermostOf(words), input);
  return effect === 'test' || effect === 'check' ? effect : undefined;
}

function effectOf(invocation: Invocation, input: string | undefined): Writes['effect'] {
  const effect = usualEffectOf(invocation, input);
  const rewrites =
    hasOption(invocation, REWRITING_OPTIONS) ||
    invocation.operands.some(({ text }) => /(^|[:-])(fix|write)\b/.test(text));
  return (effect === 'test' || effect === 'check') && rewrites ? 'any' : effect;
}

function usualEffectOf(invocation: Invocation, input: string | undefined): Writes['effect'] {
  const { name, program, operands, subcommands } = invocation;
  if (editsInPlace(invocation) || (name === 'find' && invocation.words.includes('-delete'))) return 'edit';
  if (hasOption(invocation, `${INERT_OPTIONS} ${program?.inert ?? ''}`)) return 'none';
  const code = codeOf(invocation, input);
  if (code !== undefined) return MAY_WRITE.test(code) ? 'script' : 'none';
  if (name === 'node' && hasOption(invocation, '--test')) return 'test';
  // A new branch starts with the files as they are.
  if (/^(checkout|switch)$/.test(subcommands[0] ?? '') && operands.length === 0) return 'none';
  if (program?.effect) return program.effect;
  const tasks = program?.operands === 'targets' ? operands : program?.operands === 'task' ? operands.slice(0, 1) : [];
  const names = program ? tasks.map(({ text }) => text) : [name];
  if (names.length === 0 || !names.every((task) => TEST_TASK.test(task) || CHECK_TASK.test(task))) return 'any';
  return names.some((task) => TEST_TASK.test(task)) ? 'test' : 'check';
}

/** Returns the inline code that an interpreter is given. */
function codeOf(invocation: Invocation, input: string | undefined): string | undefined {
  const { program, options, inner, subcommands } = invocation;
  if (!program?.codeOptions || inner || subcommands.length > 0 || editsInPlace(invocation)) return undefined;
  return options.find(({ name }) => isListed(name, program.codeOptions))?.value ?? input;
}

function fileOperandsOf(invocation: Invocation): string[] {
  const { patternOptions } = invocation.program ?? {};
  // On a Mac, `sed -i ''` has an empty suffix before its script.
  const operands = invocation.operands.map(({ text }) => text).filter((text) => text !== '');
  return patternOptions && !hasOption(invocation, patternOptions) ? operands.slice(1) : operands;
}

function editsInPlace({ program, words }: Invocation): boolean {
  return words.some((word) => program?.inPlace?.test(word));
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match.slice(1).join(''));
}
