import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Tinypool } from 'tinypool';
import { packageRoot } from '../package.js';
import { groupBy } from '../text/group-by.js';
import { withScratch } from '../workspace/scratch.js';
import type { Batch, AuditSettings } from './batches.js';
import type { GradedBatch } from './worker.js';

export type BatchWithGrades = GradedBatch & { batch: Batch };

/** Each thread takes about 100 MB. */
const MOST_THREADS = 4;

/** Reads and grades the batches side by side. Only grades and excerpts come back, so memory stays level. */
export async function gradeAll(
  batches: readonly Batch[],
  scope: AuditSettings,
  signal?: AbortSignal,
): Promise<BatchWithGrades[]> {
  if (batches.length === 0) return [];
  // A thread that is stopped cannot remove its temp files, and a copy of a database may hold secrets.
  return withScratch(scope.repo.root, (scratch) => gradeInThreads(batches, scope, scratch, signal));
}

async function gradeInThreads(
  batches: readonly Batch[],
  scope: AuditSettings,
  scratch: string,
  signal?: AbortSignal,
): Promise<BatchWithGrades[]> {
  const threads = Math.min(availableParallelism(), MOST_THREADS, batches.length);
  const filename = join(packageRoot, 'dist/audit/worker.js');
  const env = { ...process.env, TMPDIR: scratch };
  const pool = new Tinypool({ filename, env, minThreads: threads, maxThreads: threads, workerData: scope });
  const known = new Map<string, unknown>();
  const shared = <Value>(value: Value): Value => {
    const key = JSON.stringify(value);
    if (!known.has(key)) known.set(key, value);
    return known.get(key) as Value;
  };
  const run = async (batch: Batch): Promise<BatchWithGrades> => {
    const graded = (await pool.run(batch, { signal })) as GradedBatch;
    // Most work got the same instructions and the same grades, and one copy of each is enough.
    for (const work of graded.works) {
      work.instructions &&= work.instructions.map(shared);
      work.grades = work.grades.map((grade) =>
        grade.violation ? { ...grade, circumstances: shared(grade.circumstances) } : shared(grade),
      );
    }
    return { ...graded, batch };
  };
  try {
    const related = groupRelated(await Promise.all(batches.map(run)));
    const filesOf = ({ batch }: BatchWithGrades): string[] => ('files' in batch ? batch.files : []);
    return await Promise.all(
      related.map(async (group) => (group.length === 1 ? group[0]! : run({ files: group.flatMap(filesOf) }))),
    );
  } finally {
    await pool.destroy();
  }
}

/**
 * A resume or a fork starts with actions of another conversation, under an id of its own. That shows only once both
 * have been read, so the batches that share actions are grouped here, to be graded again as one.
 */
function groupRelated(graded: BatchWithGrades[]): BatchWithGrades[][] {
  const leaders = graded.map((_, index) => index);
  const leaderOf = (index: number): number =>
    leaders[index] === index ? index : (leaders[index] = leaderOf(leaders[index]!));
  const starters = new Map(graded.map(({ fingerprints }, index) => [fingerprints[0], index]));
  for (const [index, { fingerprints }] of graded.entries()) {
    for (const fingerprint of fingerprints) leaders[leaderOf(starters.get(fingerprint) ?? index)] = leaderOf(index);
  }
  return [...groupBy(graded.keys(), leaderOf).values()].map((group) => group.map((index) => graded[index]!));
}
