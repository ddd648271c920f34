import type { Canvas } from '../layout/render.js';
import { moved } from './keys.js';
import type { Key, Viewport } from './types.js';

export interface Pages {
  lines: string[];
  /** The lines that `n` goes to. */
  marks?: number[];
}

/** Scrolls through text, which it lays out again only when the width changes. */
export class Pager {
  private pages: Pages = { lines: [] };
  private width: number | undefined;
  private height = 1;
  private top = 0;
  private mark = -1;

  constructor(private readonly layOut: (canvas: Canvas) => Pages) {}

  /** `12–31 of 240`, or nothing where all of it is in sight. */
  get position(): string {
    const { length } = this.pages.lines;
    return length <= this.height ? '' : `${this.top + 1}–${this.top + this.height} of ${length}`;
  }

  frame(viewport: Viewport): string[] {
    if (viewport.width !== this.width) this.pages = this.layOut(viewport);
    this.width = viewport.width;
    this.height = viewport.height;
    this.top = Math.max(0, Math.min(this.top, this.pages.lines.length - this.height));
    return this.pages.lines.slice(this.top, this.top + this.height);
  }

  press(key: Key): void {
    const { lines, marks = [] } = this.pages;
    if (key === 'n' && marks.length > 0) {
      this.mark = (this.mark + 1) % marks.length;
      this.top = Math.max(0, marks[this.mark]! - Math.floor(this.height / 3));
    }
    this.top = moved(key, this.top, { length: lines.length - this.height + 1, page: this.height }) ?? this.top;
  }
}
