import { posix } from 'node:path';
import type { FileChange } from '../evidence/changes.js';
import type { Evidence } from '../evidence/evidence.js';
import { isLockFile } from '../evidence/lock-files.js';
import { pathTestOf } from './globs.js';
import type { PossiblePaths, Step } from './steps.js';

/**
 * A span places an event among the steps. Steps below `earliest` came before it, and those from `latest` on came after
 * it.
 */
export interface Span {
  earliest: number;
  latest: number;
}

export type ChangedFile = Pick<
  FileChange,
  'path' | 'changedAt' | 'changedBy' | 'keptIn' | 'restoredAt' | 'mayBeUndoneAt'
> &
  Partial<Pick<FileChange, 'change'>>;

/** The file system's clock can lag this far behind the agent's. */
const CLOCK_LAG_MS = 10;
const BYPRODUCT = /\.(snap|tsbuildinfo)$/;
const ANYWHERE: Span = { earliest: -1, latest: Infinity };

/**
 * Places the changes of one file among an agent's steps. The file system tells when the file last changed, and so
 * during which action. Only the order within one shell line, and earlier changes, are read from the commands.
 */
export class FileHistory {
  /** These steps could have changed the file at some time. */
  readonly suspects: Step[];
  /** These steps could have made its last change. */
  private readonly lastWriters: Step[];
  readonly last: Span;

  constructor(
    readonly file: ChangedFile,
    private readonly steps: readonly Step[],
    private readonly evidence: Evidence,
  ) {
    this.suspects = steps.filter((step) => this.couldChange(step));
    const isTimed = steps.every(({ action }) => action.startedAt !== undefined);
    if (isTimed && file.changedAt !== undefined) {
      this.lastWriters = this.authorsAt(file.changedAt);
      this.last = this.spanAt(file.changedAt);
      return;
    }
    const inTime = (step: Step): boolean =>
      !isTimed || this.windowOf(step).from <= (file.changedBy ?? Infinity) + CLOCK_LAG_MS;
    this.lastWriters = this.likeliest(this.suspects.filter(inTime));
    const isExplained = evidence.version
      ? this.lastWriters.length > 0
      : this.lastWriters.some((step) => this.surelyChanges(step));
    const unexplained = { earliest: -1, latest: (steps.findLast(inTime)?.index ?? -1) + 0.5 };
    this.last = isExplained ? this.spanOf(this.lastWriters) : isTimed ? unexplained : ANYWHERE;
  }

  /**
   * Returns the steps that could have written the file's content. A git checkout only restores what an earlier step
   * wrote.
   */
  get authors(): Step[] {
    const checkout = this.lastWriters.findLast(({ effect }) => effect === 'checkout');
    if (!checkout) return this.lastWriters;
    const earlier = this.suspects.filter(({ index }) => index < checkout.index);
    return [...new Set([...earlier, ...this.lastWriters])];
  }

  /** This is true if the file was written after the agent's last action had ended, as when its CLI cleans up. */
  get isAfterAllSteps(): boolean {
    const time = this.asStored(this.file.changedAt ?? -Infinity);
    return this.steps.every((step) => this.windowOf(step).to < time);
  }

  /**
   * Finds the first step after the span that may have taken a version on a branch, or in a stash, out of the working
   * tree.
   */
  leftAfter({ earliest }: Span): number {
    const { keptIn } = this.file;
    if (keptIn === undefined || this.evidence.worktrees?.includes(keptIn)) return Infinity;
    const leaves = ({ index, effect, ran }: Step): boolean =>
      index >= earliest && effect === 'checkout' && ran !== false;
    return this.steps.find(leaves)?.index ?? Infinity;
  }

  /** Returns the checkouts in which the change in this span may have been made. */
  checkoutsIn(span: Span): string[] {
    const { root, worktrees = [] } = this.evidence;
    const { keptIn = root, change } = this.file;
    const isOnDisk = change && [root, ...worktrees].includes(keptIn);
    if (span === this.last && isOnDisk) return [posix.resolve('/', keptIn)];
    const within = this.suspects.filter(({ index }) => index >= Math.floor(span.earliest) && index <= span.latest);
    return within.flatMap(({ checkouts }) => checkouts);
  }

  /** Returns the file's last change up to and including this step, if there was one. */
  lastUpTo(index: number): Span | undefined {
    if (this.last.latest <= index + 0.5) return this.last;
    const earlier = this.suspects.filter((step) => step.index <= index && !isByproductOf(step));
    const known = earlier.length > 0 ? this.spanOf(earlier) : undefined;
    const earliest = earlier.some((step) => this.surelyChanges(step)) ? known!.earliest : -1;
    if (this.last.earliest <= index && this.lastWriters.length === 0) return { earliest, latest: index + 0.5 };
    return known && { earliest, latest: known.latest };
  }

  get first(): Span {
    const suspect = this.suspects.find((step) => !isByproductOf(step));
    const sure = this.suspects.find((step) => this.surelyChanges(step));
    return {
      earliest: Math.min(suspect?.index ?? Infinity, this.last.earliest),
      latest: Math.min(sure?.index ?? Infinity, this.last.latest),
    };
  }

