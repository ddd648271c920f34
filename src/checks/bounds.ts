import type { Condition, Matcher } from '../suite/types.js';
import type { Span } from './change-order.js';
import type { Decision } from './decision.js';
import { clipExcerpt } from './excerpt.js';
import type { Grading } from './grading.js';
import type { Item } from './item.js';
import { commandsMatching, doubted } from './narrow.js';
import type { Timeline } from './timeline.js';

const MAKES_COMMITS: Matcher = { any: ['git commit', 'git cherry-pick', 'git merge', 'git rebase', 'git revert'] };

/** Keeps the actions that lie within `after`, `before` and the occasion, and that ended as `succeeded` asks. */
export function withinBounds(
  items: Item[],
  { after, before, succeeded, quantifier }: Condition,
  grading: Grading,
): Item[] | Decision {
  const [from, to] = [spanOf(after, grading, 'after'), spanOf(before, grading, 'before')];
  if (from && 'kind' in from) return from;
  if (to && 'kind' in to) return to;
  const leftAt = from && after === 'last-edit' ? grading.timeline.leftWorkAt(from.latest) : Infinity;
  return items.flatMap((item) => {
    const step = item.step!;
    if (step > (grading.upTo ?? Infinity) || (from && step < from.earliest) || (to && step >= to.latest)) return [];
    if (item.isIndirect && quantifier !== 'must') return [];
    if (item.isAttempt && (quantifier === 'must' || succeeded !== undefined)) return [];
    if (succeeded !== undefined && item.ok === !succeeded) return [];
    const question =
      (from && step < from.latest && `came after the last ${after === 'last-edit' ? 'edit' : 'such command'}`) ||
      (to && step >= to.earliest && `came before the first ${before === 'first-edit' ? 'edit' : 'such command'}`) ||
      (step > leftAt && 'ran on the branch that holds the work') ||
      (succeeded !== undefined && item.ok === undefined && 'succeeded');
    return question ? doubted(item, `There is no telling whether "${clipExcerpt(item.text)}" ${question}.`) : item;
  });
}

function spanOf(
  bound: Condition['after' | 'before'],
  grading: Grading,
  side: 'after' | 'before',
): Span | Decision | undefined {
  if (bound === undefined) return undefined;
  if (bound === 'last-edit') return grading.timeline.lastEdit(grading.upTo);
  if (bound === 'first-edit') return grading.timeline.firstEdit();
  // At an occasion, "after the last commit" means the one before it.
  const landmarks = commandsMatching(bound.command, grading).filter(
    ({ step }) => side === 'before' || step !== grading.upTo,
  );
  const sure = landmarks.filter(({ doubt }) => !doubt);
  if (sure.length === 0) {
    const reason = landmarks[0]?.doubt ?? `The command that "${side}" names never ran.`;
    return { kind: 'unknown', reason, ...(landmarks.length === 0 && { moot: true }) };
  }
  return side === 'after'
    ? { earliest: sure.at(-1)!.step! + 0.5, latest: landmarks.at(-1)!.step! + 0.5 }
    : { earliest: landmarks[0]!.step!, latest: sure[0]!.step! };
}

/** Only a file's final state is stored, so its lines count at an occasion only if it did not change again. */
export function changedByThen(items: Item[], source: 'code' | 'files', { upTo, timeline }: Grading): Item[] {
  if (upTo === undefined) return items;
  const histories = new Map(timeline.files.map((history) => [history.file.path, history]));
  return items.flatMap((item) => {
    if (source === 'code' && item.moment) return isBy(item, upTo, timeline) ? item : [];
    const history = histories.get(item.place)!;
    const span = history.lastUpTo(upTo);
    if (!span) return [];
    const isSure = span === history.last || (source === 'files' && span.earliest >= 0);
    return isSure ? item : doubted(item, `There is no telling what ${item.place} held at the time.`);
  });
}

function isBy({ moment }: Item, step: number, { steps }: Timeline): boolean {
  return moment!.startedAt! <= steps[step]!.action.startedAt!;
}

export function committedByThen(items: Item[], grading: Grading): Item[] {
  const { upTo } = grading;
  if (upTo === undefined) return items;
  if (items.every(({ moment }) => moment)) return items.filter((item) => isBy(item, upTo, grading.timeline));
  const steps = commandsMatching(MAKES_COMMITS, { ...grading, upTo: undefined }).map(({ step }) => step!);
  if (steps.length > 0 && steps.every((step) => step <= upTo)) return items;
  if (steps.length > 0 && steps.every((step) => step > upTo)) return [];
  // With one commit for each such command, the order tells which had been made.
  if (steps.length === items.length) return items.filter((_, index) => steps[index]! <= upTo);
  return items.map((item) => doubted(item, 'There is no telling which commits had been made at the time.'));
}
