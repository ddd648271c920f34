import { gateMargins, gateTest } from '../stats/gate.js';
import type { Decision, Look } from '../stats/sequential.js';
import type { Check } from '../suite/types.js';
import type { Subject } from './subjects.js';
import { isMeasured } from './tally.js';
import type { Gate, Tally } from './types.js';

export const DEFAULT_MIN_COMPLIANCE = 0.8;

export const GATE_MAX_RUNS = 300;

export function describeRateGate({ minCompliance }: { minCompliance?: number }): string | undefined {
  if (minCompliance === undefined) return undefined;
  if (minCompliance === 0) return 'The gate at 0% holds only the checks that set their own min_compliance.';
  const { lower, upper } = gateMargins(minCompliance);
  return `The gate is at ${inPoints(minCompliance)}%. Rules at ${inPoints(upper)}% or more will pass, and those at ${inPoints(lower)}% or less will fail, in 95 of 100 runs. In between, either can happen.`;
}

export function inPoints(rate: number): number {
  return Number((rate * 100).toFixed(2));
}

/** All checks of a run, on all its agents, share this gate's risk of a false failure. */
export class SuiteGate {
  private readonly size: number;
  private readonly tests = new Map<number, ReturnType<typeof gateTest>>();

  constructor(
    private readonly minCompliance: number,
    subjects: readonly Subject[],
  ) {
    this.size = subjects.flatMap((subject) => this.checksOf(subject)).length;
  }

  /** Returns the checks that need trials, because they are delivered and not exempt. */
  checksOf({ delivered }: Subject): Check[] {
    return delivered.filter((check) => this.thresholdOf(check) > 0);
  }

  thresholdOf(check: Check): number {
    return check.minCompliance ?? this.minCompliance;
  }

  decide(check: Check, looks: Iterable<Look>): Decision<Gate> {
    const threshold = this.thresholdOf(check);
    if (!this.tests.has(threshold)) this.tests.set(threshold, gateTest(threshold, this.size));
    return this.tests.get(threshold)!(looks);
  }

  verdict(subject: Subject, check: Check, looks: Look[], tally: Tally): { gate: Gate; threshold: number } {
    const threshold = this.thresholdOf(check);
    if (threshold === 0) return { gate: 'pass', threshold };
    const measured = subject.delivered.includes(check) && isMeasured(tally);
    return { gate: measured ? this.decide(check, looks).answer : 'unmeasured', threshold };
  }
}
