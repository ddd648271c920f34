import type { Experiment } from './evaluation-schema.js';

export type Calibration = 'overestimation' | 'underestimation' | 'well_calibrated' | 'not_evaluated';

export interface Points {
  /** Null where the part's rating or measurement is missing. A part that does not apply is absent. */
  parts: Record<string, number | null>;
  total: number | null;
  missing: string[];
  notApplicable: string[];
}

export interface SelfKnowledge {
  /** The mean of `ai_self - human`. */
  gap: number | null;
  calibration: Calibration;
}

export interface Score extends Points, SelfKnowledge {
  agent: string;
  experiment: string;
  /** USD for one run. Never a part of the total. */
  cost: number | null;
  /** The experiment as it was read, with any extra keys. */
  input: Experiment;
}

/** The document that `score --json` prints. */
export interface Scorecard {
  format: 1;
  profile: string;
  /** Those that apply to any experiment, with their weights scaled to 100. */
  parts: { id: string; title: string; weight: number }[];
  scores: Score[];
  /** Empty with one agent, or where no experiment has a total for them all. */
  orders: Order[];
  /** For each agent, over the items that have both a human rating and its own. */
  selfKnowledge: (SelfKnowledge & { agent: string; items: { id: string; human: number; self: number }[] })[];
  notes: string[];
}

export interface Order {
  profile: string;
  /** Those that every agent has a total for. */
  experiments: string[];
  /** Best first. Equal means share a rank. */
  agents: { agent: string; mean: number; rank: number }[];
}

/** One line of a run's `ratings.jsonl`. A later line replaces an earlier one by the same rater. */
export type Rating = {
  format: 1;
  at: string;
  /** The SHA-256 of the rubric that it was given under. */
  rubric: string;
  trial: string;
  source: 'human' | 'ai_self';
  /** A person's name, or the agent's key. */
  by: string;
} & Answers;

export interface Answers {
  /** By item id or `review`. Null takes a rating back, or records that an agent gave none. */
  values: Record<string, number | 'n/a' | null>;
  note?: string;
}
