import { isShallow } from '../checkout.js';
import type { InstructionFile } from '../instructions/types.js';
import type { Check } from '../suite/types.js';
import type { Batch, AuditSettings } from './batches.js';
import { findConversations } from './conversations/stores.js';
import { listCommits, type LoggedCommit, mergeBaseOf } from './git/log.js';
import { type BatchWithGrades, gradeAll } from './grade-all.js';
import { quotedRules } from './lacked.js';
import { readRepoFacts, RepoLayout } from './repo-layout.js';
import { compareWithRules, type IsOlderThanRule } from './rule-age.js';
import type { UnreadableFile } from './types.js';

/**
 * This says which work to grade. Without `conversations`, `commits` or `diff`, it is the repo's own conversations and
 * commits.
 */
export interface Selection {
  conversations?: string;
  commits?: string;
  diff?: string;
  /** Milliseconds since 1970. */
  since?: number;
  /** By default, the commits are those after `since`. With this, they are the last so many. */
  lastCommits?: number;
}

export interface GradedHistory {
  scope: AuditSettings;
  batches: BatchWithGrades[];
  isOlder: IsOlderThanRule;
  unreadable: UnreadableFile[];
  /** These folders were searched for conversations. */
  places: string[];
  /** This counts the commits that were left out, by cause. */
  skipped: { byBots: number; shallow: number };
  isShallow: boolean;
}

const COMMITS_PER_BATCH = 16;

/** Grades work that is already done. It calls no agent and writes nothing. */
export async function gradeHistory(
  root: string,
  documents: readonly InstructionFile[],
  checks: Check[],
  { conversations: path, commits: range, diff, since, lastCommits }: Selection,
  signal?: AbortSignal,
): Promise<GradedHistory> {
  const isDefault = [path, range, diff].every((choice) => choice === undefined);
  const readLog = async (): Promise<LoggedCommit[]> => {
    if (isDefault && lastCommits) return listCommits(root, String(lastCommits));
    return isDefault || range !== undefined ? listCommits(root, range, since) : [];
  };
  const [repo, logged, lacksHistory] = await Promise.all([readRepoFacts(root), readLog(), isShallow(root)]);
  const found =
    isDefault || path !== undefined
      ? await findConversations(new RepoLayout(repo), { path, since, signal })
      : undefined;
  const withDiffs = logged.filter(({ isRoot }) => !(isRoot && lacksHistory));
  const commits = withDiffs.filter(({ isByBot }) => !isByBot);

  const todo: Batch[] = [
    ...(found?.groups ?? []).map((files) => ({ files })),
    ...(diff === undefined ? [] : [{ diffBase: await mergeBaseOf(root, diff) }]),
  ];
  for (let at = 0; at < commits.length; at += COMMITS_PER_BATCH)
    todo.push({ commits: commits.slice(at, at + COMMITS_PER_BATCH) });
  const scope = {
    repo,
    checks,
    documents: documents.map(({ path }) => path),
    rules: found && quotedRules(checks, documents),
    since: since ?? -Infinity,
    takesAll: path !== undefined,
  };
  const batches = await gradeAll(todo, scope, signal);
  return {
    scope,
    batches,
    isOlder: await compareWithRules(
      root,
      documents,
      checks,
      batches.flatMap(({ works }) => works),
    ),
    unreadable: [...(found?.unreadable ?? []), ...batches.flatMap(({ unreadable }) => unreadable)],
    places: found?.places ?? [],
    isShallow: lacksHistory,
    skipped: { byBots: withDiffs.length - commits.length, shallow: logged.length - withDiffs.length },
  };
}
