import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../../agents/types.js';
import { UserError } from '../../errors.js';
import { findInstructions } from '../../instructions/find.js';
import { snapshotsFolder } from '../../ledger/layout.js';
import type { Plan } from '../../ledger/types.js';
import { Site } from '../../runner/site.js';
import { openSnapshot, takeSnapshot } from '../../workspace/snapshot.js';
import type { Snapshot } from '../../workspace/types.js';
import { repoSource } from '../cases/suite.js';
import type { Mode, Project, Session, Stage } from '../mode.js';
import type { Cleanup } from './cleanup.js';

export function openStage(
  { hide }: Pick<Mode, 'hide'>,
  { project, display, signal }: Session,
  { plan, folder, agents }: { plan: Plan; folder: string; agents: readonly Agent[] },
  cleanup: Cleanup,
): Stage {
  const snapshotOf = async (key: string): Promise<Snapshot> => {
    const stored = snapshotFolderOf(folder, key);
    const snapshot = await (existsSync(stored) || key !== 'repo' ? openSnapshot(stored) : retake(project, stored));
    if (snapshot.hash === plan.snapshots[key]) return snapshot;
    throw new UserError(
      'This needs the code as the run saw it, but the run keeps no copy of that, and the checkout has changed.',
      'Check out that state again, or start a new run.',
    );
  };
  const site = new Site({ root: project.root, agents, environment: plan.environment, snapshotOf, hide, signal });
  cleanup.add(() => site.close());
  const tell = (text: string): void => display.onEvent({ type: 'notice', level: 'info', text });
  return { plan, project, site, runFolder: folder, snapshotOf, tell, signal };
}

export function snapshotFolderOf(runFolder: string, key: string): string {
  return join(snapshotsFolder(runFolder), encodeURIComponent(key));
}

/** A complete run drops its snapshot. The checkout can stand in for it while its code is the same. */
async function retake(project: Project, into: string): Promise<Snapshot> {
  return takeSnapshot({ ...repoSource(project, (await findInstructions(project.root)).files), into });
}
