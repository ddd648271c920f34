import { EventEmitter, once } from 'node:events';
import type { LimitFunction } from 'p-limit';
import type { Report } from '../messages.js';

type State = 'queued' | 'asking' | 'running' | 'done';

interface Assignment {
  state: State;
  dropped: AbortController;
  payload: Promise<string>;
}

/**
 * An assignment runs at most once, and only after the coordinator has given permission just then. So the job of a dead
 * coordinator never starts, and a job that is delivered twice gets the result of its first delivery.
 */
export class Assignments {
  private readonly held = new Map<number, Assignment>();
  private readonly permissions = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly limit: LimitFunction,
    private readonly sessionEnded: AbortSignal,
    private readonly onAsking: () => void,
  ) {}

  get state(): Pick<Report, State> {
    const at = (wanted: State): number[] =>
      [...this.held].flatMap(([number, { state }]) => (state === wanted ? number : []));
    return { queued: at('queued'), asking: at('asking'), running: at('running'), done: at('done') };
  }

  deliver(number: number, work: (signal: AbortSignal) => Promise<string>): Promise<string> {
    const known = this.held.get(number);
    if (known) return known.payload;
    const dropped = new AbortController();
    const signal = AbortSignal.any([dropped.signal, this.sessionEnded]);
    const payload = this.limit(async () => {
      signal.throwIfAborted();
      assignment.state = 'asking';
      this.onAsking();
      await once(this.permissions, String(number), { signal });
      signal.throwIfAborted();
      assignment.state = 'running';
      return work(signal).finally(() => (assignment.state = 'done'));
    });
    const assignment: Assignment = { state: 'queued', dropped, payload };
    this.held.set(number, assignment);
    return payload;
  }

  start(number: number): void {
    this.permissions.emit(String(number));
  }

  drop(number: number): void {
    this.held.get(number)?.dropped.abort();
    this.held.delete(number);
  }
}
