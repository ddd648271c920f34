import { join } from 'node:path';
import { withScratch } from './scratch.js';
import { type SnapshotRequest, takeSnapshot } from './snapshot.js';
import type { Snapshot, Workspaces } from './types.js';
import { openWorkspaces } from './workspaces.js';

/** Opens workspaces for work outside a run, on a snapshot that is thrown away afterwards. */
export function withWorkspaces<Result>(
  source: Omit<SnapshotRequest, 'into'>,
  settings: Omit<Parameters<typeof openWorkspaces>[0], 'snapshot'>,
  work: (workspaces: Workspaces, snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  return withScratch(settings.root, async (scratch) => {
    const snapshot = await takeSnapshot({ ...source, into: join(scratch, 'snapshot') });
    const workspaces = await openWorkspaces({ ...settings, snapshot });
    try {
      return await work(workspaces, snapshot);
    } finally {
      await workspaces.close();
    }
  });
}
