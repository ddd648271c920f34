import { mean } from 'simple-statistics';
import type { Rubric } from '../ledger/rubric.js';
import type { EvaluationEntry } from './evaluation-schema.js';
import { partApplies, rounded } from './points.js';
import type { SelfKnowledge } from './types.js';

export interface RatingPair {
  id: string;
  human: number;
  self: number;
}

const NOTABLE_GAP = 0.5;

/** Returns the items that both a person and the agent rated. */
export function ratingPairsOf(experiment: EvaluationEntry, rubric: Rubric): RatingPair[] {
  return rubric.items.flatMap(({ id }) => {
    const { human, ai_self: self } = experiment.qualitative?.[id] ?? {};
    const both = typeof human === 'number' && typeof self === 'number';
    return both && partApplies(id, experiment, rubric) ? [{ id, human, self }] : [];
  });
}

export function selfKnowledgeOf(pairs: RatingPair[]): SelfKnowledge {
  if (pairs.length === 0) return { gap: null, calibration: 'not_evaluated' };
  const gap = rounded(mean(pairs.map(({ human, self }) => self - human)), 9);
  if (Math.abs(gap) < NOTABLE_GAP) return { gap, calibration: 'well_calibrated' };
  return { gap, calibration: gap > 0 ? 'overestimation' : 'underestimation' };
}
