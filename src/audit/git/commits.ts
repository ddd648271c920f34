import { emptyEvidence } from '../../evidence/evidence.js';
import type { UnreadableFile, WorkWithEvidence } from '../types.js';
import { readBlobs } from './blobs.js';
import { DIFF_OPTIONS, DIFF_SETTINGS, filesOfPatch } from './changes.js';
import { diffCommits } from './diffs.js';
import type { LoggedCommit } from './log.js';

/** A commit whose files git lacks is named, and the others are read all the same. */
export async function readCommits(
  root: string,
  commits: readonly LoggedCommit[],
  needsContent: boolean,
): Promise<{ items: WorkWithEvidence[]; unreadable: UnreadableFile[] }> {
  const args = [...DIFF_SETTINGS, 'diff-tree', '--stdin', '--always', '--root', '-r', ...DIFF_OPTIONS];
  const [items, unreadable]: [WorkWithEvidence[], UnreadableFile[]] = [[], []];
  for (const { commits: some, output } of await diffCommits(root, args, commits)) {
    if (output) items.push(...(await itemsOf(root, some, output, needsContent)));
    else
      unreadable.push(
        ...some.map(({ id }) => ({ file: `Commit ${id}`, reason: 'this clone lacks some of its files' })),
      );
  }
  return { items, unreadable };
}

/** Splits git's diffs of all commits. Whole files are read only if `needsContent`. */
async function itemsOf(
  root: string,
  commits: readonly LoggedCommit[],
  output: Buffer,
  needsContent: boolean,
): Promise<WorkWithEvidence[]> {
  // Each line of a diff starts with a sign or a keyword, so an id on a line of its own starts the next commit.
  const starts = [0];
  for (const { id } of commits.slice(1)) starts.push(output.indexOf(`\n${id}\n`, starts.at(-1)) + 1);
  const diffs = commits.map(({ id }, index) => {
    const patch = output.toString('utf8', starts[index]! + id.length + 1, starts[index + 1]);
    return { patch, files: filesOfPatch(patch) };
  });

  const wanted = diffs.flatMap(({ files }) => files).filter((file) => needsContent && file.added.length > 0);
  const blobs = await readBlobs(
    root,
    wanted.map(({ blob }) => blob!),
  );
  for (const file of wanted) file.content = blobs.get(file.blob!)?.toString();

  return commits.map(({ id, time, subject, body, agent }, index) => ({
    work: {
      source: agent ? 'agent-commits' : 'other-commits',
      id,
      startedAt: time,
      endedAt: time,
      agent,
      reopen: `git show ${id.slice(0, 12)}`,
    },
    evidence: { ...emptyEvidence(), root, prompt: subject, ...diffs[index]!, commits: [{ subject, body }] },
  }));
}
