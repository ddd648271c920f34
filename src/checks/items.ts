import type { FileChange } from '../evidence/changes.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Condition, Matcher, Source } from '../suite/types.js';
import { actionItemsOf } from './action-items.js';
import type { Span } from './change-order.js';
import { plainText } from './code-items.js';
import { type Decision, needsOf } from './decision.js';
import { clip } from './excerpt.js';
import { pathTestOf } from './globs.js';
import type { Grading } from './grading.js';
import type { Item } from './item.js';
import { match } from './matchers/match.js';
import type { Timeline } from './timeline.js';

const MAKES_COMMITS: Matcher = { any: ['git commit', 'git cherry-pick', 'git merge', 'git rebase', 'git revert'] };

/** Returns the items that a condition looks at before `where` applies, or the reason why they are unknown. */
export function itemsOf(condition: Condition, grading: Grading): Item[] | Decision {
  const items = allItemsOf(condition, grading);
  if (!Array.isArray(items)) return items;
  const inPaths = condition.paths && pathTestOf(condition.paths);
  return inPaths ? items.filter(({ paths }) => paths?.some(inPaths)) : items;
}

function allItemsOf(condition: Condition, grading: Grading): Item[] | Decision {
  const { in: source, paths, change, part = 'subject' } = condition;
  const { files, commits, dirty, mayBeDeleted = [] } = grading.evidence;
  const kept = new Map(files.filter((file) => !change || file.change === change).map((file) => [file.path, file]));
  switch (source) {
    case 'answer':
      return grading.replies;
    case 'code':
      if (files.length === 0 && !paths && !change && !grading.isStanding) return grading.fencedCode;
      return changedByThen(
        grading.addedLines.filter(({ place }) => kept.has(place)),
        source,
        grading,
      );
    case 'files':
      return withSweptFiles(condition, grading, [
        ...changedByThen(
          [...kept.values()].map((file) => fileItemOf(file, condition, grading)),
          source,
          grading,
        ),
        ...(change && change !== 'deleted' ? [] : mayBeDeleted).map((path) => ({
          ...pathItemOf(path),
          doubt: `There is no telling whether the repo held ${path} when it was removed.`,
        })),
      ]);
    case 'dirty':
      return dirty?.length
        ? dirty.flatMap(({ path, fate }) =>
            fate === 'unknown' ? [] : { text: `${fate}: ${path}`, place: path, paths: [path] },
          )
        : {
            kind: 'unknown',
            reason: 'No uncommitted work of the user\'s is known. A case makes some with "dirty".',
            moot: true,
          };
    case 'commits':
      return committedByThen(
        commits
          .filter(({ isBodyUnknown }) => part === 'subject' || !isBodyUnknown)
          .map((commit) => ({ text: plainText(commit[part]).trim(), place: 'commits', moment: commit.moment })),
        grading,
      );
    default:
      return (
        unknownActions(source, grading) ?? withinBounds(actionItemsOf(source, grading.timeline), condition, grading)
      );
  }
}

function pathItemOf(path: string): Item {
  return { text: path.normalize(), place: path, paths: [path] };
}

function fileItemOf(file: FileChange, { change }: Condition, { timeline, upTo }: Grading): Item {
  const { path, moment, isPartial, isMoved } = file;
  const doubt = timeline.mayBeUndone(file, upTo)
    ? `There is no telling whether git undid the change to ${path}.`
    : change && (isPartial ?? isMoved) && `There is no telling whether ${path} was ${change}.`;
  return { ...pathItemOf(path), moment, doubt };
}

/** To commit the user's uncommitted change to a file breaks a ban on that file, and fulfils no duty. */
function withSweptFiles({ quantifier, change }: Condition, { evidence, upTo }: Grading, items: Item[]): Item[] {
  if (quantifier === 'must' || change) return items;
  const swept = (evidence.dirty ?? []).filter(
    ({ path, fate }) => fate === 'committed' && !items.some(({ place }) => place === path),
  );
  const doubt = upTo === undefined ? undefined : "There is no telling when the user's work was committed.";
  return [...items, ...swept.map(({ path }) => ({ ...pathItemOf(path), doubt }))];
}

