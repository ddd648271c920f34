import type { Outcome } from '../evidence/results.js';
import type { Bucket } from '../stats/bucket.js';
import type { Change } from '../stats/duel.js';
import type { Gate } from '../stats/gate.js';
import type { Case } from '../suite/types.js';
import type { Design } from './design.js';

export type { Bucket, Gate };

export interface Experiment<D extends Design = Design> {
  design: D;
  agents: readonly string[];
  cases: readonly Case[];
  tasks: readonly string[];
  /** By agent: the checks whose rule never reaches its model. */
  undelivered: Readonly<Record<string, readonly string[]>>;
}

/** Trials that are repeats of one another. */
export interface Series {
  arm: string;
  /** Tokens of padding. */
  depth: number;
  /** Tells fresh trials from earlier ones of the same arm and depth. */
  stage?: string;
}

/** One trial's outcome for each check, by id. A task has one, under its own id. */
export type Observation = Readonly<Record<string, Outcome>>;

export interface Trials {
  /** One for each slot from 0, with no gap, so in the order of starting. Only these may decide a stop. */
  ordered: readonly Observation[];
  /** Outages that were retried, and results that came in ahead of an unfinished slot. They count in tallies. */
  unordered: readonly Observation[];
}

/** A study's own trials or, given a `subject`, those of the same agent on another case. */
export type History = (series: Series, subject?: string) => Trials;

/** Asks for slots 0 to `upTo - 1` of a series. Slot n uses wording n modulo the number of wordings. */
export interface Demand extends Series {
  upTo: number;
  /** Replaces the case's wordings. */
  prompts?: readonly string[];
}

/** The part of an experiment that concerns one agent and one case or task. Pure. */
export interface Study<Verdict> {
  agent: string;
  subject: string;
  /** Another subject of the same agent, whose trials can change what this study wants. */
  follows?: string;
  /** What is wanted now. The study is over when every demand is met. */
  next(history: History): Demand[];
  conclude(history: History): Verdict[];
}

export interface Tally {
  assigned: number;
  passed: number;
  failed: number;
  notExercised: number;
  outages: number;
  rate: number | null;
  operationalRate: number | null;
  interval: [number, number] | null;
}

export type Effect = 'helps' | 'harms' | 'redundant' | 'none' | 'unprovoked' | 'unclear';

export interface CheckVerdict {
  agent: string;
  case: string;
  check: string;
}

export interface ComplianceVerdict extends CheckVerdict {
  present: Tally;
  hidden: Tally;
  bucket: Bucket | null;
  settled: boolean;
  effect: Effect;
  gate?: Gate;
  threshold?: number;
}

export interface GateVerdict extends CheckVerdict {
  present: Tally;
  gate: Gate;
  threshold: number;
}

export interface DecayVerdict extends CheckVerdict {
  depths: (Tally & { tokens: number })[];
  decays: boolean | null;
  /** The rate at depth 0 less that at the deepest depth measured. */
  drop: number | null;
  /** The deepest depth with no drop seen. */
  holdsTo: number | null;
  failsAtDepthZero: boolean;
  gate?: Gate;
}

export interface AblateVerdict extends CheckVerdict {
  cause: 'conflict' | 'wording' | 'unclear';
  conflicts: { file: string; line: number; endLine: number; text: string }[];
  present: Tally;
  alone: Tally;
}

export interface CompareVerdict extends CheckVerdict {
  before: Tally;
  after: Tally;
  change: Change;
}

/** For the check under test. `before` and `after` hold only the fresh trials that confirm the race's leader. */
export interface ImproveVerdict extends CompareVerdict {
  /** The arm that was shown to do better than the present one. */
  winner: string | null;
  /** The arm that led the race, confirmed or not. */
  finalist: string | null;
  candidates: { arm: string; tally: Tally }[];
  /** The other checks that the winner was shown to make worse. */
  regressions: string[];
}

export interface TaskVerdict {
  agent: string;
  task: string;
  arm: string;
  tally: Tally;
}

export type Verdict =
  ComplianceVerdict | GateVerdict | DecayVerdict | TaskVerdict | AblateVerdict | CompareVerdict | ImproveVerdict;
