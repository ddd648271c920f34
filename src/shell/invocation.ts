import { plainNameOf, type Program, PROGRAMS } from './programs.js';
import { isListed, isOption, programOf } from './words.js';

/** An invocation is a command's words as its program reads them. */
export interface Invocation {
  words: readonly string[];
  /** The name has no folder or version. */
  name: string;
  /** This describes the program or its innermost subcommand, if it is a known one. */
  program: Program | undefined;
  subcommands: string[];
  options: Option[];
  operands: Operand[];
  /** These are the words of the command that it runs, as for `npx vitest` or `python -m pytest`. */
  inner?: readonly string[];
}

export interface Option {
  name: string;
  value?: string;
}

export interface Operand {
  text: string;
  position: number;
  /** This is the preceding option, if that option may take a value. */
  after?: string;
}

/** This limits how many runners, such as `npx`, are looked through. */
export const MAX_RUNNERS = 8;
/** With one of these options, any program only tells something. */
export const INERT_OPTIONS = '--help --version --dry-run';

const read = new WeakMap<readonly string[], Invocation>();

export function invocationOf(words: readonly string[]): Invocation {
  if (!read.has(words)) read.set(words, new InvocationReader(words).read());
  return read.get(words)!;
}

export function hasOption({ options }: Invocation, names: string | undefined): boolean {
  return options.some(({ name }) => isListed(name, names));
}

class InvocationReader {
  private readonly invocation: Invocation;
  private position = 1;
  private skipped = 0;
  /** This is the last option, for as long as the next word could be its value. */
  private openOption: string | undefined;
  /** Reading returns to this program after a subcommand that only selects a package. */
  private outer: Program | undefined;

  constructor(private readonly words: readonly string[]) {
    const name = plainNameOf(programOf(words).replace(/(?<=.)@(?:latest|next|[\d^~][\w.-]*)$/, ''));
    this.invocation = { words, name, program: PROGRAMS.get(name), subcommands: [], options: [], operands: [] };
  }

  read(): Invocation {
    while (this.position < this.words.length && !this.invocation.inner) {
      const word = this.words[this.position++]!;
      if (word === '--') this.openOption = undefined;
      else if (isOption(word) || /^\+\w/.test(word)) this.readOption(word);
      else this.readOperand(word);
    }
    return this.invocation;
  }

  private readOption(word: string): void {
    const { bundles, valued } = this.invocation.program ?? {};
    const [, name = word, value] = /^(--[^=]+|-[a-zA-Z]{2,})=(.*)/s.exec(word) ?? [];
    const isShort = /^-[^-]./.test(word) && !isListed(name, valued);
    if (!isShort || !(bundles || isListed(word.slice(0, 2), valued))) return this.addOption(name, value);
    for (let at = 1; at < word.length; at++) {
      const letter = `-${word[at]}`;
      if (isListed(letter, valued)) return this.addOption(letter, word.slice(at + 1) || undefined);
      this.addOption(letter);
    }
  }

  private addOption(typed: string, attached?: string): void {
    const { program, options } = this.invocation;
    const isValued = isListed(typed, program?.valued);
    const name = this.aliasOf(typed);
    if (typed === program?.moduleOption && this.position < this.words.length) {
      this.invocation.inner = this.words.slice(this.position);
      return void options.push({ name });
    }
    options.push({ name, value: attached ?? (isValued ? this.words[this.position++] : undefined) });
    this.openOption = isValued || attached !== undefined ? undefined : name;
  }

  private readOperand(word: string): void {
    const { program, operands } = this.invocation;
    const after = this.openOption;
    this.openOption = undefined;
    if (program?.subcommands && operands.length === 0 && this.readSubcommand(program, word, after)) return;
    const current = this.invocation.program;
    if (this.skipped < (current?.skips ?? 0)) {
      if (++this.skipped === current!.skips && current!.operands === 'subcommand') this.invocation.program = this.outer;
      return;
    }
    const takesCode = hasOption(this.invocation, current?.codeOptions) || current?.inPlace?.test(this.words[1] ?? '');
    const runsFile =
      current?.operands === 'script'
        ? !takesCode && word !== '-'
        : current?.operands === 'task' && /\.[cm]?[jt]sx?$/.test(word);
    if (operands.length === 0 && (runsFile || current?.operands === 'command')) {
      this.invocation.inner = this.words.slice(this.position - 1);
    } else {
      operands.push({ text: word, position: this.position - 1, after });
    }
  }

  /** Returns true if the word was consumed. */
  private readSubcommand(program: Program, word: string, after: string | undefined): boolean {
    const known = (name: string): boolean => Object.hasOwn(program.subcommands!, this.aliasOf(name));
    if (known(word) && !hasOption(this.invocation, program.forcesDefault)) {
      this.enter(program, this.aliasOf(word));
      return true;
    }
    // The table cannot list every option of npm and the like. A word between an option and a subcommand is its value.
    if (after && known(this.words[this.position] ?? '')) {
      this.invocation.options.at(-1)!.value = word;
      return true;
    }
    if (!program.defaultSubcommand) return false;
    this.enter(program, program.defaultSubcommand);
    if (this.aliasOf(word) === word) return word === program.defaultSubcommand;
    if (this.aliasOf(word) !== program.defaultSubcommand) {
      this.invocation.operands.push({ text: this.aliasOf(word), position: this.position - 1 });
    }
    return true;
  }

  private enter(outer: Program, name: string): void {
    const own = outer.subcommands![name]!;
    const { bundles, valued = '', aliases } = outer;
    this.outer = outer;
    this.skipped = 0;
    if (own.operands !== 'subcommand') this.invocation.subcommands.push(name);
    this.invocation.program = {
      bundles,
      ...own,
      valued: `${valued} ${own.valued ?? ''}`,
      aliases: { ...aliases, ...own.aliases },
    };
  }

  private aliasOf(word: string): string {
    const { aliases = {} } = this.invocation.program ?? {};
    return Object.hasOwn(aliases, word) ? aliases[word]! : word;
  }
}
