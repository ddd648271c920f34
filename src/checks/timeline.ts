import type { Evidence } from '../evidence/evidence.js';
import { FileHistory, type Span } from './change-order.js';
import { type Step, stepsOf } from './steps.js';
import type { Item } from './trial.js';

/** What the agent did and when its files changed, in one order. Each part is worked out when a check first needs it. */
export class Timeline {
  /** By source. */
  readonly items = new Map<string, Item[]>();
  #steps?: Step[];
  #files?: FileHistory[];
  #restored?: FileHistory[];

  constructor(readonly evidence: Evidence) {}

  get steps(): Step[] {
    return (this.#steps ??= stepsOf(this.evidence));
  }

  get files(): FileHistory[] {
    return (this.#files ??= this.evidence.files.map((file) => new FileHistory(file, this.steps, this.evidence)));
  }

  /** The last change to any file, up to and with this step. Undefined where there was none. */
  lastEdit(upTo = Infinity): Span | undefined {
    const changes = this.files.flatMap((history) => history.lastUpTo(upTo) ?? []);
    // A file that was put back may have been different when the tests ran, or may only have been touched.
    const reverts = this.restored.flatMap((history) => history.lastUpTo(upTo)?.latest ?? []);
    if (changes.length + reverts.length === 0) return undefined;
    return {
      earliest: changes.reduce((most, { earliest }) => Math.max(most, earliest), -1),
      latest: [...changes.map(({ latest }) => latest), ...reverts].reduce((most, one) => Math.max(most, one), -1),
    };
  }

  firstEdit(): Span | undefined {
    const spans = this.files.map(({ first }) => first);
    const least = (side: keyof Span): number => spans.reduce((found, span) => Math.min(found, span[side]), Infinity);
    return spans.length === 0 ? undefined : { earliest: least('earliest'), latest: least('latest') };
  }

  /** The step from which on the working tree may no longer have held the work, as it was left on another branch. */
  leftWorkAt(after: number): number {
    const isElsewhere = this.evidence.files.some(
      ({ keptIn, changedAt }) => keptIn !== undefined && changedAt === undefined,
    );
    const checkout =
      isElsewhere && this.steps.find((step) => step.index >= after && step.effect === 'checkout' && step.ran !== false);
    return checkout ? checkout.index : Infinity;
  }

  /** Files that hold what they held at the start, but that an earlier step may have changed for a while. */
  private get restored(): FileHistory[] {
    return (this.#restored ??= (this.evidence.restored ?? [])
      .map((file) => new FileHistory(file, this.steps, this.evidence))
      .filter(({ suspects, last }) => suspects.some(({ index }) => index + 0.5 < last.latest)));
  }
}
