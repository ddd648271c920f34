import { compactSession } from '../../../agents/sessions.js';
import { DEFAULT_TIMEOUT_SECONDS, plannedArm } from '../../../pipeline/cases/case-trials.js';
import type { OpenRun } from '../../../pipeline/planner.js';
import type { SummaryCall, TrialJob, TrialRequest } from '../../../runner/job.js';
import { type DecayDesign, type HistoryFacts, isSummarised, paddingModeOf } from '../design.js';
import { summaryFor } from '../summaries.js';
import { type HistoryKey, HistoryStore } from './store.js';

/** Finds the stored session that each trial goes on from. */
export class Forks {
  private readonly store: HistoryStore;

  /** A run whose histories are gone is refused here, before it pays for another trial. */
  constructor(private readonly run: OpenRun<DecayDesign>) {
    this.store = new HistoryStore(run.folder);
    for (const { agent, cwd, depths, opening } of run.plan.design.histories ?? []) {
      for (const { tokens: depth } of depths)
        if (depth > 0 || opening.length > 0) this.store.load({ agent, cwd, depth });
    }
  }

  startOf(request: TrialRequest, cwd = ''): Pick<TrialJob, 'fork' | 'filler'> {
    const key = this.keyOf(request, cwd);
    if (key.depth === 0 && this.factsOf(key).opening.length === 0) return {};
    const filler = key.summary !== undefined ? `summary ${key.summary + 1}` : key.depth > 0 ? 'work' : 'opening';
    return { fork: this.store.load(key), filler };
  }

  missingSummary(request: TrialRequest, cwd = ''): SummaryCall | undefined {
    const key = this.keyOf(request, cwd);
    if (key.summary === undefined || this.store.has(key)) return undefined;
    const { plan, local } = this.run;
    const { base, setup } = this.factsOf(key);
    const agent = local.agent(key.agent);
    return async ({ maxCost, signal, onStart }) => {
      const fork = this.store.load({ ...key, summary: undefined });
      const workspace = await (await local.workspaces('repo')).open({ arm: plannedArm(plan, 'present'), base, setup });
      try {
        onStart();
        const { session, reply } = await compactSession(agent, workspace, {
          fork,
          signal,
          cwd: cwd || undefined,
          maxCost: agent.capsCost ? maxCost : undefined,
          timeoutMs: 1000 * Math.max(plan.timeoutSeconds ?? 0, DEFAULT_TIMEOUT_SECONDS),
        });
        const { usage, ending, model } = reply.transcript;
        if (session) this.store.save(key, session);
        // A completed call with nothing to fork would be paid for again and again.
        if (session || ending.kind !== 'completed') return { usage, ending, model };
        return { usage, model, ending: { kind: 'outage', cause: 'evidence', detail: 'It stored no conversation.' } };
      } finally {
        await workspace.close();
      }
    };
  }

  private keyOf({ agent, depth, slot }: TrialRequest, cwd: string): HistoryKey {
    const mode = paddingModeOf(this.run.plan.design, agent);
    return { agent, cwd, depth, summary: isSummarised(depth, mode) ? summaryFor(slot) : undefined };
  }

  private factsOf(key: HistoryKey): HistoryFacts {
    return this.run.plan.design.histories!.find(({ agent, cwd }) => agent === key.agent && cwd === key.cwd)!;
  }
}
