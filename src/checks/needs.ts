import { conditionsOf, isKind, landmarkOf, leavesOf, type Leaf } from '../suite/leaves.js';
import type { Check } from '../suite/types.js';

/** Lists the commands of a check's `run` matchers, including those in its `when`. */
export function runCommandsOf(check: Check): string[] {
  return [...new Set(leavesOfCheck(check).flatMap((leaf) => (isKind(leaf, 'run') ? leaf.run : [])))];
}

export function needsJudge(check: Check): boolean {
  return leavesOfCheck(check).some((leaf) => isKind(leaf, 'judge'));
}

export function needsGrader(check: Check): boolean {
  return needsJudge(check) || runCommandsOf(check).length > 0;
}

export function leavesOfCheck(check: Check): Leaf[] {
  return conditionsOf(check)
    .flatMap(({ matcher, where, after, before }) => [matcher, where, landmarkOf(after), landmarkOf(before)])
    .concat(check.at?.command)
    .flatMap(leavesOf);
}
