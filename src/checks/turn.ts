import type { FileChange, TurnChanges } from '../evidence/changes.js';
import type { Evidence } from '../evidence/evidence.js';
import { momentOf } from '../evidence/moment.js';
import { type FileHistory, isByproductOf } from './change-order.js';
import { addedLinesOf, fencedCodeOf } from './code-items.js';
import type { Decision } from './decision.js';
import type { Grading } from './grading.js';
import { replyItemsOf } from './reply-items.js';
import type { Step } from './steps.js';
import { Timeline } from './timeline.js';

type TurnWork = Pick<Grading, 'evidence' | 'timeline' | 'replies' | 'addedLines' | 'fencedCode'> & {
  firstStep: number;
};

/**
 * Returns a grading that sees one turn as if it were all the work, or the reason why there is none. Without a turn, it
 * returns that of the whole work.
 */
export function withinTurn(turn: number | undefined, grading: Grading): Grading | Decision {
  const whole = wholeOf(grading);
  if (turn === undefined) return whole;
  const { turns, actions, answer, ending } = whole.evidence;
  // A commit or a diff has neither actions nor a reply.
  const count = turns?.length ?? (actions === null && answer === '' && ending.kind === 'completed' ? 0 : 1);
  if (turn > count) {
    const reason = `The work ended before turn ${turn}.`;
    return { kind: 'unknown', reason, ...(ending.kind === 'completed' && { moot: true }) };
  }
  if (count === 1) return whole;

  const key = `turn ${turn}`;
  if (!whole.fetched.has(key)) whole.fetched.set(key, workOfTurn(turn, whole));
  const { firstStep, ...work } = whole.fetched.get(key) as TurnWork;
  const upTo = whole.upTo === undefined ? Infinity : whole.upTo - firstStep;
  if (upTo < 0) return { kind: 'unknown', reason: `Turn ${turn} had not begun.`, moot: true };
  const partOf = { whole, firstStep, isLast: turn === count };
  return { ...whole, ...work, partOf, upTo: upTo < work.timeline.steps.length ? upTo : undefined };
}

export function wholeOf({ partOf, ...grading }: Grading): Grading {
  if (!partOf) return grading;
  const { whole, firstStep } = partOf;
  return { ...whole, upTo: grading.upTo === undefined ? whole.upTo : grading.upTo + firstStep };
}

function workOfTurn(turn: number, whole: Grading): TurnWork {
  const { turns = [], actions, byTurn, gaps, unreadable } = whole.evidence;
  const own = turns[turn - 1]!;
  const canTell = actions?.every((action) => action.turn !== undefined);
  const ownActions = canTell ? actions!.filter((action) => action.turn === turn) : null;
  const steps = canTell ? whole.timeline.steps.filter(({ action }) => action.turn === turn) : [];
  const { lacks, ...changes } = byTurn?.[turn - 1] ? { ...byTurn[turn - 1]!, lacks: {} } : changesByMoment(turn, whole);
  const evidence: Evidence = {
    ...whole.evidence,
    restored: undefined,
    dirty: undefined,
    ...changes,
    ...(turn < turns.length && { ending: { kind: 'completed' }, isOngoing: undefined }),
    turns: [own],
    answer: own.answer,
    actions: ownActions,
    unreadable: actions && !canTell ? 'its actions do not name their turn' : unreadable,
    gaps: { ...gaps, ...lacks },
  };
  const positions = new Map(ownActions?.map((action, index) => [action, index]));
  const renumbered = steps.map((step, index) => ({ ...step, index, actionIndex: positions.get(step.action)! }));
  return {
    evidence,
    timeline: new Timeline(evidence, renumbered),
    replies: replyItemsOf(evidence),
    addedLines: evidence.files.flatMap(addedLinesOf),
    fencedCode: whole.fencedCode.length > 0 ? fencedCodeOf(own.answer) : [],
    firstStep: whole.timeline.steps.filter(({ action }) => (action.turn ?? 0) < turn).length,
  };
}

/** A past conversation has only its final changes, each with the moment at which it was made. */
function changesByMoment(turn: number, { evidence, timeline }: Grading): TurnChanges & { lacks: Evidence['gaps'] } {
  const isInTurn = ({ action }: Step): boolean => (action.turn ?? turn) === turn;
  const files = timeline.files.flatMap((history) => fileInTurn(turn, history) ?? []);
  const listed = new Set(files.map(({ path }) => path));
  const unplaced = timeline.files.flatMap(({ file, suspects }) => {
    const { path, moment, isPartial } = file as FileChange;
    const mayBeHere = suspects.some((step) => isInTurn(step) && !isByproductOf(step));
    return moment?.turn === undefined || (mayBeHere && (isPartial ?? moment.turn > turn)) ? path : [];
  });
  // A file that a later turn removed or put back has left no change.
  const undone = timeline.steps
    .filter((step) => isInTurn(step) && step.ran !== false && !step.action.status)
    .flatMap(({ edited }) => edited.filter((paths) => !paths.some((path) => listed.has(path) || path.startsWith('/'))));
  const unsure = [...unplaced, ...undone.flat()].find((path) => !listed.has(path));
  const hasUnplacedCommit = evidence.commits.some(({ moment }) => moment?.turn === undefined);
  return {
    files,
    commits: evidence.commits.filter(({ moment }) => moment?.turn === turn),
    lacks: {
      ...(unsure && { changes: `There is no telling whether ${unsure} changed in turn ${turn}.` }),
      ...(hasUnplacedCommit && { commits: `There is no telling which commits were made in turn ${turn}.` }),
    },
  };
}

function fileInTurn(turn: number, history: FileHistory): FileChange | undefined {
  const file = history.file as FileChange;
  const last = file.moment?.turn;
  if (last === undefined || last < turn) return undefined;
  const writers = history.suspects.filter((step) => history.surelyChanges(step)).map(({ action }) => action);
  const added = file.added.filter(({ moment }) => moment?.turn === turn);
  const existed = writers.some((action) => (action.turn ?? turn) < turn);
  const change = file.change === 'added' && existed ? 'modified' : file.change;
  if (last === turn) return { ...file, change, added };
  const moment = writers.findLast((action) => action.turn === turn) ?? added.at(-1)?.moment;
  // A later turn may have replaced some of the lines.
  return moment && { ...file, change, added, moment: momentOf(moment), changedAt: undefined, isPartial: true };
}
