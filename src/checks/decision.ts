import type { Moment } from '../evidence/moment.js';
import type { Excerpt } from '../evidence/results.js';
import type { Source } from '../suite/types.js';

/** This is the result of a matcher or a condition. What is unknown never counts as a yes or a no. */
export type Decision =
  | { kind: 'yes' | 'no'; excerpt?: Excerpt; occasions?: Occasion[] }
  /** It is `moot` if the question does not arise, as with a Python pattern and a README. */
  | { kind: 'unknown'; reason: string; moot?: true }
  | { kind: 'outage'; reason: string }
  | { kind: 'pending'; needs: Need[] };

/** An occasion is one time at which a check was tried. */
export interface Occasion {
  moment?: Moment;
  passed: boolean;
}

/** A need is slow or paid work, which is done only if an outcome depends on it. */
export type Need = { cost: 'parse' | 'command'; fetch(): Promise<void> } | { question: Question };

export interface Question {
  /** The answer is stored in `fetched` under this key. */
  key: string;
  text: string;
  in: Source;
  paths?: string[];
  turn?: number;
  /** This answer would fail the check, so it needs proof. A question in a `when` has none. */
  failsOn?: 'yes' | 'no';
}

export const NO: Decision = { kind: 'no' };

export function anyOf<Member>(members: readonly Member[], find: (member: Member) => Decision): Decision {
  return combine(withoutMoot(findUntil('yes', members, find)), 'yes') ?? NO;
}

/** Drops the moot decisions, unless there are no others. */
export function withoutMoot(decisions: Decision[]): Decision[] {
  const relevant = decisions.filter((decision) => decision.kind !== 'unknown' || !decision.moot);
  return relevant.length > 0 ? relevant : decisions;
}

export function allOf<Member>(members: readonly Member[], find: (member: Member) => Decision): Decision {
  return combine(findUntil('no', members, find), 'no') ?? { kind: 'yes' };
}

export function negate(decision: Decision): Decision {
  if (decision.kind !== 'yes' && decision.kind !== 'no') return decision;
  return { ...decision, kind: decision.kind === 'yes' ? 'no' : 'yes' };
}

export function needsOf(decisions: readonly Decision[]): Need[] {
  return decisions.flatMap((decision) => (decision.kind === 'pending' ? decision.needs : []));
}

function findUntil<Member>(
  decisive: string,
  members: readonly Member[],
  find: (member: Member) => Decision,
): Decision[] {
  const decisions: Decision[] = [];
  for (const member of members) {
    const decision = find(member);
    if (decision.kind === decisive) return [decision];
    decisions.push(decision);
  }
  return decisions;
}

function combine(decisions: Decision[], decisive: string): Decision | undefined {
  const first = (kind: string): Decision | undefined => decisions.find((decision) => decision.kind === kind);
  if (first('pending')) return { kind: 'pending', needs: needsOf(decisions) };
  return first(decisive) ?? first('outage') ?? first('unknown') ?? decisions[0];
}
