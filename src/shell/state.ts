import { posix } from 'node:path';
import type { Redirection, Word } from 'unbash';
import { programOf } from './words.js';

/** This is what a shell remembers from one command of a line to the next. */
export interface Shell {
  folder: string;
  earlierFolders: string[];
  variables: Map<string, string[]>;
  /** It runs inside this many other shells. */
  depth: number;
  /** `set -e` and `set -o pipefail` switch these on. */
  errexit?: boolean;
  pipefail?: boolean;
}

export interface FileRedirect {
  operator: string;
  target: string;
  /** It takes the error output, which then cannot be seen. */
  takesErrors?: boolean;
}

const KEPT_FOLDERS = 16;

export function subshellOf(shell: Shell): Shell {
  return { ...shell, variables: new Map(shell.variables), earlierFolders: shell.earlierFolders.slice(-KEPT_FOLDERS) };
}

export function changeOptions(words: string[], shell: Shell): void {
  for (const [at, word] of words.entries()) {
    if (/^[-+][a-z]*e/.test(word)) shell.errexit = word.startsWith('-');
    if (word === 'errexit' || word === 'pipefail') shell[word] = words[at - 1]?.startsWith('-');
  }
}

/** Resolves `path` from `folder`. Either may be relative. */
export function pathFrom(folder: string, path: string): string {
  const plain = path.replace(/^\$(?:HOME\b|\{HOME\})/, '~').replace(/^\$(?:PWD\b|\{PWD\}|\(pwd\))/, '.');
  return (/^[/~]/.test(plain) ? posix.normalize(plain) : posix.join(folder, plain)).replace(/(?<=.)\/$/, '');
}

/** Fills in a variable that the script itself gave a value. A loop's variable gives one word for each value. */
export function expand({ text, value }: Word, { variables }: Shell): string[] {
  const [use, bare, braced] = (!/['\\]/.test(text) && /\$(?:(\w+)|\{(\w+)\})/.exec(value)) || [];
  const values = use ? variables.get((bare ?? braced)!) : undefined;
  if (!use || !values?.length || values.some((each) => each.length > 1000)) return [value];
  return text === use
    ? values.flatMap((each) => each.match(/\S+/g) ?? [])
    : values.map((each) => value.replace(use, () => each));
}

export function changeFolder(words: string[], shell: Shell, repoRoot: string): void {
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
  // No file system accepts a longer path, so such a `cd` must have failed.
  if (folder.length <= 4096) shell.folder = folder;
}

export function filesOf(redirects: readonly Redirection[], shell: Shell): FileRedirect[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type !== 'Redirect' || !redirect.target || redirect.operator.endsWith('&')) return [];
    const { operator, descriptor } = redirect;
    const takesErrors =
      operator.startsWith('&') ||
      (descriptor?.type === 'FileDescriptor' && descriptor.value === 2) ||
      redirects.length > 1;
    return expand(redirect.target, shell).map((target) => ({ operator, target, takesErrors }));
  });
}

export function inputOf(redirects: readonly Redirection[]): string | undefined {
  const input = redirects.findLast(({ type }) => type !== 'Redirect');
  return input?.type === 'HereDoc' ? input.body.text : input?.target?.value;
}
