import { posix } from 'node:path';
import type { Evidence } from '../evidence/evidence.js';
import { invocationOf } from '../shell/invocation.js';

const CLAUDE_WORKTREE = /^\.claude\/worktrees\/[^/]+/;

/** The repo root and the agent's worktrees. A file has the same path from the root in each. */
export class Checkouts {
  /** Innermost first. */
  readonly #roots: string[] = [];
  readonly #main: string;

  constructor({ root, worktrees = [] }: Evidence) {
    this.#main = posix.resolve('/', root);
    for (const folder of [this.#main, ...worktrees]) this.add(folder);
  }

  /** For a worktree that may be gone by the end, and that only the agent's commands tell of. */
  add(folder: string): void {
    if (this.#roots.includes(folder)) return;
    this.#roots.push(folder);
    this.#roots.sort((a, b) => b.length - a.length);
  }

  /** The root of the checkout that holds a path, which is absolute or from the repo root. */
  rootOf(path: string): string | undefined {
    const absolute = this.absolute(path);
    const root = this.#roots.find((folder) => `${absolute}/`.startsWith(`${folder}/`));
    const inner = root === this.#main && CLAUDE_WORKTREE.exec(absolute.slice(root.length + 1));
    return inner ? `${root}/${inner[0]}` : root;
  }

  /** The path from the root of its checkout, or else an absolute one. */
  fromRoot(path: string): string {
    const [absolute, root] = [this.absolute(path), this.rootOf(path)];
    return root === undefined || root === absolute ? absolute : absolute.slice(root.length + 1);
  }

  absolute(path: string): string {
    return path.startsWith('~') ? path : posix.resolve(this.#main, path);
  }
}

/** The folder that `git worktree add` makes, as typed, and whether it names a commit to put there. */
export function addedWorktreeOf(words: readonly string[]): { folder: string; namesCommit: boolean } | undefined {
  const { name, subcommands, operands } = invocationOf(words);
  if (name !== 'git' || subcommands[0] !== 'worktree') return undefined;
  const [verb, folder, commit] = operands.filter(({ after }) => !/^(-[bB]|--reason)$/.test(after ?? ''));
  return verb?.text === 'add' && folder ? { folder: folder.text, namesCommit: commit !== undefined } : undefined;
}
