import type { CheckVerdict, Design, Tally } from '../../experiments/types.js';
import type { PaddingDesign } from '../../fillers/padding.js';
import type { Count } from '../../stats/count.js';

export interface DecayDesign extends Design {
  depths: number[];
  maxDrop?: number;
  /** Under a gate, a rule is padded only if its rate at depth 0 is at least this. */
  padFrom?: number;
  padding?: PaddingDesign;
}

export interface DecayVerdict extends CheckVerdict {
  depths: (Tally & { tokens: number })[];
  decays: boolean | null;
  /** This is the rate at depth 0 minus the rate at the deepest depth that was measured. */
  drop: number | null;
  /** No drop was seen up to this depth. */
  holdsTo: number | null;
  failsAtDepthZero: boolean;
}

/** If a rule does not decay, its trials at all depths measure the same rate. */
export function countAtAllDepths({ depths }: DecayVerdict): Count {
  const total = (outcome: keyof Count): number => depths.reduce((sum, depth) => sum + depth[outcome], 0);
  return { passed: total('passed'), failed: total('failed') };
}
