import type { Design, Tally } from '../../experiments/types.js';
import type { CompareVerdict } from '../compare/design.js';

/**
 * Without `candidates`, a few trials of the present arm look for failures. With them, the candidates race, the winner
 * is tried against the present arm on the `heldOut` wordings, and then the suite's other checks are tried under it.
 */
export interface ImproveDesign extends Design {
  check: string;
  /** Each candidate is the name of an arm. */
  candidates?: string[];
  heldOut?: string[];
  /** This gives each candidate's wording of the rule. */
  rewrites?: Record<string, string>;
  /** If true, the last decay run saw this rule fade. */
  decays?: boolean;
}

/**
 * This is the verdict on the check under test. `before` and `after` hold only the trials that confirm the race's
 * leader.
 */
export interface ImproveVerdict extends CompareVerdict {
  /** The winner is the arm that was shown to do better than the present one. */
  winner: string | null;
  /** The report adds the winner's wording of the rule. */
  wording?: string;
  /** The finalist is the arm that led the race, confirmed or not. */
  finalist: string | null;
  candidates: { arm: string; tally: Tally }[];
  /** The winner was shown to make these other checks worse. */
  regressions: string[];
}

/** The suite's other checks get a plain comparison. */
export function isOnTarget(verdict: CompareVerdict): verdict is ImproveVerdict {
  return Object.hasOwn(verdict, 'winner');
}
