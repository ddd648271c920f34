import type { Design, Method, Verdict } from '../../experiments/types.js';
import type { Plan, Run } from '../../ledger/types.js';
import type { Case } from '../../suite/types.js';
import { count } from '../view/numbers.js';
import type { CsvRow, View } from '../view/view.js';
import type { Background, SummaryHead } from './types.js';

/**
 * The half of a mode that needs no agent: which trials it wants, and what they show. `Results` is the mode's part of
 * summary.json. A mode whose verdicts are about checks is easier to make with `ruleMode`.
 */
export interface TrialMode<D extends Design = Design, V extends Verdict = Verdict, Results extends object = object>
  extends Method<D, V>, ModeFacts<D> {
  runsTrials: true;
  /** Any `notes` in the results are added to those of the run. */
  results(run: Run<D>, verdicts: V[], isStopped: boolean, background?: Background): Results & { notes?: string[] };
  /** Returns the rows of summary.csv. `verify` also calls it on the summaries of earlier releases. */
  rows(summary: SummaryHead & Results): CsvRow[];
  /** Returns further counts of a summary that `verify` should compare with the ledger. */
  otherCounts?(summary: SummaryHead & Results): CsvRow[];
  view(summary: SummaryHead & Results, run: Run<D>, background?: Background): ModeView;
  /** If true, the result stands although no trial was judged. */
  needsNoTrials?(summary: SummaryHead & Results): boolean;
}

export interface ModeFacts<D extends Design> {
  /** The name is also the command, and the `kind` of the mode's designs. */
  name: string;
  /** Describes the plan before the user approves it. A case has trials of its own in each `series`, by default an arm. */
  describePlan(plan: Plan<D>): { scope: string; series?: 'arm' | 'depth' | null };
  /**
   * If true, its trials in the present arm are a fair sample of the user's own instructions, so `trend` follows them
   * and `check` can gate on them.
   */
  measuresRates: boolean;
  /** If `report --regrade` must refuse its runs, this completes the sentence "This is a NAME run, ...". */
  whyNotRegraded?: string;
}

export type ModeView = Omit<
  View,
  'mode' | 'run' | 'createdAt' | 'toolVersion' | 'simulated' | 'facts' | 'alerts' | 'notes' | 'footnote' | 'csv'
>;

export function isRunOf<D extends Design>({ name }: ModeFacts<D>, run: Run): run is Run<D> {
  return run.plan.design.kind === name;
}

export function describeSuite({ cases }: Plan): string {
  const checksIn = (some: Case[]): number => some.flatMap(({ checks }) => checks).length;
  const [own, pool] = [cases.filter(({ jobs }) => !jobs), cases.find(({ jobs }) => jobs)];
  const ofCases = `${count(checksIn(own), 'check')} in ${count(own.length, 'case')}`;
  if (!pool) return ofCases;
  const jobs = new Set(pool.jobs!.map(({ id }) => id)).size;
  const ofPool = `${count(pool.checks.length, 'standing check')} on ${count(jobs, 'job')}`;
  return own.length > 0 ? `${ofCases} and ${ofPool}` : ofPool;
}
