import type { FileChange } from '../evidence/changes.js';
import type { Evidence } from '../evidence/evidence.js';
import { FileHistory, isByproductOf, type Span } from './change-order.js';
import type { Item } from './item.js';
import { type Step, stepsOf } from './steps.js';
import { lastUntracedEdit } from './untraced-edits.js';

/**
 * A timeline puts the agent's actions and the changes of its files in one order. Each part is worked out on first use.
 */
export class Timeline {
  /** This caches the items of each source. */
  readonly items = new Map<string, Item[]>();
  #steps?: Step[];
  #files?: FileHistory[];
  #restored?: FileHistory[];

  constructor(
    readonly evidence: Evidence,
    steps?: Step[],
  ) {
    this.#steps = steps;
  }

  get steps(): Step[] {
    return (this.#steps ??= stepsOf(this.evidence));
  }

  /** Files are sorted by their last change, so that the latest version of a path comes last. */
  get files(): FileHistory[] {
    return (this.#files ??= this.evidence.files
      .map((file) => new FileHistory(file, this.steps, this.evidence))
      .sort((one, other) => one.last.latest - other.last.latest || 0));
  }

  /** Tells whether git may have put a file back as it was by this step, or else by the end. */
  mayBeUndone({ mayBeUndoneAt }: Pick<FileChange, 'mayBeUndoneAt'>, upTo?: number): boolean {
    if (mayBeUndoneAt === undefined) return false;
    return mayBeUndoneAt <= ((this.steps[upTo ?? -1] ?? this.steps.at(-1))?.action.startedAt ?? Infinity);
  }

  /** Returns the last change to any file up to and including this step, if there was one. */
  lastEdit(upTo = Infinity): Span | undefined {
    const changes = this.files.flatMap((history) => {
      const span = history.lastUpTo(upTo);
      return span && this.mayBeUndone(history.file, upTo) ? { ...span, earliest: -1 } : (span ?? []);
    });
    // A file that was put back may have been different when the tests ran, or may only have been touched.
    const reverts = this.restored.flatMap((history) => history.lastUpTo(upTo)?.latest ?? []);
    const untraced = upTo < Infinity && lastUntracedEdit(this.steps, this.evidence, upTo);
    if (untraced) reverts.push(untraced.index + 0.5);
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

  /** Returns the step after which commands may have run on another branch or checkout than the last edit. */
  leftWorkAt(after: number): number {
    const upTo = Math.floor(after);
    const since = this.lastEdit(upTo)?.earliest ?? Infinity;
    const candidates = [...this.files, ...this.restored].flatMap((history) => {
      const span = history.lastUpTo(upTo);
      return span && span.latest >= since ? { history, span } : [];
    });
    const holders = new Set(candidates.flatMap(({ history, span }) => history.checkoutsIn(span)));
    const isAway = (step: Step): boolean => isByproductOf(step) && new Set([...holders, ...step.checkouts]).size > 1;
    const away = this.steps.find((step) => step.index >= after && step.ran !== false && isAway(step));
    return candidates.reduce(
      (first, { history, span }) => Math.min(first, history.leftAfter(span)),
      (away?.index ?? Infinity) - 0.5,
    );
  }

  /** These files end as they started, but an earlier step may have changed them for a while. */
  private get restored(): FileHistory[] {
    if (this.#restored) return this.#restored;
    const historyOf = (path: string, changedAt: number): FileHistory =>
      new FileHistory({ path, changedAt }, this.steps, this.evidence);
    // Leaving a branch also restores its files, and that is no edit.
    const keptElsewhere = this.files.flatMap((kept) => {
      const { path, restoredAt } = kept.file;
      if (restoredAt === undefined) return [];
      const history = historyOf(path, restoredAt);
      return history.last.latest === kept.leftAfter(kept.last) + 0.5 ? [] : history;
    });
    const putBack = (this.evidence.restored ?? []).map(({ path, changedAt }) => historyOf(path, changedAt));
    return (this.#restored = [...putBack, ...keptElsewhere].filter(
      (history) => !history.isAfterAllSteps && history.suspects.some(({ index }) => index + 0.5 < history.last.latest),
    ));
  }
}
