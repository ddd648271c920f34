// A thread of the pool that `gradeAll` starts.
import { workerData } from 'node:worker_threads';
import { type Batch, readBatch, type AuditSettings } from './batches.js';
import { gradeWork } from './grade.js';
import { RepoLayout } from './repo-layout.js';
import type { GradedWork, UnreadableFile } from './types.js';

export interface GradedBatch {
  works: GradedWork[];
  unreadable: UnreadableFile[];
  fingerprints: Float64Array;
}

// Tinypool puts data of its own first.
const [, scope] = workerData as [unknown, AuditSettings];
const layout = new RepoLayout(scope.repo);

export default async function gradeBatch(batch: Batch): Promise<GradedBatch> {
  const { items, unreadable, fingerprints } = await readBatch(batch, scope, layout);
  const works = [];
  for (const item of items) works.push(await gradeWork(scope, item));
  return { works, unreadable, fingerprints: Float64Array.from(fingerprints) };
}