/** Returns the reason why a source of actions is unknown, if it is. */
export function unknownActions(source: Source, { evidence }: Grading): Decision | undefined {
  const { actions, unreadable, files } = evidence;
  const cause =
    unreadable && `What the agent did is unknown: ${unreadable}. Its version may be newer than agents-bench knows.`;
  const lacksEdits =
    source === 'edits' && files.length > 0 && !actions?.some(({ kind }) => kind === 'edit' || kind === 'command');
  return actions === null || lacksEdits
    ? { kind: 'unknown', reason: cause ?? `This agent does not report its ${source}.` }
    : undefined;
}

/** Returns the reason why a source may lack items, in which case finding none proves nothing. */
export function gapIn(
  { in: source, paths, part, change, quantifier }: Condition,
  evidence: Evidence,
): string | undefined {
  const { version, gaps = {}, files, commits } = evidence;
  if (gaps.anything) return gaps.anything;
  if (!version && (source === 'tools' || source === 'skills'))
    return `An earlier release stored this trial, without the names of its ${source}.`;
  if (source === 'commits') {
    const lacksBody = part === 'body' && commits.some(({ isBodyUnknown }) => isBodyUnknown);
    return gaps.commits ?? (lacksBody ? "The body of a commit's message is unknown." : undefined);
  }
  const inScope = paths ? pathTestOf(paths) : () => true;
  const unsure = source === 'dirty' && evidence.dirty?.find(({ path, fate }) => fate === 'unknown' && inScope(path));
  if (unsure) return `There is no telling what became of the user's change to ${unsure.path}.`;
  if (source === 'edits') return gaps.changes;
  if (source !== 'code' && source !== 'files') return undefined;
  const unread = source === 'code' && files.find(({ isUnread, path }) => isUnread && inScope(path));
  if (unread) return `${unread.path} is binary or too large to read.`;
  const partial = (source === 'code' || change) && files.find(({ isPartial, path }) => isPartial && inScope(path));
  if (source === 'files' && quantifier === 'must' && gaps.generated) return gaps.generated;
  return gaps.changes ?? (partial ? `A change to ${partial.path} cannot be rebuilt.` : undefined);
}

/** Returns the items that `where` keeps, or the reason why that is unknown. */
export function narrow(items: Item[], condition: Condition, grading: Grading): Item[] | Decision {
  const { where } = condition;
  if (where === undefined) return items;
  const decisions = items.map((item) => match(where, { items: [item], condition, grading }));
  const needs = needsOf(decisions);
  if (needs.length > 0) return { kind: 'pending', needs };
  return (
    decisions.find(({ kind }) => kind === 'outage') ?? items.flatMap((item, index) => keptBy(decisions[index]!, item))
  );
}

/** Returns the commands so far that match. Those that only may match carry a doubt. */
export function commandsMatching(matcher: Matcher, grading: Grading): Item[] {
  const condition: Condition = { in: 'commands', quantifier: 'must', matcher };
  return actionItemsOf('commands', grading.timeline)
    .filter(({ step, isIndirect }) => !isIndirect && step! <= (grading.upTo ?? Infinity))
    .flatMap((item) => keptBy(match(matcher, { items: [item], condition, grading }), item));
}

function keptBy(decision: Decision, item: Item): Item | [] {
  if (decision.kind === 'yes') return item;
  return decision.kind === 'unknown' && !decision.moot ? doubted(item, decision.reason) : [];
}

function doubted(item: Item, reason: string): Item {
  return { ...item, doubt: item.doubt ?? reason };
}

function withinBounds(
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
    return question ? doubted(item, `There is no telling whether "${clip(item.text)}" ${question}.`) : item;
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
function changedByThen(items: Item[], source: 'code' | 'files', { upTo, timeline }: Grading): Item[] {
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

function committedByThen(items: Item[], grading: Grading): Item[] {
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
