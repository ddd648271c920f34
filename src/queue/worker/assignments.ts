import { EventEmitter, once } from 'node:events';
import type { LimitFunction } from 'p-limit';
import type { PaidCall } from '../../ledger/types.js';
import type { Report } from '../messages.js';

type State = 'queued' | 'asking' | 'running' | 'done';

interface Assignment {
  state: State;
  dropped: AbortController;
  payload: Promise<string>;
  /** It has played these turns, and waits for permission to play the next. */
  paid?: PaidCall[];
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

  get state(): Pick<Report, State | 'betweenTurns'> {
    const at = (wanted: State): number[] =>
      [...this.held].flatMap(([number, { state }]) => (state === wanted ? number : []));
    const betweenTurns = [...this.held].flatMap(([assignment, { paid }]) => (paid ? { assignment, paid } : []));
    return { queued: at('queued'), asking: at('asking'), running: at('running'), done: at('done'), betweenTurns };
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

  /** Resolves with the coordinator's answer. */
  async askForTurn(number: number, paid: PaidCall[], signal: AbortSignal): Promise<boolean> {
    signal.throwIfAborted();
    const assignment = this.held.get(number)!;
    assignment.paid = paid;
    this.onAsking();
    const [isAllowed] = await once(this.permissions, `${number}/${paid.length + 1}`, { signal });
    assignment.paid = undefined;
    return isAllowed as boolean;
  }

  answerTurn(number: number, turn: number, isAllowed: boolean): void {
    this.permissions.emit(`${number}/${turn}`, isAllowed);
  }

  start(number: number): void {
    this.permissions.emit(String(number));
  }

  drop(number: number): void {
    this.held.get(number)?.dropped.abort();
    this.held.delete(number);
  }
}
