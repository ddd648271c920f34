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

/** A diff has code, files and commit messages, but no commands and no reply. */
export function isFreeOnDiff(check: Check): boolean {
  const showsInDiff = conditionsOf(check).every(({ in: source }) => ['code', 'files', 'commits'].includes(source));
  return showsInDiff && !check.at && !needsGrader(check);
}

export function leavesOfCheck(check: Check): Leaf[] {
  return conditionsOf(check)
    .flatMap(({ matcher, where, after, before }) => [matcher, where, landmarkOf(after), landmarkOf(before)])
    .concat(check.at?.command)
    .flatMap(leavesOf);
}
