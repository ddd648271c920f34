import { isFatal } from '../../runner/backoff.js';
import type { TrialJob, TrialResult } from '../../runner/job.js';
import type { RemoteSeat } from './remote-seat.js';

export type Need = Pick<TrialJob, 'agent' | 'snapshot'>;

/** A seat that has missed this many beats gets nothing new, though it is not yet given up. */
const DOUBTFUL_BEATS = 3;
const REST_MS = 15_000;

/** Which worker takes which trial. */
export class Roster {
  readonly seats = new Map<string, RemoteSeat>();
  /** By seat and agent. */
  private readonly restsUntil = new Map<string, number>();

  get slots(): number {
    return [...this.seats.values()].reduce((sum, { report }) => sum + (report.ready.length > 0 ? report.slots : 0), 0);
  }

  /** The least busy of the seats that can take it. One that rests is used only where there is no other. */
  bestFor(need: Need): RemoteSeat | undefined {
    const able = this.ableTo(need).filter(({ silentBeats }) => silentBeats < DOUBTFUL_BEATS);
    const fresh = able.filter((seat) => this.restOf(seat, need) <= Date.now());
    const idleShare = ({ freeSlots, report }: RemoteSeat): number => freeSlots / report.slots;
    return (fresh.length > 0 ? fresh : able).sort((one, other) => idleShare(other) - idleShare(one))[0];
  }

  /** Whether a seat can take it, or is still getting ready to. */
  isServed(need: Need): boolean {
    const isComing = ({ report }: RemoteSeat): boolean => report.preparing && Object.hasOwn(report.agents, need.agent);
    return this.ableTo(need).length > 0 || [...this.seats.values()].some(isComing);
  }

  whyUnserved({ agent }: Need): string {
    const reasons = [...this.seats.values()].flatMap(({ name, report }) =>
      report.declined.map((reason) => `\nWorker ${name} declines: ${reason}`),
    );
    return reasons.length > 0 ? `No worker can take the trials of ${agent}.${reasons.join('')}` : 'No worker is there.';
  }

  /**
   * One machine's full disk or failed login must not use up the run's retries, or stop it. So that seat rests, and the
   * trial becomes an outage that another worker retries.
   */
  blame(seat: RemoteSeat, need: Need, result: TrialResult): TrialResult {
    const { ending } = result.evidence;
    if (ending.kind !== 'outage' || !(isFatal(ending) || ['harness', 'worker'].includes(ending.cause))) return result;
    const isLasting = isFatal(ending) && ending.cause !== 'disk';
    const restsUntil = Math.max(this.restOf(seat, need), isLasting ? Infinity : Date.now() + REST_MS);
    this.restsUntil.set(seat.report.seat + need.agent, restsUntil);
    if (ending.cause === 'worker') return result;
    const hasOthers = this.ableTo(need).some((other) => other !== seat && this.restOf(other, need) < Infinity);
    const detail = `On worker ${seat.name}: ${ending.detail}`;
    const cause = hasOthers ? 'worker' : ending.cause;
    return { ...result, evidence: { ...result.evidence, ending: { ...ending, cause, detail } } };
  }

  private ableTo({ agent, snapshot }: Need): RemoteSeat[] {
    return [...this.seats.values()].filter(
      ({ report }) => Object.hasOwn(report.agents, agent) && report.ready.includes(snapshot),
    );
  }

  private restOf(seat: RemoteSeat, { agent }: Need): number {
    return this.restsUntil.get(seat.report.seat + agent) ?? 0;
  }
}
