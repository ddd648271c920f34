import { posix } from 'node:path';
import { forEachChild, parse, type Command, type Redirection, type SyntaxNode, type Word } from 'unbash';
import { programOf } from './arguments.js';
import { commandsInside, scriptInside, unwrap } from './wrappers.js';

/** One simple command. */
export interface ShellCommand {
  /** Without quotes, variable prefixes, wrappers or redirections. */
  words: string[];
  /** The same command from each wrapper or variable prefix on, outermost first. */
  wrapped: string[][];
  redirects: { operator: string; target: string }[];
  /** A here-document or here-string. */
  input?: string;
  /** The command that its output is piped into. */
  pipedInto?: ShellCommand;
  /** Absolute, or from where the script started. */
  folder: string;
}

interface Shell {
  folder: string;
  earlierFolders: string[];
  variables: Map<string, string[]>;
  depth: number;
}

/** Of `sh -c` inside `sh -c`, each of which is parsed anew. */
const MAX_DEPTH = 16;
/** Of the syntax tree. Only a very long sum is this deep. */
const MAX_NESTING = 500;
const MAX_LOOP_VALUES = 100;

/** Every command that a script would run on any branch, in order, and the folder in which it ends. */
export function parseShell(script: string, repoRoot = '/'): { commands: ShellCommand[]; folder: string } {
  const commands: ShellCommand[] = [];
  let nesting = 0;
  const subshellOf = (shell: Shell): Shell => ({ ...shell, earlierFolders: shell.earlierFolders.slice(-MAX_DEPTH) });

  function visit(node: SyntaxNode, shell: Shell): void {
    if (node.type === 'Pipeline' && node.commands.length > 1) return visitPipeline(node.commands, shell);
    if (node.type === 'For' && node.wordlist) {
      const values = node.wordlist.slice(0, MAX_LOOP_VALUES).map(({ value }) => value);
      shell.variables.set(node.name.value, values);
    }
    const isolated = ['Subshell', 'CommandExpansion', 'ProcessSubstitution'].includes(node.type);
    const inner = isolated ? subshellOf(shell) : shell;
    if (++nesting < MAX_NESTING) forEachChild(node, (child) => visit(child, inner));
    nesting--;
    if (node.type === 'Command') visitCommand(node, shell);
    if (node.type === 'Redirected') commands.at(-1)?.redirects.push(...filesOf(node.redirects, shell));
  }

  function visitPipeline(stages: readonly SyntaxNode[], shell: Shell): void {
    let source: ShellCommand | undefined;
    for (const stage of stages) {
      visit(stage, subshellOf(shell));
      if (source && source !== commands.at(-1)) source.pipedInto = commands.at(-1);
      source = commands.at(-1);
    }
  }

  function visitCommand(node: Command, shell: Shell): void {
    const assignments = node.prefix.filter((part) => part.type === 'Assignment');
    const settings = assignments.map(({ name, value }) => [name, value.type === 'Word' ? value.value : ''] as const);
    if (!node.name) return settings.forEach(([name, value]) => shell.variables.set(name, [value]));
    const words = [node.name, ...node.args].flatMap((word) => (word.type === 'Word' ? expand(word, shell) : word.text));
    add([...settings.map((setting) => setting.join('=')), ...words], node.redirects, shell);
  }

  function add(typed: string[], redirects: readonly Redirection[], shell: Shell): void {
    const { words, wrapped } = unwrap(typed);
    const input = inputOf(redirects);
    const mayDescend = shell.depth < MAX_DEPTH;
    const inner = { ...subshellOf(shell), depth: shell.depth + 1 };
    const innerScript = mayDescend ? scriptInside(words, input) : undefined;
    if (innerScript !== undefined) {
      const first = commands.length;
      visit(parse(innerScript), inner);
      // In `sudo sh -c 'a; b'`, sudo still wraps what runs.
      const command = commands[first];
      if (words[0] === 'eval') command?.wrapped.unshift(['eval', ...(command.wrapped[0] ?? command.words)]);
      command?.wrapped.unshift(
        ...wrapped.map((layer) => [...layer.slice(0, -words.length), ...(command.wrapped[0] ?? command.words)]),
      );
      return;
    }
    if (words.length === 0) return;
    commands.push({ words, wrapped, redirects: filesOf(redirects, shell), input, folder: shell.folder });
    changeFolder(words, shell, repoRoot);
    if (mayDescend) for (const nested of commandsInside(words)) add(nested, [], inner);
  }

  const shell: Shell = { folder: '.', earlierFolders: [], variables: new Map(), depth: 0 };
  visit(parse(script), shell);
  return { commands, folder: shell.folder };
}

/** `path` as seen from `folder`. Either may be relative. */
export function pathFrom(folder: string, path: string): string {
  const plain = path.replace(/^\$(?:HOME\b|\{HOME\})/, '~').replace(/^\$(?:PWD\b|\{PWD\}|\(pwd\))/, '.');
  return (/^[/~]/.test(plain) ? posix.normalize(plain) : posix.join(folder, plain)).replace(/(?<=.)\/$/, '');
}

/** Fills in a variable that the script itself gave a value. A loop's variable gives one word for each value. */
function expand({ text, value }: Word, { variables }: Shell): string[] {
  const [use, bare, braced] = (!/['\\]/.test(text) && /\$(?:(\w+)|\{(\w+)\})/.exec(value)) || [];
  const values = use ? variables.get((bare ?? braced)!) : undefined;
  if (!use || !values || values.some((each) => each.length > 1000)) return [value];
  return text === use
    ? values.flatMap((each) => each.match(/\S+/g) ?? [])
    : values.map((each) => value.replace(use, () => each));
}

function changeFolder(words: string[], shell: Shell, repoRoot: string): void {
  const program = programOf(words);
  if (!['cd', 'pushd', 'popd'].includes(program)) return;
  const target = words.slice(1).find((word) => !/^-./.test(word)) ?? '~';
  if (program === 'popd' || target === '-') {
    shell.folder = shell.earlierFolders.pop() ?? shell.folder;
    return;
  }
  shell.earlierFolders.push(shell.folder);
  const folder = pathFrom(
    shell.folder,
    target.replace('$(git rev-parse --show-toplevel)', () => repoRoot),
  );
  // No file system takes a longer path, so that `cd` failed.
  if (folder.length <= 4096) shell.folder = folder;
}

function filesOf(redirects: readonly Redirection[], shell: Shell): ShellCommand['redirects'] {
  return redirects.flatMap((redirect) => {
    if (redirect.type !== 'Redirect' || !redirect.target || redirect.operator.endsWith('&')) return [];
    return expand(redirect.target, shell).map((target) => ({ operator: redirect.operator, target }));
  });
}

function inputOf(redirects: readonly Redirection[]): string | undefined {
  const input = redirects.findLast(({ type }) => type !== 'Redirect');
  return input?.type === 'HereDoc' ? input.body.text : input?.target?.value;
}
