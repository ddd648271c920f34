import type { Sheet } from '../../scoring/sheet.js';
import { type Block, faint, strong, text } from '../layout/blocks.js';
import { clipped, framed, type Hint, hintLine, rule } from '../screen/frame.js';
import { typed } from '../screen/keys.js';
import { Pager } from '../screen/pager.js';
import type { Key, Screen, Viewport } from '../screen/types.js';
import { formBlocks } from './form.js';
import { workLines } from './work.js';

const LONGEST_NOTE = 2000;

/** One trial at a time: its diff above, the rubric below. Each answer is saved as it is given. */
export class RatingScreen implements Screen {
  private place: number;
  private question = 0;
  private pager!: Pager;
  private showingTask = false;
  /** The note, while it is being typed. */
  private draft: string | undefined;

  constructor(private readonly sheet: Sheet) {
    this.place = Math.max(
      0,
      sheet.trials.findIndex((trial) => !sheet.isRated(trial)),
    );
    this.turnTo(this.place);
  }

  private get trial(): Sheet['trials'][number] {
    return this.sheet.trials[this.place]!;
  }

  frame(viewport: Viewport): string[] {
    const { sheet } = this;
    const simulated = sheet.run.plan.agents.some((agent) => agent.simulated) ? ' (simulated)' : '';
    const title = [
      strong(`${this.place + 1} of ${sheet.trials.length}: ${this.trial.subject}${simulated}`),
      faint(`  ${sheet.ratedCount} rated by ${sheet.rater}`),
    ];
    return framed(
      viewport,
      title,
      (body) => this.body(body),
      () => this.footer(),
    );
  }

  press(key: Key): 'quit' | undefined {
    if (this.draft !== undefined) this.type(key, this.draft);
    else if (key === 'q') return 'quit';
    else if (key === 'n') this.draft = this.sheet.answersOn(this.trial).note ?? '';
    else if (key === 'enter' || key === ']') return this.goOn(key);
    else if (key === '[') this.turnTo(Math.max(0, this.place - 1));
    else if (key === 'p') this.show(!this.showingTask);
    else if (key === 'down' || key === 'tab') this.moveBy(1);
    else if (key === 'up') this.moveBy(-1);
    else if (!this.answer(key)) this.pager.press(key);
    return undefined;
  }

  private answer(key: Key): boolean {
    const { id, least, most } = this.sheet.questions[this.question]!;
    const current = this.sheet.answersOn(this.trial).values[id];
    const save = (value: number | 'n/a' | null): void => this.sheet.save(this.trial, { values: { [id]: value } });
    const step = ['left', 'h'].includes(key) ? -1 : Number(['right', 'l'].includes(key));
    const chosen = key === 't' ? 10 : /^\d$/.test(key) ? Number(key) : NaN;
    if (key === 'x' || (chosen >= least && chosen <= most)) {
      save(key === 'x' ? 'n/a' : chosen);
      if (this.question < this.sheet.questions.length - 1) this.moveBy(1);
    } else if (step !== 0) {
      save(typeof current === 'number' ? Math.max(least, Math.min(most, current + step)) : (least + most) / 2);
    } else if (key === 'backspace') save(null);
    else return false;
    return true;
  }

  /** Enter passes over rated trials, and ends once there is no other. */
  private goOn(key: Key): 'quit' | undefined {
    const { trials } = this.sheet;
    const later = trials.map((_, offset) => (this.place + 1 + offset) % trials.length);
    const next =
      key === ']'
        ? Math.min(trials.length - 1, this.place + 1)
        : later.find((place) => !this.sheet.isRated(trials[place]!));
    if (next === undefined) return 'quit';
    this.turnTo(next);
    return undefined;
  }

  private turnTo(place: number): void {
    this.place = place;
    const { values } = this.sheet.answersOn(this.trial);
    this.question = Math.max(
      0,
      this.sheet.questions.findIndex(({ id }) => (values[id] ?? null) === null),
    );
    this.show(false);
  }

  private show(task: boolean): void {
    this.showingTask = task;
    this.pager = new Pager((canvas) => workLines(this.sheet, this.trial, task ? 'task' : 'diff', canvas));
  }

  private moveBy(step: number): void {
    const { length } = this.sheet.questions;
    this.question = (this.question + step + length) % length;
  }

  private type(key: Key, draft: string): void {
    if (key === 'enter') this.sheet.save(this.trial, { values: {}, note: draft.trim() });
    this.draft = key === 'enter' || key === 'escape' ? undefined : typed(draft, key).slice(0, LONGEST_NOTE);
  }

  private body(viewport: Viewport): string[] {
    const state = { answers: this.sheet.answersOn(this.trial), current: this.question, draft: this.draft };
    const form = clipped(formBlocks(this.sheet.questions, state, viewport), viewport);
    const height = Math.max(1, viewport.height - form.length - 1);
    const work = this.pager.frame({ ...viewport, height });
    const divider = clipped(
      [rule(viewport, this.pager.position && `${this.pager.position}: j k space b scroll`)],
      viewport,
    );
    return [...Array.from({ length: height }, (_, index) => work[index] ?? ''), ...divider, ...form];
  }

  private footer(): Block[] {
    if (this.draft !== undefined)
      return [
        text(
          hintLine([
            ['enter', 'save the note'],
            ['esc', 'cancel'],
          ]),
        ),
      ];
    const { least, most } = this.sheet.questions[this.question]!;
    const done = this.sheet.ratedCount === this.sheet.trials.length;
    const hints: Hint[] = [
      [most > 9 ? `${least}-9 t` : `${least}-${most}`, 'rate'],
      ['x', 'n/a'],
      ['↑↓', 'item'],
      ['n', 'note'],
      ['p', this.showingTask ? 'diff' : 'task'],
      ['enter', done ? 'finish' : 'next'],
      ['[', 'back'],
      ['q', 'stop'],
    ];
    return [text(hintLine(hints))];
  }
}
