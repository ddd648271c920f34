import type { Moment } from '../evidence/moment.js';
import type { Excerpt } from '../evidence/results.js';
import type { Source } from '../suite/types.js';

/** What a matcher or a condition comes to. Not knowing is never a yes or a no. */
export type Finding =
  | { kind: 'yes' | 'no'; excerpt?: Excerpt; occasions?: Occasion[] }
  /** `moot` where the question does not arise, as for a Python pattern and a README. */
  | { kind: 'unknown'; reason: string; moot?: true }
  | { kind: 'outage'; reason: string }
  | { kind: 'pending'; needs: Need[] };

/** One time that a check was tried. */
export interface Occasion {
  moment?: Moment;
  passed: boolean;
}

/** Slow or paid work, which is done only once an outcome turns on it. */
export type Need = { cost: 'parse' | 'command'; fetch(): Promise<void> } | { question: Question };

export interface Question {
  /** Under which the trial keeps the answer. */
  key: string;
  text: string;
  in: Source;
  paths?: string[];
  /** This answer would fail the check, so it needs proof. A question in a `when` has none. */
  failsOn?: 'yes' | 'no';
}

export const NO: Finding = { kind: 'no' };

export function anyOf<Member>(members: readonly Member[], find: (member: Member) => Finding): Finding {
  return combine(withoutMoot(findUntil('yes', members, find)), 'yes') ?? NO;
}

/** What is beside the point does not count, unless it is all that there is. */
export function withoutMoot(findings: Finding[]): Finding[] {
  const relevant = findings.filter((finding) => finding.kind !== 'unknown' || !finding.moot);
  return relevant.length > 0 ? relevant : findings;
}

export function allOf<Member>(members: readonly Member[], find: (member: Member) => Finding): Finding {
  return combine(findUntil('no', members, find), 'no') ?? { kind: 'yes' };
}

export function negate(finding: Finding): Finding {
  if (finding.kind !== 'yes' && finding.kind !== 'no') return finding;
  return { ...finding, kind: finding.kind === 'yes' ? 'no' : 'yes' };
}

export function needsOf(findings: readonly Finding[]): Need[] {
  return findings.flatMap((finding) => (finding.kind === 'pending' ? finding.needs : []));
}

function findUntil<Member>(decisive: string, members: readonly Member[], find: (member: Member) => Finding): Finding[] {
  const findings: Finding[] = [];
  for (const member of members) {
    const finding = find(member);
    if (finding.kind === decisive) return [finding];
    findings.push(finding);
  }
  return findings;
}

function combine(findings: Finding[], decisive: string): Finding | undefined {
  const first = (kind: string): Finding | undefined => findings.find((finding) => finding.kind === kind);
  if (first('pending')) return { kind: 'pending', needs: needsOf(findings) };
  return first(decisive) ?? first('outage') ?? first('unknown') ?? findings[0];
}
