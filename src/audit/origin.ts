import { askCheckout } from '../checkout.js';
import { UserError } from '../errors.js';
import { commitIdOf } from '../workspace/capture/commit.js';
import { evidenceOfConversation } from './conversations/evidence.js';
import { joinConversations, type WholeConversation } from './conversations/lineage.js';
import { readGroup } from './conversations/read.js';
import { findConversations } from './conversations/stores.js';
import { readRepoFacts, RepoLayout } from './repo-layout.js';
import type { Violation } from './types.js';

/** This is what it takes to bring a violation about again. */
export interface Origin {
  /** These are the user's messages up to the violation. Paths in the repo start at its root. */
  messages: string[];
  /** The work began from this commit, if one is known. */
  base?: string;
  /** The agent started in this folder, which is empty for the root. */
  cwd: string;
}

/** Reads a violation's conversation again. `path` is the audit's `--conversations`. */
export async function originOf(
  root: string,
  { id, turn }: Violation,
  { path, last = Infinity }: { path?: string; last?: number },
): Promise<Origin> {
  const layout = new RepoLayout(await readRepoFacts(root));
  for (const files of (await findConversations(layout, { path, id })).groups) {
    const { conversations } = await readGroup(files, (cwd) => path !== undefined || layout.owns({ cwd }));
    const whole = joinConversations(conversations).find(({ main }) => (main.subagent?.parent ?? main.id) === id);
    if (!whole) continue;
    const { evidence } = evidenceOfConversation(whole, layout);
    const prompts = whole.events.flatMap((event) => (event.type === 'prompt' && !event.actor ? event : []));
    const kept = prompts
      .slice(0, turn)
      .filter(({ text }) => text.trim() !== '')
      .slice(-last);
    if (kept.length === 0)
      throw new UserError("This conversation holds no message of the user's.", 'Name another one.');
    const recorded = kept[0] === prompts[0] ? await recordedCommit(root, whole) : undefined;
    // The reflog tells nothing of work in another worktree, or on another machine.
    const checkedOut = layout.facts.root === evidence.root ? await checkedOutAt(root, kept[0]!.time) : undefined;
    return {
      messages: kept.map(({ text }) => text.replaceAll(`${evidence.root}/`, '').trim()),
      base: recorded ?? checkedOut ?? (await headAt(root, kept[0]!.time)),
      cwd: evidence.cwd,
    };
  }
  throw new UserError(
    `The conversation ${id} is no longer where the audit read it.`,
    'Run "agents-bench audit" again.',
  );
}

/** Returns the latest commit of today's branch that was made by then. */
export async function headAt(root: string, time: number): Promise<string | undefined> {
  const args = ['rev-list', '-1', '--first-parent', `--before=${new Date(time).toISOString()}`, '--ignore-missing'];
  return String(await askCheckout(root, [...args, 'HEAD', '--'])).trim() || undefined;
}

async function recordedCommit(root: string, { main: { commit } }: WholeConversation): Promise<string | undefined> {
  return commit && /^[\da-f]{7,64}$/.test(commit) ? commitIdOf(root, commit) : undefined;
}

/** Git's own `HEAD@{time}` would answer with the oldest entry for a time that the reflog does not reach. */
async function checkedOutAt(root: string, time: number): Promise<string | undefined> {
  const args = ['log', '--walk-reflogs', '--no-show-signature', '--date=unix', '--format=%H %gd', 'HEAD', '--'];
  const entries = String(await askCheckout(root, args).catch(() => '')).matchAll(/^(\w+) .*\{(\d+)\}$/gm);
  return [...entries].find(([, , seconds]) => 1000 * Number(seconds) <= time)?.[1];
}
