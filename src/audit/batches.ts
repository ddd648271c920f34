import { leavesOfCheck } from '../checks/needs.js';
import { isKind } from '../suite/leaves.js';
import { evidenceOfConversation } from './conversations/evidence.js';
import { fingerprintsOf, joinConversations } from './conversations/lineage.js';
import { readGroup } from './conversations/read.js';
import { readCommits } from './git/commits.js';
import type { LoggedCommit } from './git/log.js';
import { readDiff } from './git/working-tree.js';
import type { AuditChecks } from './grade.js';
import type { RepoFacts, RepoLayout } from './repo-layout.js';
import type { UnreadableFile, WorkWithEvidence } from './types.js';

/** A thread reads and grades one batch at a time. */
export type Batch = { files: string[] } | { commits: LoggedCommit[] } | { diffBase: string };

/** These settings are the same for all batches of an audit. */
export interface AuditSettings extends AuditChecks {
  repo: RepoFacts;
  /** Conversations that ended before this time are left out. */
  since: number;
  /** If true, every conversation that is found counts as this repo's. */
  takesAll: boolean;
}

export interface ReadBatch {
  items: WorkWithEvidence[];
  unreadable: UnreadableFile[];
  /** Each action of a main agent has one. A batch that shares one with another holds a resume or a fork of it. */
  fingerprints: number[];
}

export async function readBatch(batch: Batch, scope: AuditSettings, layout: RepoLayout): Promise<ReadBatch> {
  const { repo, since, takesAll, checks } = scope;
  if ('files' in batch) {
    const isWanted = (cwd: string, updatedAt: number): boolean =>
      updatedAt >= since && (takesAll || layout.owns({ cwd }));
    const { conversations, unreadable } = await readGroup(batch.files, isWanted);
    const items = joinConversations(conversations)
      .filter(({ events }) => events.length > 0 && events.at(-1)!.time >= since)
      .map((whole) => evidenceOfConversation(whole, layout));
    return { items, unreadable, fingerprints: fingerprintsOf(conversations.filter(({ subagent }) => !subagent)) };
  }
  const readsSyntax = checks.flatMap(leavesOfCheck).some((leaf) => isKind(leaf, 'ast'));
  if ('commits' in batch) return { ...(await readCommits(repo.root, batch.commits, readsSyntax)), fingerprints: [] };
  const diff = await readDiff(repo.root, batch.diffBase);
  const unreadable = diff.evidence.files
    .filter(({ isUnread }) => isUnread)
    .map(({ path }) => ({ file: path, reason: 'it is over 2 MB, or git takes it for binary' }));
  return { items: [diff], unreadable, fingerprints: [] };
}
