import type { Agent } from '../../agents/types.js';
import { messageOf, UserError } from '../../errors.js';
import { packageVersion } from '../../package.js';
import type { TrialJob, TrialResult, TrialTracker } from '../../runner/job.js';
import { outageOf } from '../../runner/outages.js';
import { performTrial } from '../../runner/perform.js';
import { SERVICE_FOLDER } from '../../tasks/bundled.js';
import type { Workspaces } from '../../workspace/types.js';
import { openWorkspaces } from '../../workspace/workspaces.js';
import { type Chunk, type Offer, offerSchema, type Report } from '../messages.js';
import { requireAgent, requireEnvironment, requireJudge, requireShares } from './requirements.js';
import type { WorkerContext } from './types.js';

interface Preparation {
  fetch(hash: string, offset: number): Promise<Chunk>;
  onChange(): void;
  signal: AbortSignal;
}

/** Holds the agents and workspaces that a worker has set up for one run, and its reasons for declining others. */
export class RunResources {
  private readonly agents = new Map<string, Agent>();
  private readonly workspaces = new Map<string, Workspaces>();
  private readonly declined = new Set<string>();
  private judge: Agent | undefined;
  private preparing = true;

  constructor(private readonly context: WorkerContext) {}

  get state(): Pick<Report, 'agents' | 'ready' | 'preparing' | 'declined'> {
    const agents = Object.fromEntries([...this.agents].map(([key, { identity }]) => [key, identity.settingsHash]));
    return { agents, ready: [...this.workspaces.keys()], preparing: this.preparing, declined: [...this.declined] };
  }

  /** Prepares one snapshot after another, so that trials can start on the first. It never rejects. */
  async prepare(offered: { toolVersion: string }, preparation: Preparation): Promise<void> {
    const attempt = async (step: () => Promise<unknown>): Promise<void> => {
      if (preparation.signal.aborted) return;
      await step().catch((error: unknown) => preparation.signal.aborted || this.decline(error));
      preparation.onChange();
    };
    await attempt(async () => {
      if (offered.toolVersion !== packageVersion()) {
        throw new Error(`it has agents-bench ${packageVersion()}, and the coordinator ${offered.toolVersion}.`);
      }
      const offer = offerSchema.parse(offered);
      requireEnvironment(offer, this.context);
      this.judge = offer.judge && (await requireJudge(offer.judge, this.context));
      for (const planned of offer.agents) {
        await attempt(async () => this.agents.set(planned.key, await requireAgent(planned, this.context)));
      }
      for (const key of this.agents.size > 0 ? Object.keys(offer.snapshots) : []) {
        await attempt(async () => this.workspaces.set(key, await this.open(offer, key, preparation)));
      }
    });
    this.preparing = false;
    preparation.onChange();
  }

  async perform(job: TrialJob, signal: AbortSignal, turnStarts: TrialTracker['turnStarts']): Promise<TrialResult> {
    const [agent, workspaces] = [this.agents.get(job.agent), this.workspaces.get(job.snapshot)];
    if (!agent || !workspaces) return outageOf(job, 'harness', 'It did not agree to this agent or snapshot.');
    return performTrial({ job, agent, judge: this.judge, signal, turnStarts }, workspaces);
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.workspaces.values()].map((workspaces) => workspaces.close()));
  }

  private async open(offer: Offer, key: string, { fetch, signal }: Preparation): Promise<Workspaces> {
    const { context } = this;
    const { hash, shared } = offer.snapshots[key]!;
    const root = offer.bundled ? await context.serviceRoot() : context.root;
    const share = await requireShares(shared, root, offer.bundled ? ['node_modules'] : context.config.share);
    const snapshot = await context.snapshots.get(hash, offer.instructionPaths, (offset) => {
      if (offset === 0) context.log(`Fetching snapshot ${hash.slice(0, 12)}`);
      return fetch(hash, offset);
    });
    const hide = offer.bundled ? [SERVICE_FOLDER, `${context.root}/.agents-bench/reports`] : [];
    const { prepare, network } = offer;
    return openWorkspaces({ snapshot, root, sandbox: context.sandbox, share, prepare, network, hide, signal });
  }

  private decline(error: unknown): void {
    const reason = error instanceof UserError ? error.problem : messageOf(error);
    if (!this.declined.has(reason)) this.context.log(`This worker declines: ${reason}`);
    this.declined.add(reason);
  }
}
