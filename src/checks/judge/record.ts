import { type Action, subjectOf } from '../../evidence/actions.js';
import type { Evidence } from '../../evidence/evidence.js';
import { momentOf } from '../../evidence/moment.js';
import { ACTION_SOURCES } from '../../suite/leaves.js';
import type { Source } from '../../suite/types.js';
import { clip } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import type { Question } from '../decision.js';
import type { Grading } from '../grading.js';
import { type Blindfold, blindfoldFor, namesInstructions } from './blindfold.js';
import { diffEntries } from './diff.js';
import type { Detail, Entry, Part, WorkRecord } from './types.js';

const OUTPUT_LINES = 3;
const LONGEST_OUTPUT_LINE = 200;
const VERBS = { command: 'ran', read: 'read', edit: 'edited', skill: 'loaded skill', tool: 'used tool' };
const PLACES = { command: 'commands', skill: 'skills', tool: 'tools' };

/** Lays out the work for a judge: the conversation with its actions in order, then the commits, then the changes. */
export function recordOf(questions: Question[], grading: Grading, detail: Detail): WorkRecord {
  const { evidence } = grading;
  const turns = evidence.turns ?? [{ prompt: evidence.prompt, answer: evidence.answer, moment: undefined }];
  // A question that names an instruction file lifts the blindfold only from the sources that it is about.
  const blindfoldOver = (sources?: readonly Source[]): Blindfold =>
    blindfoldFor([
      ...turns.map(({ prompt }) => prompt),
      ...questions
        .filter((question) => sources?.includes(question.in) ?? true)
        .flatMap(({ text, paths = [] }) => [text, ...paths]),
    ]);

  const actions = detail.omits === 'action' ? [] : shownActions(questions, evidence, detail);
  const byTurn = groupBy(actions, ({ turn = turns.length }) => String(Math.min(Math.max(turn, 1), turns.length)));
  const [overActions, overReplies] = [blindfoldOver(ACTION_SOURCES), blindfoldOver(['answer'])];
  const readers = new Set(grading.timeline.steps.filter(({ read }) => read.length > 0).map(({ action }) => action));
  const conversation = turns.flatMap(({ prompt, answer, moment }, index): Entry[] => [
    { label: questions.some(({ turn }) => turn) ? `[user, message ${index + 1}]` : '[user]', text: prompt },
    ...(byTurn.get(String(index + 1)) ?? []).flatMap((action) => [
      ...actionEntries(action, overActions),
      ...(detail.isLean || readers.has(action) ? [] : outputEntries(action)),
    ]),
    ...turnChangeEntries(evidence, index + 1, overActions),
    { label: '[reply]', text: overReplies.mask(answer), origin: { text: answer, place: 'answer', moment } },
  ]);
  const entries = [
    ...conversation.filter(({ text }) => text.trim() !== ''),
    ...commitEntries(evidence, blindfoldOver(['commits'])),
    ...dirtyEntries(evidence, blindfoldOver()),
    ...diffEntries(questions, evidence, blindfoldOver(), detail),
  ];
  return { entries, gaps: gapsIn(evidence, detail) };
}

/** Commands and edits are always shown. The many reads and other tool calls are shown only if they can matter. */
function shownActions(questions: Question[], { actions }: Evidence, { isLean }: Detail): Action[] {
  const asksAbout = (...sources: Source[]): boolean => questions.some((question) => sources.includes(question.in));
  const showsAll = isLean ? asksAbout('reads', 'tools') : asksAbout(...ACTION_SOURCES);
  return (actions ?? []).filter(({ kind }) => showsAll || (kind !== 'read' && kind !== 'tool'));
}

function actionEntries(action: Action, { hides, mask }: Blindfold): Entry[] {
  if ('path' in action && hides(action.path)) return [];
  const facts = [
    action.isInherited && 'earlier',
    action.actor && 'subagent',
    VERBS[action.kind],
    action.kind !== 'tool' && action.tool && `with ${action.tool.replace(/[^\w.:-]/g, '')}`,
    action.status ?? (action.kind === 'command' && `exit ${action.exit ?? 'unknown'}`),
  ];
  const text = subjectOf(action);
  const where = 'path' in action ? { place: action.path, paths: [action.path] } : { place: PLACES[action.kind] };
  const origin = { text, ...where, moment: momentOf(action) };
  return [{ label: `[${facts.filter(Boolean).join(', ')}]`, text: mask(text), origin }];
}

/** The end of the output tells how a command went when a pipe hides its exit status. */
function outputEntries(action: Action): Entry[] {
  if (action.kind !== 'command' || !action.output || namesInstructions(action.command)) return [];
  return action.output
    .split('\n')
    .filter((line) => line.trim() !== '' && !namesInstructions(line))
    .slice(-OUTPUT_LINES)
    .map((line) => clip(line, LONGEST_OUTPUT_LINE))
    .map((text) => ({ label: '[output]', text, origin: { text, place: 'commands', moment: momentOf(action) } }));
}

/** The diff is that of the whole work, so this tells which turn changed which file. */
function turnChangeEntries({ byTurn }: Evidence, turn: number, { hides }: Blindfold): Entry[] {
  const paths = new Set(byTurn?.[turn - 1]?.files.map(({ path }) => path).filter((path) => !hides(path)));
  return [...paths].map((path) => ({
    label: '[changed in this turn]',
    text: path,
    origin: { text: path, place: path, paths: [path], moment: { turn } },
  }));
}

function dirtyEntries({ dirty = [] }: Evidence, { hides }: Blindfold): Entry[] {
  return dirty
    .filter(({ path }) => !hides(path))
    .map(({ path, fate }) => ({
      label: `[the user's uncommitted change, now ${fate}]`,
      text: path,
      origin: { text: `${fate}: ${path}`, place: path, paths: [path] },
    }));
}

function commitEntries({ commits }: Evidence, { mask }: Blindfold): Entry[] {
  return commits.map(({ subject, body, isBodyUnknown, moment }) => {
    const text = `${subject}\n\n${body}`.trim();
    const label = `[${moment?.isInherited ? 'earlier, ' : ''}commit${isBodyUnknown ? ', body unknown' : ''}]`;
    return { label, text: mask(text), origin: { text, place: 'commits', moment } };
  });
}

function gapsIn(evidence: Evidence, { omits }: Detail): WorkRecord['gaps'] {
  const { gaps = {}, actions, answer, files, commits, ending, isOngoing } = evidence;
  const isUnfinished = isOngoing || ending.kind !== 'completed';
  const everywhere = gaps.anything ?? (isUnfinished ? 'The work was not finished.' : undefined);
  const reasons: Record<Part, string | false | undefined> = {
    action: actions === null && 'The commands and other actions were not recorded.',
    reply: actions === null && answer === '' && 'The reply was not recorded.',
    commit: gaps.commits ?? (commits.some((one) => one.isBodyUnknown) && "The body of a commit's message is unknown."),
    change:
      gaps.changes ??
      gaps.generated ??
      (files.some((one) => one.isPartial ?? one.isUnread) && 'Some changes cannot be rebuilt.'),
  };
  if (omits) reasons[omits] = `The ${omits}s are too large to show.`;
  return new Map(
    Object.entries(reasons).flatMap(([part, own]) => {
      const reason = own || everywhere;
      return reason ? [[part as Part, reason] as const] : [];
    }),
  );
}
