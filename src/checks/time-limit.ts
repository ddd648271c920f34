import { type Context, createContext, Script } from 'node:vm';
import { isKind } from '../suite/leaves.js';
import type { Check } from '../suite/types.js';
import { decide, prepareTimeline } from './decide.js';
import type { Decision } from './decision.js';
import type { Grading } from './grading.js';
import { leavesOfCheck } from './needs.js';

const LIMIT_MS = 1000;
/** A check that has run out of time before gets this lower limit, so that it does not stall every trial. */
const REPEAT_LIMIT_MS = 100;
const STALL_MICROSECONDS = 10_000;
const MAX_STALLS = 3;

const offenders = new WeakSet<Check>();
const script = new Script('work()');
let context: Context | undefined;

/** Decides each check, and makes an outage of one whose regex does not end. A check without a regex has no limit. */
export function decideInTime(checks: readonly Check[], grading: Grading): Decision[] {
  const limited = checks.filter((check) => leavesOfCheck(check).some((leaf) => isKind(leaf, 'regex')));
  for (const check of limited) prepareTimeline(check, grading);
  const decisions = decideLimited(limited, grading);
  return checks.map((check) => decisions[limited.indexOf(check)] ?? decide(check, grading));
}

/**
 * Only `vm` can interrupt a regex. It starts a thread to do so, which costs more than the matching, so all of a trial's
 * checks share one. Larger work gets a millisecond more for each action and run of added lines.
 */
function decideLimited(checks: readonly Check[], grading: Grading): Decision[] {
  const size = (grading.evidence.actions?.length ?? 0) + grading.addedLines.length;
  const decisions: Decision[] = [];
  let stalls = 0;
  while (decisions.length < checks.length) {
    const first = decisions.length;
    const isOffender = offenders.has(checks[first]!);
    const before = process.cpuUsage();
    const ended = endsWithin((isOffender ? REPEAT_LIMIT_MS : LIMIT_MS) + size, () => {
      do decisions.push(decide(checks[decisions.length]!, grading));
      while (!isOffender && decisions.length < checks.length && !offenders.has(checks[decisions.length]!));
    });
    // A later check had only the time that was left, so it starts again with the full limit.
    if (ended || decisions.length > first) continue;
    // The limit is on the clock, which also runs while the machine sleeps or is busy with others.
    if (process.cpuUsage(before).user < STALL_MICROSECONDS && ++stalls <= MAX_STALLS) continue;
    offenders.add(checks[first]!);
    decisions.push({ kind: 'outage', reason: 'Its regex did not end in time. Avoid nested repeats, such as (a+)+.' });
  }
  return decisions;
}

export function endsWithin(timeout: number, work: () => void): boolean {
  context ??= createContext({});
  context.work = work;
  try {
    script.runInContext(context, { timeout });
    return true;
  } catch (error) {
    // A regex that backtracks too deeply overflows the stack instead.
    const isOverflow = error instanceof RangeError && error.message.includes('call stack');
    if (isOverflow || (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  } finally {
    context.work = undefined;
  }
}
