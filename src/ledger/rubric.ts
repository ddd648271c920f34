import type { RubricSettings } from '../suite/rubric-schema.js';

export type Weights = Record<string, number>;

/** A rubric is all that decides a score. The plan of a task run stores it, so it must be plain JSON. */
export interface Rubric {
  /** People rate each of these from 1 to 5. */
  items: RubricItem[];
  /** This gives the weight of each part, by profile. */
  profiles: Record<string, Weights>;
  /** This is the config's section that it was made from, with defaults filled in. */
  settings: RubricSettings;
}

export interface RubricItem {
  id: string;
  title: string;
  /** This says what the ratings 1 to 5 mean, in that order. */
  anchors: string[];
}
