import { join } from 'node:path';
import type { Agent } from '../agents/types.js';
import type { Plan } from '../ledger/types.js';
import type { Snapshot, Workspaces } from '../workspace/types.js';
import { openWorkspaces } from '../workspace/workspaces.js';
import type { Executor, TrialJob, TrialResult, TrialTracker } from './job.js';
import { performTrial } from './perform.js';

interface LocalSettings {
  root: string;
  agents: readonly Agent[];
  judge?: Agent;
  environment: Plan['environment'];
  snapshotOf(key: string): Promise<Snapshot>;
  /** No trial may see these paths. */
  hide?: string[];
  signal: AbortSignal;
}

/** This machine's agents and workspaces. `prepare` runs once for each snapshot, when that is first needed. */
export class LocalExecutor implements Executor {
  private readonly opened = new Map<string, Promise<Workspaces>>();

  constructor(private readonly settings: LocalSettings) {}

  agent(key: string): Agent {
    const agent = this.settings.agents.find(({ identity }) => identity.key === key);
    if (!agent) throw new Error(`No agent "${key}" was resolved.`);
    return agent;
  }

  judgeOf(agentKey: string): Agent {
    return this.settings.judge ?? this.agent(agentKey);
  }

  snapshotOf(key: string): Promise<Snapshot> {
    return this.settings.snapshotOf(key);
  }

  workspaces(key: string): Promise<Workspaces> {
    const { root, environment, hide, signal } = this.settings;
    const opening =
      this.opened.get(key) ??
      this.settings
        .snapshotOf(key)
        .then((snapshot) => openWorkspaces({ ...environment, snapshot, root, hide, signal }));
    this.opened.set(key, opening);
    return opening;
  }

  /** Returns the folders of the checkout that this snapshot's trials share. */
  async sharedFolders(key: string): Promise<string[]> {
    return (await this.workspaces(key)).shared.map((path) => join(this.settings.root, path));
  }

  async perform(job: TrialJob, tracker: TrialTracker, signal: AbortSignal): Promise<TrialResult> {
    return performTrial(
      { job, agent: this.agent(job.agent), judge: this.settings.judge, tracker, signal },
      await this.workspaces(job.snapshot),
    );
  }

  async close(): Promise<void> {
    const opened = await Promise.allSettled(this.opened.values());
    this.opened.clear();
    for (const result of opened) if (result.status === 'fulfilled') await result.value.close();
  }
}
