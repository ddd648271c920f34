import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf } from '../../checkout.js';
import type { Commit } from '../../evidence/changes.js';
import type { Checkout } from './checkouts.js';
import type { Inspector } from './inspector.js';

const LONGEST_REFLOG = 16 * 2 ** 20;

/**
 * This script lists new commits and refs. It takes the starting commits in `$TIPS`, and extra commits in `$LEFT`. If
 * git cannot parse the agent's config, that is removed, so that it cannot hide a commit.
 */
export const LIST_HISTORY = `list() {
  theirs rev-list --topo-order --reverse --ignore-missing --encoding=UTF-8 --format='%x00%H %P%x00%s%x00%b%x00' \\
    --exclude=refs/stash --exclude='refs/notes/*' --all HEAD $LEFT --not $TIPS -- 2>/dev/null
}
{ list || [ -L .git ] || { rm -rf .git/config; list; }; } | cat >"$CONTROL/commits" || exit
{
  theirs rev-parse --verify --quiet HEAD | sed 's/^/head /'
  theirs for-each-ref --format='tip %(objectname) %(refname:lstrip=2)' refs/heads
  theirs rev-list --walk-reflogs refs/stash -- | sed 's/^/stash /'
  if [ -d .git/worktrees ]; then theirs worktree list --porcelain; fi
} 2>/dev/null | cat >"$CONTROL/refs" || exit`;

/** A tip is a commit and the branch or stash entry that points to it. A detached commit is named by its id. */
export interface Tip {
  id: string;
  name: string;
}

export interface History {
  /** The agent made these commits. The oldest comes first. */
  commits: Commit[];
  parents: Map<string, string[]>;
  head?: string;
  /** This maps each worktree's path to the commit that it has checked out. */
  worktreeHeads: Map<string, string>;
  /** The branches come first, and then the commits that may be on no branch. */
  tips: Tip[];
  /** The newest comes first. */
  stashes: Tip[];
}

export function readHistory(inspector: Inspector, left: string[]): History {
  const history: History = { commits: [], parents: new Map(), worktreeHeads: new Map(), tips: [], stashes: [] };
  // Each commit is four fields: git's own header line, the ids, the subject and the body.
  const fields = fieldsOf(readFileSync(inspector.controlFile('commits')));
  for (let at = 0; at + 3 < fields.length; at += 4) {
    const [id = '', ...parents] = fields[at + 1]!.trim().split(' ');
    history.parents.set(id, parents);
    history.commits.push({ subject: fields[at + 2]!, body: fields[at + 3]!.trimEnd() });
  }
  let worktree = '';
  for (const line of readFileSync(inspector.controlFile('refs'), 'utf8').split('\n')) {
    if (line.startsWith('worktree ')) worktree = line.slice('worktree '.length);
    const [, kind, id = '', name = ''] = /^(\w+) ([\da-f]{40})(?: (.+))?$/.exec(line) ?? [];
    if (kind === 'head') history.head = id;
    if (kind === 'HEAD') history.worktreeHeads.set(worktree, id);
    if (kind === 'tip') history.tips.push({ id, name });
    if (kind === 'stash') history.stashes.push({ id, name: `stash@{${history.stashes.length}}` });
  }
  const detached = [history.head ?? [], ...history.worktreeHeads.values(), ...left].flat();
  history.tips.push(...detached.map((id) => ({ id, name: id })));
  return history;
}

/** Finds in the reflog the commits that were made on a detached HEAD and then left behind by a checkout. */
export function commitsLeftBehind({ written, touched }: Checkout): string[] {
  const state = touched.get('.git/logs/HEAD');
  if (state?.kind !== 'file' || state.size > LONGEST_REFLOG) return [];
  const entries = readFileSync(join(written, '.git/logs/HEAD'), 'utf8').split('\n');
  return entries.flatMap((entry, index) => {
    const [, from, to] = /^([\da-f]{40}) (\w+) [^\t]*\tcheckout: moving from \1 to /.exec(entry) ?? [];
    return from && from !== to && /^[^\t]*\tcommit\b/.test(entries[index - 1] ?? '') ? from : [];
  });
}

/** Returns each tip that holds new commits once, unless another tip builds on it. */
export function independentTips({ tips, parents }: History): Tip[] {
  const ancestors = new Set(tips.flatMap(({ id }) => parents.get(id) ?? []));
  for (const id of ancestors) for (const parent of parents.get(id) ?? []) ancestors.add(parent);
  const seen = new Set<string>();
  return tips.filter(({ id }) => parents.has(id) && !ancestors.has(id) && !seen.has(id) && seen.add(id));
}
