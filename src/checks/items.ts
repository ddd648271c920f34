import type { FileChange } from '../evidence/changes.js';
import type { Condition } from '../suite/types.js';
import { actionItemsOf } from './action-items.js';
import { changedByThen, committedByThen, withinBounds } from './bounds.js';
import { plainText } from './code-items.js';
import type { Decision } from './decision.js';
import { unknownActions } from './gaps.js';
import { pathTestOf } from './globs.js';
import type { Grading } from './grading.js';
import type { Item } from './item.js';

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
