import type { Evidence } from '../evidence/evidence.js';
import type { Condition, Source } from '../suite/types.js';
import type { Decision } from './decision.js';
import { pathTestOf } from './globs.js';
import type { Grading } from './grading.js';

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
