import { messageOf } from '../../errors.js';
import type { Run } from '../../ledger/types.js';
import type { Summary } from '../../report/types.js';
import { type Block, faint, type Span, strong, table, text, toned } from '../layout/blocks.js';
import { resultBlocks } from '../run/result.js';
import { framed, type Hint, hintLine } from '../screen/frame.js';
import { typed } from '../screen/keys.js';
import type { Key, Screen, Viewport } from '../screen/types.js';
import { overviewPage } from './overview-page.js';
import { type Page, textPage } from './page.js';

const HELP: Hint[] = [
  ['↑ ↓  k j', 'Move or scroll'],
  ['PgUp PgDn  b space', 'A page at a time; Ctrl-U and Ctrl-D for half'],
  ['Home End  g G', 'First and last'],
  ['Enter →  l', 'Open a check, then a trial'],
  ['Esc ←  h', 'Back. Esc clears a filter first'],
  ['/', 'Filter a list, by all the words typed'],
  ['n', 'In a trial: go to the marked line (✗ or ✓)'],
  ['[ ]', 'In a trial: the one before, the one after'],
  ['Tab', 'In a trial: both sides, or each alone'],
  ['r', 'The whole result, with its tables and notes'],
  ['?', 'This help'],
  ['q', 'Quit'],
];

/** A stored run, from its verdicts down to each trial's evidence. */
export class Browser implements Screen {
  private readonly pages: Page[];
  /** Pages that any level can open, by their key. */
  private readonly asides: Map<Key, Page>;
  private typing = false;

  constructor(run: Run, summary: Summary) {
    this.pages = [overviewPage(run, summary)];
    this.asides = new Map([
      ['?', textPage('keys', [table(HELP.map(([keys, action]) => [toned('accent', keys), action]))])],
      ['r', textPage(`result of ${summary.run}`, resultBlocks(summary))],
    ]);
  }

  private get page(): Page {
    return this.pages.at(-1)!;
  }

  frame(viewport: Viewport): string[] {
    const trail = this.pages.map(({ title }) => title);
    const title = [
      faint(
        trail
          .slice(0, -1)
          .map((step) => `${step} › `)
          .join(''),
      ),
      strong(trail.at(-1)!),
    ];
    return framed(
      viewport,
      title,
      (body) => this.page.frame(body),
      () => [this.footer()],
    );
  }

  press(key: Key): 'quit' | undefined {
    const { page } = this;
    const aside = this.asides.get(key);
    if (this.typing) this.type(key);
    else if (key === 'q') return 'quit';
    else if (key === '/') this.typing = page.filter !== undefined;
    else if (key === 'escape' && page.filter) page.filter = '';
    else if (['escape', 'left', 'h', 'backspace'].includes(key) || aside === page) this.back();
    else if (!aside) this.forward(key);
    else if (!this.pages.includes(aside)) this.pages.push(aside);
    return undefined;
  }

  private back(): void {
    if (this.pages.length > 1) this.pages.pop();
  }

  private forward(key: Key): void {
    try {
      const next = this.page.press(key);
      if (next) this.pages.push(next);
    } catch (error) {
      // One damaged trial is no reason to close the run.
      this.pages.push(textPage('cannot be shown', [text(messageOf(error))]));
    }
  }

  private type(key: Key): void {
    const filter = key === 'escape' ? '' : typed(this.page.filter!, key);
    if (filter !== this.page.filter) this.page.filter = filter;
    if (key === 'up' || key === 'down') this.page.press(key);
    this.typing = key !== 'enter' && key !== 'escape';
  }

  private footer(): Block {
    const { filter, hints } = this.page;
    const position = this.page.position();
    const state: Span[] = [position && `${position}  `, filter ? strong(`/${filter}  `) : ''];
    if (this.typing)
      return text([
        `/${filter}▏ `,
        ...hintLine([
          ['enter', 'keep'],
          ['esc', 'clear'],
        ]),
        position,
      ]);
    const back: Hint[] = this.pages.length > 1 || filter ? [['esc', filter ? 'clear' : 'back']] : [];
    return text([...state, ...hintLine([...hints, ...back, ['?', 'help'], ['q', 'quit']])]);
  }
}
