import { gateTest } from '../stats/gate.js';
import type { Decision, Look } from '../stats/sequential.js';
import type { Check } from '../suite/types.js';
import type { Subject } from './subjects.js';
import { isMeasured } from './tally.js';
import type { Gate, Tally } from './types.js';

/** The gate of a whole run. All its checks, on all its agents, share the risk of a false failure. */
export class SuiteGate {
  private readonly size: number;
  private readonly tests = new Map<number, ReturnType<typeof gateTest>>();

  constructor(
    private readonly minCompliance: number,
    subjects: readonly Subject[],
  ) {
    this.size = subjects.flatMap((subject) => this.checksOf(subject)).length;
  }

  /** Those that need trials: delivered, and not exempt. */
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
