import type { EvaluationEntry } from './evaluation-schema.js';

export type SelfRatingBias = 'overestimation' | 'underestimation' | 'well_calibrated' | 'not_evaluated';

export interface Points {
  /** A part is null if its rating or measurement is missing, and absent if it does not apply. */
  parts: Record<string, number | null>;
  total: number | null;
  missing: string[];
  notApplicable: string[];
}

export interface SelfKnowledge {
  /** This is the mean of `ai_self - human`. */
  gap: number | null;
  calibration: SelfRatingBias;
}

export interface Score extends Points, SelfKnowledge {
  agent: string;
  experiment: string;
  /** The cost is that of one run, in USD. It never counts toward the total. */
  cost: number | null;
  input: EvaluationEntry;
}

/** `score --json` prints this document. */
export interface Scorecard {
  format: 1;
  profile: string;
  /** These parts apply to at least one experiment, and their weights are scaled to 100. */
  parts: { id: string; title: string; weight: number }[];
  scores: Score[];
  /** This is empty if there is one agent, or if no experiment has a total for all agents. */
  orders: Order[];
  /** This has an entry for each agent, over the items that both a person and the agent rated. */
  selfKnowledge: (SelfKnowledge & { agent: string; items: { id: string; human: number; self: number }[] })[];
  notes: string[];
}

export interface Order {
  profile: string;
  /** Every agent has a total for each of these. */
  experiments: string[];
  /** The best comes first. Equal means share a rank. */
  agents: { agent: string; mean: number; rank: number }[];
}

/** A rating is one line of a run's `ratings.jsonl`. A later line replaces an earlier one by the same rater. */
export type Rating = {
  format: 1;
  at: string;
  /** This is the SHA-256 of the rubric that it was given under. */
  rubric: string;
  trial: string;
  source: 'human' | 'ai_self';
  /** This is a person's name, or the agent's key. */
  by: string;
} & Answers;

export interface Answers {
  /** The key is an item's id or `review`. Null takes a rating back, or records that an agent gave none. */
  values: Record<string, number | 'n/a' | null>;
  note?: string;
}
