import type { Reading } from '../types.js';

/** A heading or lead-in over what must be done for every change. */
const DUTIES =
  /^(?:(?:mandatory|required|final) (?:[\w-]+ )?(?:validation|verification|checks?|checklist)|post-(?:task|change|edit|implementation)|(?:PR|pull request|pre-?(?:commit|push|PR|merge)|completion|submission) (?:check(?:list|s)|validation)|definition of done|(?:never|do not) (?:finish|return control|stop)\b.* (?:without|until|unless))/i;
const AT_THE_END =
  /\b(?:before|prior to) (?:you |each |every |any |a )?(?:commit|finish|push|submit|open\w* a|creat\w* a (?:PR|pull)|complet|considering|PR\b)|\bafter (?:(?:making|any|all|every|each|your|the|code|source|file|significant) ){0,3}(?:changes?|edits?)(?: are made|\W*$)|\b(?:verify|validate) your (?:changes?|implementation|work)\b|^(?:ensure|make sure) (?:that )?your (?:changes|code)\b/i;

export function dutyAbove({ above }: Reading): string | undefined {
  return above.slice(0, 2).find((text) => DUTIES.test(text));
}

/** Whether it orders something for the end of every change, and has no occasion of its own. */
export function isDuty(reading: Reading): boolean {
  const { prose, above } = reading;
  // "`make check` runs the linter" asks for nothing, whatever its heading.
  if (/^`\d+` [a-z]+s |^(?:if|when|for|to|use)\b/i.test(prose)) return false;
  return dutyAbove(reading) !== undefined || [prose, ...above.slice(0, 1)].some(isForTheEnd);
}

export function isForTheEnd(text: string): boolean {
  return AT_THE_END.test(text);
}
