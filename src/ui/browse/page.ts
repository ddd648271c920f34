import type { Block, Line, Row } from '../layout/blocks.js';
import { type Canvas, renderBlocks } from '../layout/render.js';
import type { Hint } from '../screen/frame.js';
import type { Key } from '../screen/keys.js';
import type { MarkedLines } from '../screen/passage.js';

/** One level of the browser. */
export type Page = List | TextPage;

export interface List {
  title: string;
  /** Stays above the rows. */
  head: Block[];
  columns: Row;
  items: Item[];
}

export interface Item {
  row: Row;
  /** The heading that the row stands under. */
  group?: Line;
  /** A filter also finds the row by these words, which are not shown. */
  keywords?: string;
  open(): Page;
}

export interface TextPage {
  title: string;
  hints: Hint[];
  layOut(canvas: Canvas): MarkedLines;
  /** Keys that replace this page with another, such as the next trial. */
  links?: Record<Key, () => TextPage>;
}

export function textPage(title: string, blocks: Block[]): TextPage {
  return { title, hints: [['↑↓', 'scroll']], layOut: (canvas) => ({ lines: renderBlocks(blocks, canvas) }) };
}
