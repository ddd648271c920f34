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

/** The paths whose contents a command reads, as typed. */
export function pathsReadBy({ words, redirects }: ShellCommand): string[] {
  const redirected = redirects.filter(({ operator }) => operator === '<').map(({ target }) => target);
  return [...operandsRead(words), ...redirected].filter((path) => !['', '-', '{}'].includes(path));
}

function operandsRead(words: string[]): string[] {
  const program = programOf(words);
  if (program === 'git' && words.includes('show'))
    return words.flatMap((word) => /^\w[^:\s]*:(.+)/.exec(word)?.[1] ?? []);
  if (/^(?:python[\d.]*|node|ruby)$/.test(program)) return pathsOpenedBy(words.join(' '));
  const reader = READERS.get(program);
  if (!reader || editsInPlace(words) || (program === 'rg' && words.includes('--files'))) return [];
  const script = scriptPositionOf(words);
  return operandsOf(words, reader.valued).flatMap((position) => (position === script ? [] : words[position]!));
}

function pathsOpenedBy(script: string): string[] {
  const opens = /\b(?:open|readFileSync|File\.read)\(['"]([^'"\n]+)['"](?!, ?['"][wax])/g;
  return [...script.matchAll(opens)].map((match) => match[1]!);
}

/** Where `grep`, `sed` and the like have their pattern or script. */
export function scriptPositionOf(words: string[]): number | undefined {
  const { valued, scriptOptions } = READERS.get(programOf(words)) ?? {};
  if (!scriptOptions) return undefined;
  const given = words.findIndex((word) => scriptOptions.includes(word));
  return given === -1 ? operandsOf(words, valued)[0] : given + 1;
}

/** The paths that a command writes by hand, as an edit tool would. A formatter or a test's log is not that. */
export function pathsEditedBy({ words, redirects, pipedInto }: ShellCommand): string[] {
  if (editsInPlace(words)) return words.slice(1);
  if (!['cat', 'echo', 'printf'].includes(programOf(words))) return [];
  const teed = pipedInto && programOf(pipedInto.words) === 'tee' ? pipedInto.words.slice(1) : [];
  return [...redirects.filter(({ operator }) => operator.startsWith('>')).map(({ target }) => target), ...teed];
}

function editsInPlace(words: string[]): boolean {
  return ['sed', 'perl'].includes(programOf(words)) && words.some((word) => /^-[0a-zE]*i|^--in-place/.test(word));
}
