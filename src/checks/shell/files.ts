import { operandsOf, programOf } from './arguments.js';
import type { ShellCommand } from './parse.js';

interface Reader {
  /** Options that take a value. */
  valued?: string[];
  /** Its first operand is a pattern or a script, unless one of these options gives that. */
  scriptOptions?: string[];
}

const SCRIPT_OPTIONS = ['-e', '-f', '--regexp', '--file', '--expression'];
const SEARCH_OPTIONS = [...SCRIPT_OPTIONS, '-A', '-B', '-C', '-m', '--max-count', '--context'];
const GREP = { valued: [...SEARCH_OPTIONS, '--include', '--exclude', '--exclude-dir'], scriptOptions: SCRIPT_OPTIONS };
const PLAIN_READERS = 'cat tac less more strings base64 hexdump od xxd diff cmp comm uniq paste zcat source .';

const READERS = new Map<string, Reader>([
  ...PLAIN_READERS.split(' ').map((program): [string, Reader] => [program, {}]),
  ...Object.entries({
    head: { valued: ['-n', '-c'] },
    tail: { valued: ['-n', '-c'] },
    nl: { valued: ['-b', '-w', '-s', '-v', '-n'] },
    bat: { valued: ['-r', '--line-range', '-l'] },
    cut: { valued: ['-d', '-f', '-c', '-b'] },
    sort: { valued: ['-k', '-t', '-o'] },
    sed: { valued: SCRIPT_OPTIONS, scriptOptions: SCRIPT_OPTIONS },
    awk: { valued: ['-F', '-v', '-f'], scriptOptions: ['-f'] },
    jq: { scriptOptions: [] },
    yq: { scriptOptions: [] },
    grep: GREP,
    egrep: GREP,
    fgrep: GREP,
    rg: { valued: [...SEARCH_OPTIONS, '-g', '--glob', '-t', '--type', '-T', '-r'], scriptOptions: SCRIPT_OPTIONS },
  }),
]);

/** In a script given to `python` or `node` on the spot, where the path is spelt out. */
const SCRIPT_READS = /\b(?:open|readFileSync)\(['"]([^'"\n]+)['"](?!, ?['"][wax])|Path\(['"]([^'"\n]+)['"]\)\.read_/g;
const SCRIPT_WRITES =
  /\bopen\(['"]([^'"\n]+)['"], ?['"][wax]|writeFileSync\(['"]([^'"\n]+)['"]|Path\(['"]([^'"\n]+)['"]\)\.write_/g;

/** The paths whose contents a command reads, as typed. */
export function pathsReadBy({ words, redirects, input }: ShellCommand): string[] {
  const redirected = redirects.filter(({ operator }) => operator === '<').map(({ target }) => target);
  return [...operandsRead(words, input), ...redirected].filter((path) => !['', '-', '{}'].includes(path));
}

function operandsRead(words: string[], input: string | undefined): string[] {
  const program = programOf(words);
  if (program === 'git' && words.includes('show'))
    return words.flatMap((word) => /^\w[^:\s]*:(.+)/.exec(word)?.[1] ?? []);
  if (isInterpreter(program)) return captures(input ?? words.join(' '), SCRIPT_READS);
  if (!READERS.has(program) || editsInPlace(words) || (program === 'rg' && words.includes('--files'))) return [];
  return fileOperandsOf(words);
}

function fileOperandsOf(words: string[]): string[] {
  const script = programOf(words) === 'perl' ? operandsOf(words)[0] : scriptPositionOf(words);
  const operands = operandsOf(words, READERS.get(programOf(words))?.valued);
  return operands.flatMap((position) => (position === script ? [] : words[position]!));
}

function isInterpreter(program: string): boolean {
  return /^(?:python[\d.]*|node)$/.test(program);
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match.slice(1).join(''));
}

/** Where `grep`, `sed` and the like have their pattern or script. */
export function scriptPositionOf(words: string[]): number | undefined {
  const { valued, scriptOptions } = READERS.get(programOf(words)) ?? {};
  if (!scriptOptions) return undefined;
  const given = words.findIndex((word) => scriptOptions.includes(word));
  return given === -1 ? operandsOf(words, valued)[0] : given + 1;
}

/** The paths that a command writes by hand, as an edit tool would. A formatter or a test's log is not that. */
export function pathsEditedBy({ words, redirects, pipedInto, input }: ShellCommand): string[] {
  const program = programOf(words);
  if (program === 'apply_patch') return captures(input ?? words[1] ?? '', /^\*\*\* (?:\w+ File|Move to): (.+)/gm);
  if (isInterpreter(program)) return captures(input ?? words.join(' '), SCRIPT_WRITES);
  if (editsInPlace(words)) return fileOperandsOf(words.filter((word) => word !== ''));
  const teeOperands = (tee: string[] = []): string[] => (programOf(tee) === 'tee' ? fileOperandsOf(tee) : []);
  if (input !== undefined && program === 'tee') return teeOperands(words);
  if (!['cat', 'echo', 'printf'].includes(program)) return [];
  const redirected = redirects.filter(({ operator }) => operator.startsWith('>')).map(({ target }) => target);
  return [...redirected, ...teeOperands(pipedInto?.words)].filter((path) => !path.startsWith('/dev/'));
}

function editsInPlace(words: string[]): boolean {
  return ['sed', 'perl'].includes(programOf(words)) && words.some((word) => /^-[0a-zE]*i|^--in-place/.test(word));
}
