import { isFatal } from '../../runner/backoff.js';
import type { TrialJob, TrialResult } from '../../runner/job.js';
import type { RemoteSession } from './remote-session.js';

export type Need = Pick<TrialJob, 'agent' | 'snapshot'>;

/** A worker that has missed this many heartbeats gets no new trials, although it keeps those that it has. */
const SUSPECT_AFTER_HEARTBEATS = 3;
const REST_MS = 15_000;

/** Decides which worker takes which trial. */
export class WorkerPool {
  readonly sessions = new Map<string, RemoteSession>();
  /** The key is a session's id followed by an agent's key. */
  private readonly restsUntil = new Map<string, number>();

  get capacity(): number {
    return [...this.sessions.values()].reduce(
      (sum, { report, concurrency }) => sum + (report.ready.length > 0 ? concurrency : 0),
      0,
    );
  }

  /** Picks the least busy worker that can take the trial. One that is resting is picked only if there is no other. */
  bestFor(need: Need): RemoteSession | undefined {
    const able = this.ableTo(need).filter(({ missedHeartbeats }) => missedHeartbeats < SUSPECT_AFTER_HEARTBEATS);
    const fresh = able.filter((session) => this.restOf(session, need) <= Date.now());
    const idleShare = ({ spareCapacity, concurrency }: RemoteSession): number => spareCapacity / concurrency;
    return (fresh.length > 0 ? fresh : able).sort((one, other) => idleShare(other) - idleShare(one))[0];
  }

  /** Tells whether some worker can take such trials, or is still preparing to. */
  isServed(need: Need): boolean {
    const isComing = ({ report }: RemoteSession): boolean =>
      report.preparing && Object.hasOwn(report.agents, need.agent);
    return this.ableTo(need).length > 0 || [...this.sessions.values()].some(isComing);
  }

  whyUnserved({ agent }: Need): string {
    const reasons = [...this.sessions.values()].flatMap(({ name, report }) =>
      report.declined.map((reason) => `\nWorker ${name} declines: ${reason}`),
    );
    return reasons.length > 0 ? `No worker can take the trials of ${agent}.${reasons.join('')}` : 'No worker is there.';
  }

  /**
   * One machine's full disk or failed login must not use up the run's retries or stop the run. So that worker rests,
   * and the trial becomes an outage that another worker retries.
   */
  handleOutage(session: RemoteSession, need: Need, result: TrialResult): TrialResult {
    const { ending } = result.evidence;
    if (ending.kind !== 'outage' || !(isFatal(ending) || ['harness', 'worker'].includes(ending.cause))) return result;
    const isLasting = isFatal(ending) && ending.cause !== 'disk';
    const restsUntil = Math.max(this.restOf(session, need), isLasting ? Infinity : Date.now() + REST_MS);
    this.restsUntil.set(session.id + need.agent, restsUntil);
    if (ending.cause === 'worker') return result;
    const hasOthers = this.ableTo(need).some((other) => other !== session && this.restOf(other, need) < Infinity);
    const detail = `On worker ${session.name}: ${ending.detail}`;
    const cause = hasOthers ? 'worker' : ending.cause;
    return { ...result, evidence: { ...result.evidence, ending: { ...ending, cause, detail } } };
  }

  private ableTo({ agent, snapshot }: Need): RemoteSession[] {
    return [...this.sessions.values()].filter(
      ({ report }) => Object.hasOwn(report.agents, agent) && report.ready.includes(snapshot),
    );
  }

  private restOf(session: RemoteSession, { agent }: Need): number {
    return this.restsUntil.get(session.id + agent) ?? 0;
  }
}
