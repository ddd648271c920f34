import { dirname } from 'node:path';
import type { Graders } from '../checks/graders.js';
import { needsGrader, needsJudge } from '../checks/needs.js';
import { brokenLinks } from '../ledger/integrity.js';
import { runFoldersIn } from '../ledger/locate.js';
import { readPlan, readRun, refuseChangedFiles, trialsOf, unlessDamaged } from '../ledger/read.js';
import type { Run, TrialRecord } from '../ledger/types.js';
import { meaningOf } from '../suite/meaning.js';
import type { Check } from '../suite/types.js';
import { sha256 } from '../text/hash.js';
import type { TrialJob, TrialResult } from './job.js';
import { lastChangeIn } from './shared-folders.js';
import { checksKnownTo, gradeAgain, storedResult } from './stored.js';

const KEEPS_FOR_MS = 7 * 24 * 60 * 60 * 1000;

interface Candidate {
  run: Pick<Run, 'name' | 'folder'>;
  record: TrialRecord;
  isKnown: (check: Check) => boolean;
}

const NO_GRADERS: Graders = {
  run: () => Promise.resolve({ code: null, output: '' }),
  judge: () => Promise.resolve(null),
};

/** Hands out hidden-arm trials of recent runs, each at most once, in the order in which they started. */
export class Reuse {
  private readonly candidates = new Map<string, Candidate[]>();
  /** An alias such as `sonnet` can move, so this has the model that answers for each agent in this run. */
  private readonly models = new Map<string, string | null>();
  private lastChanges: number[] | undefined;

  constructor(
    private readonly run: Run,
    private readonly sharedFolders: readonly string[],
    fresh: boolean,
  ) {
    const own = trialsOf(run);
    for (const record of own) this.observe(record);
    if (fresh || !run.plan.agents.some(({ key }) => this.isReusable(key))) return;
    const used = new Set(own.map(({ reusedFrom }) => reusedFrom));
    for (const candidate of recentTrials(run)) {
      const { inputKey = '', id } = candidate.record;
      if (used.has(`${candidate.run.name}/${id}`)) continue;
      this.candidates.set(inputKey, [...(this.candidates.get(inputKey) ?? []), candidate]);
    }
  }

  /** Returns a hash of all that the agent sees, and of the checks that cannot be tried again on evidence alone. */
  keyOf(job: TrialJob): string | undefined {
    if (job.arm.name !== 'hidden' || this.run.plan.tasks.length > 0 || !this.isReusable(job.agent)) return undefined;
    const { agents, snapshots, environment, createdAt } = this.run.plan;
    const lastChanges = (this.lastChanges ??= this.sharedFolders.map(lastChangeIn));
    // After a change since the run began, nobody can tell which state a trial has.
    if (lastChanges.some((time) => time > Date.parse(createdAt))) return undefined;
    const { prompt, history, fork, followUps, base, setup, dirty, gitHooks, cwd, timeoutMs, reach } = job;
    const agent = agents.find(({ key }) => key === job.agent);
    const seen = [agent, snapshots[job.snapshot], environment, prompt, history, base, setup, cwd, timeoutMs, reach];
    // These count only where they are set, so that trials stored before they existed keep their keys.
    const extras = [fork, followUps, dirty, gitHooks];
    const judges = job.checks.some(needsJudge) ? [this.run.plan.judge ?? agent] : [];
    return sha256(
      JSON.stringify([
        ...seen,
        ...(extras.some(Boolean) ? [extras] : []),
        ...judges,
        lastChanges,
        job.checks.filter(needsGrader).map(meaningOf),
      ]),
    );
  }

  /** Returns true until a trial of this run has shown which model answers. */
  isUndecided({ agent, arm }: { agent: string; arm: string }): boolean {
    return arm === 'hidden' && this.candidates.size > 0 && !this.models.has(agent);
  }

  observe(record: TrialRecord): void {
    if (record.ending.kind === 'completed' && !record.reusedFrom) this.models.set(record.agent, this.modelOf(record));
  }

  async take(job: TrialJob, key: string): Promise<TrialResult | undefined> {
    const model = this.models.get(job.agent);
    const candidates = this.candidates.get(key) ?? [];
    const index = model ? candidates.findIndex(({ record }) => this.modelOf(record) === model) : -1;
    const [candidate] = index < 0 ? [] : candidates.splice(index, 1);
    const stored = candidate && unlessDamaged(() => intactResult(candidate));
    if (!stored) return undefined;
    const { isKnown } = candidate;
    return { ...stored, results: await gradeAgain(stored, job.checks, { keeps: needsGrader, isKnown }, NO_GRADERS) };
  }

  private modelOf(record: TrialRecord): string | null {
    return record.model ?? this.run.plan.agents.find(({ key }) => key === record.agent)?.model ?? null;
  }

  private isReusable(agentKey: string): boolean {
    return this.run.plan.agents.some(({ key, kind, version }) => key === agentKey && kind !== 'command' && version);
  }
}

function intactResult({ run, record }: Candidate): TrialResult {
  refuseChangedFiles(run, record);
  return storedResult(run, record);
}

function recentTrials(current: Run): Candidate[] {
  const since = Date.now() - KEEPS_FOR_MS;
  return runFoldersIn(dirname(current.folder))
    .filter((folder) => folder !== current.folder)
    .flatMap((folder) => unlessDamaged(() => reusableTrialsIn(folder, since)) ?? []);
}

function reusableTrialsIn(folder: string, since: number): Candidate[] {
  if (Date.parse(readPlan(folder).createdAt) < since || brokenLinks(folder).length > 0) return [];
  const { name, plan, records } = readRun(folder);
  const isKnown = checksKnownTo(plan);
  return trialsOf({ records })
    .filter(({ inputKey, reusedFrom, worker }) => inputKey && !reusedFrom && !worker?.ownSettings)
    .filter(({ results }) => Object.values(results).every(({ outcome }) => outcome !== 'outage'))
    .sort((a, b) => Number(a.id) - Number(b.id))
    .map((record) => ({ run: { name, folder }, record, isKnown }));
}
