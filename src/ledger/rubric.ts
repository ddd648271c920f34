import type { RubricSettings } from '../suite/rubric-schema.js';

export type Weights = Record<string, number>;

/** All that decides a score. Plain JSON: the plan of a task run stores it. */
export interface Rubric {
  /** What people rate from 1 to 5. */
  items: RubricItem[];
  /** By profile, then by part. */
  profiles: Record<string, Weights>;
  /** The config's section that it was made from, with defaults filled in. */
  settings: RubricSettings;
}

export interface RubricItem {
  id: string;
  title: string;
  /** What the ratings 1 to 5 mean, in that order. */
  anchors: string[];
}
