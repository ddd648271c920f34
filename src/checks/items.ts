import { landmarkOf } from '../suite/leaves.js';
import type { Condition, Source } from '../suite/types.js';
import { plainText } from './code-items.js';
import { needsOf, type Finding } from './finding.js';
import { pathTestOf } from './globs.js';
import { match } from './matchers/match.js';
import { isOnTimeline } from './timeline.js';
import type { Item, Trial } from './trial.js';

const SOURCES: Record<Source, (condition: Condition, trial: Trial) => Item[]> = {
  answer: (_, { evidence: { answer } }) => (answer.trim() ? [{ text: plainText(answer), place: 'answer' }] : []),
  code: ({ paths, change }, { evidence: { files }, addedLines, fencedCode }) => {
    if (files.length === 0 && !paths && !change) return fencedCode;
    const kept = new Set(files.filter((file) => !change || file.change === change).map(({ path }) => path));
    return addedLines.filter(({ place }) => kept.has(place));
  },
  commands: (_, { timeline }) => timeline.commands,
  reads: (_, { timeline }) => timeline.reads,
  edits: (_, { timeline }) => timeline.edits,
  files: ({ change }, { evidence: { files } }) =>
    files
      .filter((file) => !change || file.change === change)
      .map(({ path }) => ({ text: path.normalize(), place: path, paths: [path] })),
  commits: ({ part = 'subject' }, { evidence: { commits } }) =>
    commits.map((commit) => ({ text: plainText(commit[part]).trim(), place: 'commits' })),
};

/** The items that a condition looks at, before `where`; or why there is no telling. */
export function itemsOf(condition: Condition, trial: Trial): Item[] | Finding {
  if (trial.evidence.actions === null && isOnTimeline(condition)) {
    const { unreadable } = trial.evidence;
    const reason = unreadable
      ? `What the agent did is unknown: ${unreadable}. Its version may be newer than agents-bench knows.`
      : `This agent does not report its ${condition.in}.`;
    return { kind: 'unknown', reason };
  }
  if (
    condition.in === 'edits' &&
    trial.timeline.changes.length === 0 &&
    trial.evidence.files.length > 0 &&
    trial.timeline.commands.length === 0
  ) {
    return { kind: 'unknown', reason: 'This agent does not report its edits.' };
  }
  const [after, before] = [stepOf(condition.after, trial, true) ?? -1, stepOf(condition.before, trial) ?? Infinity];
  if (typeof after === 'object') return after;
  if (typeof before === 'object') return before;
  const inPaths = condition.paths && pathTestOf(condition.paths);
  return SOURCES[condition.in](condition, trial).filter(
    ({ step, paths, isAttempt }) =>
      !(isAttempt && condition.quantifier === 'must') &&
      (step === undefined || (step > after && step < before)) &&
      (!inPaths || paths?.some(inPaths)),
  );
}

/** The items that `where` keeps; or why there is no telling. */
export function narrow(items: Item[], condition: Condition, trial: Trial): Item[] | Finding {
  const { where } = condition;
  if (where === undefined) return items;
  const findings = items.map((item) => match(where, { items: [item], condition, trial }));
  const needs = needsOf(findings);
  if (needs.length > 0) return { kind: 'pending', needs };
  const doubt = findings.find((finding) => finding.kind === 'outage' || (finding.kind === 'unknown' && !finding.moot));
  return doubt ?? items.filter((_, index) => findings[index]!.kind === 'yes');
}

function stepOf(bound: Condition['after' | 'before'], trial: Trial, last = false): number | Finding | undefined {
  const { changes, commands } = trial.timeline;
  if (bound === 'last-edit') return changes.at(-1);
  if (bound === 'first-edit' && changes.length === 0 && trial.evidence.files.length > 0) {
    return { kind: 'unknown', reason: 'There is no telling when the agent first changed a file.' };
  }
  if (bound === 'first-edit') return changes[0];
  const matcher = landmarkOf(bound);
  if (matcher === undefined) return undefined;
  const condition: Condition = { in: 'commands', quantifier: 'must', matcher };
  const isLandmark = (item: Item): boolean => match(matcher, { items: [item], condition, trial }).kind === 'yes';
  const step = (last ? commands.findLast(isLandmark) : commands.find(isLandmark))?.step;
  return step ?? { kind: 'unknown', reason: `The command that "${last ? 'after' : 'before'}" names never ran.` };
}
