import type { Rubric } from '../ledger/rubric.js';
import type { Run, TrialRecord } from '../ledger/types.js';
import { REVIEW } from '../suite/rubric-schema.js';
import { type Blindfold, blindfoldOf, shuffledFor } from './blind.js';
import { type Ratings, scaleOf } from './ratings.js';
import { itemsToRate } from './rubric.js';
import type { Answers } from './types.js';

export interface Question {
  id: string;
  title: string;
  least: number;
  most: number;
  /** The best comes first. */
  anchors: { value: number; text: string }[];
  hint: string;
}

const reviewQuestion = {
  id: REVIEW,
  title: 'Review',
  anchors: [
    { value: 10, text: 'I would merge it as it is' },
    { value: 8, text: 'I would merge it after small changes' },
    { value: 5, text: 'It needs another round' },
    { value: 2, text: 'Most of it must be done again' },
    { value: 0, text: 'Nothing in it can be used' },
  ],
  hint: 'Overall, from 0 to 10. Press t for 10.',
};

/** A sheet tracks one person's ratings of a run. */
export class Sheet {
  readonly trials: TrialRecord[];
  readonly questions: Question[];
  readonly blindfold: Blindfold;

  constructor(
    readonly run: Run,
    readonly rater: string,
    private readonly ratings: Ratings,
    rubric: Rubric,
  ) {
    this.trials = shuffledFor(rater, run);
    this.questions = questionsOf(rubric);
    this.blindfold = blindfoldOf(run);
  }

  get ratedCount(): number {
    return this.trials.filter((trial) => this.isRated(trial)).length;
  }

  answersOn(trial: TrialRecord): Answers {
    return this.ratings.of(trial.id, 'human').get(this.rater) ?? { values: {} };
  }

  isRated(trial: TrialRecord): boolean {
    const { values } = this.answersOn(trial);
    return this.questions.every(({ id }) => (values[id] ?? null) !== null);
  }

  save(trial: TrialRecord, answers: Answers): void {
    this.ratings.add({ trial: trial.id, source: 'human', by: this.rater, ...answers });
  }
}

function questionsOf(rubric: Rubric): Question[] {
  const items = itemsToRate(rubric).map(({ id, title, anchors }) => ({
    id,
    title,
    anchors: anchors.map((text, index) => ({ value: index + 1, text })).reverse(),
    hint: 'In doubt, start from 3.',
  }));
  const review = rubric.settings.not_applicable.includes(REVIEW) ? [] : [reviewQuestion];
  return [...items, ...review].map((question) => {
    const [least, most] = scaleOf(question.id);
    return { ...question, least, most };
  });
}
