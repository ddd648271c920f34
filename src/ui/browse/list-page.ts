import { blank, type Block, faint, type Line, plainText, type Row, table, text, toned } from '../layout/blocks.js';
import { renderBlocks } from '../layout/render.js';
import { clipped, type Hint } from '../screen/frame.js';
import { moved } from '../screen/keys.js';
import type { Key, Viewport } from '../screen/types.js';
import type { Page } from './page.js';

export interface List {
  title: string;
  /** Stays above the rows. */
  head: Block[];
  columns: Row;
  items: Item[];
}

export interface Item {
  row: Row;
  /** The heading that it stands under. */
  group?: Line;
  /** Words that a filter finds it by, besides those that it shows. */
  keywords?: string;
  open(): Page;
}

/** Rows to choose from. Only those in sight are laid out. */
export class ListPage implements Page {
  readonly title: string;
  readonly hints: Hint[] = [
    ['↑↓', 'move'],
    ['enter', 'open'],
    ['/', 'filter'],
  ];
  private readonly widest: Row;
  private words = '';
  private items: Item[];
  private cursor = 0;
  private top = 0;
  private height = 1;

  constructor(private readonly list: List) {
    this.title = list.title;
    this.items = list.items;
    this.widest = list.columns.map((header, column) =>
      list.items.map(({ row }) => row[column] ?? '').reduce(longer, header),
    );
  }

  get filter(): string {
    return this.words;
  }

  set filter(words: string) {
    const wanted = words.toLowerCase().split(' ');
    this.words = words;
    this.items = this.list.items.filter(({ row, group = '', keywords = '' }) => {
      const all = [...row, group, keywords].map(plainText).join(' ').toLowerCase();
      return wanted.every((word) => all.includes(word));
    });
    this.cursor = this.top = 0;
  }

  position(): string {
    return this.items.length === 0 ? '' : `${this.cursor + 1} of ${this.items.length}`;
  }

  press(key: Key): Page | undefined {
    if (['enter', 'right', 'l'].includes(key)) return this.items[this.cursor]?.open();
    this.cursor = moved(key, this.cursor, { length: this.items.length, page: this.height }) ?? this.cursor;
    return undefined;
  }

  frame(viewport: Viewport): string[] {
    const head = renderBlocks([...this.list.head, blank], viewport).slice(0, Math.floor(viewport.height * 0.6));
    if (this.items.length === 0) return [...head, ...clipped([text(faint('Nothing to show.'))], viewport)];
    this.height = Math.max(1, viewport.height - head.length - 1);
    this.top = Math.max(Math.min(this.top, this.cursor), this.cursor - this.height + 1);
    while (this.top < this.cursor && this.rows(this.cursor + 1).length > this.height) this.top++;
    const rows = this.rows(this.top + this.height).slice(0, this.height);
    // The widest cells take part and are then dropped, so that columns keep their place while scrolling.
    const lines = clipped([table([[' ', ...this.list.columns], ...rows, [' ', ...this.widest]])], viewport);
    return [...head, ...lines.slice(0, -1)];
  }

  /** From the top of the window up to an item. */
  private rows(end: number): (Row | Block)[] {
    return this.items.slice(this.top, end).flatMap(({ row: [first = '', ...rest], group }, index, shown) => {
      const chosen = this.top + index === this.cursor;
      const heading = group && group !== shown[index - 1]?.group && this.height > 1 ? [text(group)] : [];
      return [...heading, chosen ? ['>', toned('selected', plainText(first)), ...rest] : [' ', first, ...rest]];
    });
  }
}

function longer(one: Line, other: Line): Line {
  return plainText(other).length > plainText(one).length ? other : one;
}
