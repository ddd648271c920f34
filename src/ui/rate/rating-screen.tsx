import { useApp } from 'ink';
import { type ReactNode, useCallback, useState } from 'react';
import type { Question, Sheet } from '../../scoring/sheet.js';
import type { Answers } from '../../scoring/types.js';
import { faint, strong } from '../layout/blocks.js';
import type { Canvas } from '../layout/render.js';
import { Divider, Frame, type Hint, Pane, useBodyHeight } from '../screen/frame.js';
import { type Key, typed, useKeys } from '../screen/keys.js';
import { type Ending, showFullScreen } from '../screen/mount.js';
import { useScroll } from '../screen/scroll.js';
import { Lines } from '../screen/text.js';
import { Form, FORM_HEIGHT } from './form.js';
import { workLines } from './work.js';

type Rating = Answers['values'][string];

const LONGEST_NOTE = 2000;
const NOTE_HINTS: Hint[] = [
  ['enter', 'save the note'],
  ['esc', 'cancel'],
];

export function rate(sheet: Sheet): Promise<Ending> {
  return showFullScreen(<RatingScreen sheet={sheet} />);
}

/** One trial at a time: its diff above, the rubric below. Each answer is saved as it is given. */
export function RatingScreen({ sheet }: { sheet: Sheet }): ReactNode {
  const { trials, questions } = sheet;
  const { exit } = useApp();
  const [index, setIndex] = useState(() => nextUnrated(sheet, 0) ?? 0);
  const trial = trials[index]!;
  const [answers, setAnswers] = useState(() => sheet.answersOn(trial));
  const [current, setCurrent] = useState(() => firstUnanswered(questions, answers));
  const [part, setPart] = useState<'diff' | 'task'>('diff');
  const [draft, setDraft] = useState<string>();
  const question = questions[current]!;
  const workHeight = Math.max(1, useBodyHeight() - FORM_HEIGHT - 1);
  const layOut = useCallback((canvas: Canvas) => workLines(sheet, trial, part, canvas), [sheet, trial, part]);
  const scroll = useScroll(layOut, workHeight);

  function save(changes: Answers): void {
    sheet.save(trial, changes);
    setAnswers({ ...sheet.answersOn(trial) });
  }

  function goToTrial(next: number | undefined): void {
    if (next === undefined) return exit('quit');
    const given = sheet.answersOn(trials[next]!);
    setIndex(next);
    setAnswers(given);
    setCurrent(firstUnanswered(questions, given));
    setPart('diff');
  }

  function editNote(key: Key): void {
    if (key === 'return') save({ values: {}, note: draft!.trim() });
    setDraft((note) => (key === 'return' || key === 'escape' ? undefined : typed(note!, key).slice(0, LONGEST_NOTE)));
  }

  function answer(key: Key): void {
    const chosen = chosenRating(key, question);
    const rating = chosen ?? adjustedRating(key, question, answers.values[question.id]);
    if (rating === undefined) return scroll.onKey(key);
    save({ values: { [question.id]: rating } });
    if (chosen !== undefined) setCurrent(Math.min(questions.length - 1, current + 1));
  }

  useKeys(
    (key) => {
      if (draft !== undefined) editNote(key);
      else if (key === 'q') exit('quit');
      else if (key === 'n') setDraft(answers.note ?? '');
      else if (key === 'return') goToTrial(nextUnrated(sheet, index + 1));
      else if (key === ']') goToTrial(Math.min(trials.length - 1, index + 1));
      else if (key === '[') goToTrial(Math.max(0, index - 1));
      else if (key === 'p') setPart(part === 'diff' ? 'task' : 'diff');
      else if (key === 'downArrow' || key === 'tab') setCurrent((current + 1) % questions.length);
      else if (key === 'upArrow') setCurrent((current + questions.length - 1) % questions.length);
      else answer(key);
    },
    { isTyping: draft !== undefined },
  );

  const simulated = sheet.run.plan.agents.some((agent) => agent.simulated) ? ' (simulated)' : '';
  const title = [
    strong(`${index + 1} of ${trials.length}: ${trial.subject}${simulated}`),
    faint(`  ${sheet.ratedCount} rated by ${sheet.rater}`),
  ];
  const hints: Hint[] = [
    [question.most > 9 ? `${question.least}-9 t` : `${question.least}-${question.most}`, 'rate'],
    ['x', 'n/a'],
    ['↑↓', 'item'],
    ['n', 'note'],
    ['p', part === 'diff' ? 'task' : 'diff'],
    ['enter', sheet.ratedCount === trials.length ? 'finish' : 'next'],
    ['[', 'back'],
    ['q', 'stop'],
  ];
  return (
    <Frame title={title} hints={draft === undefined ? hints : NOTE_HINTS}>
      <Pane height={workHeight}>
        <Lines lines={scroll.lines} />
      </Pane>
      <Divider label={scroll.position && `${scroll.position}: j k space b scroll`} />
      <Form questions={questions} answers={answers} current={current} draft={draft} />
    </Frame>
  );
}

/** Searches from `start` to the last trial, and then from the first. */
function nextUnrated(sheet: Sheet, start: number): number | undefined {
  const { trials } = sheet;
  return trials.map((_, offset) => (start + offset) % trials.length).find((index) => !sheet.isRated(trials[index]!));
}

function firstUnanswered(questions: Question[], { values }: Answers): number {
  const index = questions.findIndex(({ id }) => (values[id] ?? null) === null);
  return Math.max(0, index);
}

function chosenRating(key: Key, { least, most }: Question): Rating | undefined {
  if (key === 'x') return 'n/a';
  const value = key === 't' ? 10 : /^\d$/.test(key) ? Number(key) : NaN;
  return value >= least && value <= most ? value : undefined;
}

/** Left and right lower and raise a rating, starting from the middle of the scale. Backspace takes it back. */
function adjustedRating(key: Key, { least, most }: Question, rating: Rating | undefined): Rating | undefined {
  if (key === 'backspace') return null;
  const step = { leftArrow: -1, h: -1, rightArrow: 1, l: 1 }[key];
  if (step === undefined) return undefined;
  return typeof rating === 'number' ? Math.max(least, Math.min(most, rating + step)) : (least + most) / 2;
}
