import { posix } from 'node:path';
import type { Evidence } from '../evidence/evidence.js';
import { invocationOf } from '../shell/invocation.js';

const CLAUDE_WORKTREE = /^\.claude\/worktrees\/[^/]+/;

/** Knows the repo root and the agent's worktrees, so that a file gets the same relative path in each of them. */
export class Checkouts {
  /** The innermost folder comes first. */
  readonly #roots: string[] = [];
  readonly #main: string;

  constructor({ root, worktrees = [] }: Evidence) {
    this.#main = posix.resolve('/', root);
    for (const folder of [this.#main, ...worktrees]) this.add(folder);
  }

  /** Adds a worktree. One that was removed before the end is known only from the agent's commands. */
  add(folder: string): void {
    if (this.#roots.includes(folder)) return;
    this.#roots.push(folder);
    this.#roots.sort((a, b) => b.length - a.length);
  }

  /** Returns the root of the checkout that holds a path. The path is absolute, or starts at the repo root. */
  rootOf(path: string): string | undefined {
    const absolute = this.absolute(path);
    const root = this.#roots.find((folder) => `${absolute}/`.startsWith(`${folder}/`));
    const inner = root === this.#main && CLAUDE_WORKTREE.exec(absolute.slice(root.length + 1));
    return inner ? `${root}/${inner[0]}` : root;
  }

  /** Returns the path from the root of its checkout, or an absolute path if it lies in none. */
  fromRoot(path: string): string {
    const [absolute, root] = [this.absolute(path), this.rootOf(path)];
    return root === undefined || root === absolute ? absolute : absolute.slice(root.length + 1);
  }

  absolute(path: string): string {
    return path.startsWith('~') ? path : posix.resolve(this.#main, path);
  }
}

/** Reads the folder from a `git worktree add` command, and whether the command names a commit to check out there. */
export function addedWorktreeOf(words: readonly string[]): { folder: string; namesCommit: boolean } | undefined {
  const { name, subcommands, operands } = invocationOf(words);
  if (name !== 'git' || subcommands[0] !== 'worktree') return undefined;
  const [verb, folder, commit] = operands.filter(({ after }) => !/^(-[bB]|--reason)$/.test(after ?? ''));
  return verb?.text === 'add' && folder ? { folder: folder.text, namesCommit: commit !== undefined } : undefined;
}
