import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import ignore from 'ignore';
import { askCheckout, fieldsOf } from '../checkout.js';
import type { Conversation } from '../conversations/types.js';
import { sha256 } from '../text/hash.js';
import { foldersAbove, isWithin, realPathOf } from '../workspace/paths.js';

/** These facts tell a repo's conversations and files from others. It is plain data, so that threads can share it. */
export interface RepoFacts {
  root: string;
  /** These are the roots of the repo's main checkout and of its worktrees. */
  checkouts: string[];
  remotes: string[];
  tracked: string[];
}

export async function readRepoFacts(root: string): Promise<RepoFacts> {
  const [worktrees, remotes, tracked] = await Promise.all([
    askCheckout(root, ['worktree', 'list', '--porcelain']),
    askCheckout(root, ['remote', '--verbose']),
    askCheckout(root, ['ls-files', '-z']),
  ]);
  const captures = (output: Buffer, pattern: RegExp): string[] =>
    [...output.toString().matchAll(pattern)].map((match) => match[1]!);
  return {
    root,
    checkouts: [...new Set([root, ...captures(worktrees, /^worktree (.+)/gm)])],
    remotes: captures(remotes, /\t(\S+)/g).map(plainRemote),
    tracked: fieldsOf(tracked),
  };
}

export class RepoLayout {
  private readonly tracked: Set<string>;
  /** The key is a folder, with a closing slash unless it is the root. */
  private readonly ignoreRules = new Map<string, ignore.Ignore>();
  private folderHashes?: Map<string, string>;

  constructor(readonly facts: RepoFacts) {
    this.tracked = new Set(facts.tracked);
    for (const path of ['.git/info/exclude', ...facts.tracked.filter((path) => /(^|\/)\.gitignore$/.test(path))]) {
      const [file, folder] = [join(facts.root, path), path.replace(/(\.git\/info\/exclude|\.gitignore)$/, '')];
      const rules = this.ignoreRules.get(folder) ?? ignore({ allowRelativePaths: true });
      if (existsSync(file)) this.ignoreRules.set(folder, rules.add(readFileSync(file, 'utf8')));
    }
  }

  /** Returns the folder that a conversation started in. Gemini CLI may store only its hash. */
  folderOf({ cwd, folderHash }: Pick<Conversation, 'cwd' | 'folderHash'>): string | undefined {
    if (cwd !== undefined || folderHash === undefined) return cwd;
    const { checkouts, tracked } = this.facts;
    this.folderHashes ??= new Map(
      ['', ...new Set(tracked.flatMap(foldersAbove))]
        .flatMap((folder) => checkouts.map((checkout) => join(checkout, folder)))
        .map((folder) => [sha256(folder), folder]),
    );
    return this.folderHashes.get(folderHash);
  }

  owns(conversation: Pick<Conversation, 'cwd' | 'folderHash' | 'remote'>): boolean {
    const { remote } = conversation;
    if (remote && this.facts.remotes.includes(plainRemote(remote))) return true;
    const folder = this.folderOf(conversation);
    return folder !== undefined && this.checkoutOf(realPathOf(folder) ?? folder) !== undefined;
  }

  /** Returns the root of the checkout that holds a folder, unless the folder is in another repo inside it. */
  checkoutOf(folder: string): string | undefined {
    const { checkouts } = this.facts;
    let above = resolve('/', folder);
    if (!checkouts.some((checkout) => isWithin(above, checkout))) return undefined;
    while (!checkouts.includes(above) && !existsSync(join(above, '.git'))) above = dirname(above);
    return checkouts.includes(above) ? above : undefined;
  }

  isTracked(path: string): boolean {
    return this.tracked.has(path);
  }

  /** Tells whether git would see a change to this path, which is given from the root or else is absolute. */
  isVisible(path: string): boolean {
    if (this.tracked.has(path)) return true;
    if (/^([/~]|\.git(\/|$))|[$*?`]/.test(path)) return false;
    const folders = ['', ...foldersAbove(path).map((folder) => `${folder}/`)];
    // The path may name a folder, which some patterns match only with a closing slash.
    const spellings = posix.extname(path) ? [path] : [path, `${path}/`];
    return !folders.some((folder) =>
      spellings.some((spelling) => this.ignoreRules.get(folder)?.ignores(spelling.slice(folder.length))),
    );
  }
}

/** Gives one spelling for the SSH and HTTPS addresses of a repo. */
function plainRemote(address: string): string {
  return address
    .replace(/^(\w+:\/\/)?([^@/]+@)?|(\.git)?\/?$/g, '')
    .replace(':', '/')
    .toLowerCase();
}
