import type { Outcome } from '../evidence/results.js';
import type { Bucket } from '../stats/bucket.js';
import type { JobCount } from '../stats/drop.js';
import type { Gate } from '../stats/gate.js';
import type { Case, Check } from '../suite/types.js';

export type { Bucket, Gate };

export interface Sampling {
  /** Each arm and depth gets exactly this many trials. Without it, sampling is adaptive. */
  runs?: number;
  maxRuns: number;
  /** A series of the pool may run this far, while a check has had fewer than `maxRuns` judged trials. */
  poolMaxRuns?: number;
}

/** Each mode extends these settings. Plans store them, so they must be plain JSON. */
export interface Design extends Sampling {
  /** The kind is the name of the mode. */
  kind: string;
  /** If set, every task gets the same number of trials in exactly these arms, and `verify` counts them. */
  arms?: string[];
}

/**
 * A method chooses a mode's trials. It is pure, so that forecasts and benchmarks can play it out on made-up results.
 */
export interface Method<D extends Design = Design, V extends Verdict = Verdict> {
  /** Returns one study for each agent and case or task, in that order. */
  studies(experiment: Experiment<D>): Study<V>[];
  /** Says what the design's gate can tell apart. A design with no gate gives undefined. */
  describeGate?(design: D): string | undefined;
  /** Tells a forecast which series do worse when there is something to find. The default is the hidden arm. */
  doesWorse?(design: D, series: Series, check: string): boolean;
  /** If an agent's trials at a depth go on from summaries of their padding, this is the most that they share. */
  mostSummaries?(experiment: Experiment<D>): number;
  /** If true, results decide which arms come next, even with a fixed number of runs. */
  searches?: boolean;
  /** If true, a check gets trials even if its rule is gone, because the effect of an edit on it still matters. */
  triesAnEdit?: boolean;
  /** If true, an adaptive run shows its first results, and asks before it goes on. */
  pausesEarly?: boolean;
  /** If true, each round of trials is shuffled, so that no agent always goes first. */
  shuffles?: boolean;
}

export interface Experiment<D extends Design = Design> {
  design: D;
  agents: readonly string[];
  cases: readonly Case[];
  tasks: readonly string[];
  /** For each agent, this lists the checks whose rule never reaches its model. */
  undelivered: Readonly<Record<string, readonly string[]>>;
}

/** The trials of a series are repeats of one another. */
export interface Series {
  arm: string;
  /** The depth is the number of tokens of padding. */
  depth: number;
  /** Tells fresh trials from earlier ones of the same arm and depth. */
  stage?: string;
}

/** An observation gives one trial's outcome by check id. A task has one outcome, under its own id. */
export type Observation = Readonly<Record<string, Outcome>>;

export interface Trials {
  /** One for each slot from 0, with no gap, so in the order of starting. Only these may decide a stop. */
  ordered: readonly Observation[];
  /**
   * These are outages that were retried, and results that came in ahead of an unfinished slot. They count in tallies.
   */
  unordered: readonly Observation[];
  /** Only trials of the pool have this. It gives the job of each ordered trial, by its place in the pool. */
  jobs?: readonly number[];
  /** The CLI compacted the context during the trials of these observations. */
  compacted?: ReadonlySet<Observation>;
}

/** Returns a study's own trials or, given a `subject`, those of the same agent on another case. */
export type History = (series: Series, subject?: string) => Trials;

/** Asks for slots 0 to `upTo - 1` of a series. Slot n uses wording n modulo the number of wordings. */
export interface Demand extends Series {
  upTo: number;
  prompts?: readonly string[];
  /** In the pool, this decides what a slot runs instead. */
  choose?: (slot: number) => Choice;
}

export interface Choice {
  /** This is the job's place in the pool. */
  wording: number;
  /** These checks still want trials. If none of them needs a judge, that call is saved. */
  open: readonly Check[];
}

/** A study is the part of an experiment that concerns one agent and one case or task. It has no side effects. */
export interface Study<V> {
  agent: string;
  /** The subject is the id of a case or task. */
  subject: string;
  /** This is another subject of the same agent, whose trials can change what this study wants. */
  follows?: string;
  /** Returns the trials that are wanted now. The study is over when every demand is met. */
  next(history: History): Demand[];
  conclude(history: History): V[];
}

export interface Tally extends Pick<JobCount, 'byJob'> {
  assigned: number;
  passed: number;
  failed: number;
  notExercised: number;
  outages: number;
  rate: number | null;
  operationalRate: number | null;
  interval: [number, number] | null;
  /** The trials were jobs, which need not give the check an occasion. */
  onJobs?: true;
}

export interface Verdict {
  agent: string;
  check?: string;
  gate?: Gate;
}

export interface CheckVerdict extends Verdict {
  /** A standing check has no case. */
  case: string | null;
  check: string;
}