  surelyChanges(step: Step): boolean {
    return step.ran === true && step.ok !== false && this.isNamedIn([...step.edited, ...step.moved, ...step.captured]);
  }

  private couldChange(step: Step): boolean {
    const { effect, edited, moved, captured } = step;
    if (step.ran === false || step.action.status) return false;
    if (this.isNamedIn([...edited, ...moved, ...captured])) return true;
    if (isByproductOf(step))
      return this.file.change === 'added' || isLockFile(this.file.path) || BYPRODUCT.test(this.file.path);
    // Work that is kept on another branch was not changed by leaving that branch.
    if (effect === 'checkout') return this.file.keptIn === undefined || this.file.changedAt !== undefined;
    return effect === 'any' || effect === 'script' || (effect === 'patch' && edited.length === 0);
  }

  private isNamedIn(places: PossiblePaths[]): boolean {
    const { path } = this.file;
    return places.some((place) =>
      place.some(
        (named) =>
          named === path ||
          path.startsWith(`${named}/`) ||
          (/^[^/~].*[*?{]|^\*/.test(named) && pathTestOf([`/${named}`])(path)),
      ),
    );
  }

  private authorsAt(time: number): Step[] {
    const during = (step: Step): boolean => this.isRunningAt(step, time);
    const suspects = this.likeliest(this.suspects.filter(during));
    // Nothing else was running, so the tests or the build themselves wrote the file.
    return suspects.length > 0 || this.evidence.timesAreReported
      ? suspects
      : this.steps.filter((step) => isByproductOf(step) && step.ran !== false && during(step));
  }

  /** If the agent edited the file by hand, its tests and checks are no longer suspected of having written it. */
  private likeliest(suspects: Step[]): Step[] {
    return suspects.some((step) => this.surelyChanges(step))
      ? suspects.filter((step) => !isByproductOf(step) || this.surelyChanges(step))
      : suspects;
  }

  private spanOf(authors: Step[]): Span {
    const sure = authors.findLast((step) => this.surelyChanges(step));
    const first = authors[0]!;
    // A checkout may put back just what was there before, as after `git stash pop`.
    const mayRestore = !sure && authors.some(({ effect }) => effect === 'checkout');
    const before = mayRestore
      ? this.suspects.findLast((step) => step.index < first.index && this.surelyChanges(step))
      : first;
    const earliest = sure ?? before;
    return { earliest: earliest ? positionOf(earliest) : -1, latest: positionOf(authors.at(-1)!) };
  }

  private spanAt(time: number): Span {
    const { lastWriters: authors, steps } = this;
    const others = steps.filter(({ action }) => !authors.some((author) => author.action === action));
    const after = (step: Step | undefined): number => (step?.index ?? -1) + 0.5;
    const ended = after(
      others.findLast(({ action }) => action.endedAt !== undefined && action.endedAt < this.asStored(time)),
    );
    const begun = others.filter(
      ({ action }) => action.startedAt! <= time + (this.evidence.timesAreReported ? 0 : CLOCK_LAG_MS),
    );
    if (authors.length === 0) return { earliest: ended, latest: Math.max(ended, after(begun.at(-1))) };
    // One agent's calls run one after another, even if the model asked for several at once. Other calls may overlap.
    const alongside = after(begun.findLast((step) => authors.some((author) => runsAlongside(author, step))));
    const span = this.spanOf(authors);
    const earliest = authors.some(({ effect }) => effect === 'checkout')
      ? span.earliest
      : Math.max(span.earliest, ended);
    return { earliest, latest: Math.max(span.latest, ended, alongside) };
  }

  private isRunningAt(step: Step, time: number): boolean {
    const { from, to } = this.windowOf(step);
    return from <= time + (this.evidence.timesAreReported ? 0 : CLOCK_LAG_MS) && to >= this.asStored(time);
  }

  /** Agents store whole milliseconds, while the file system is more precise. */
  private asStored(time: number): number {
    return this.evidence.timesAreReported ? time : Math.floor(time);
  }

  /** If an action was only reported, it happened somewhere between the reports before and after it. */
  private windowOf({ action, actionIndex, command }: Step): { from: number; to: number } {
    const { actions, timesAreReported } = this.evidence;
    const [first, last] = timesAreReported ? [actions![actionIndex - 1], actions![actionIndex + 1]] : [action, action];
    return { from: first?.startedAt ?? -Infinity, to: (command?.isBackground ? undefined : last?.endedAt) ?? Infinity };
  }
}

export function isByproductOf({ effect }: Step): boolean {
  return effect === 'test' || effect === 'check';
}

/** A formatter or a generator counts as having run after its own changes. An edit does not. */
function positionOf(step: Step): number {
  return step.effect === 'any' || isByproductOf(step) ? step.index : step.index + 0.5;
}

function runsAlongside({ action, command }: Step, { action: other }: Step): boolean {
  return (
    !!command?.isBackground ||
    action.actor !== other.actor ||
    (action.endedAt ?? Infinity) > (other.endedAt ?? Infinity) ||
    action.endedAt === undefined
  );
}
