import type { Block } from '../layout/blocks.js';
import { renderBlocks } from '../layout/render.js';
import type { Hint } from '../screen/frame.js';
import { Pager } from '../screen/pager.js';
import type { Key, Viewport } from '../screen/types.js';

/** One level of the browser. */
export interface Page {
  title: string;
  hints: Hint[];
  /** Where in the page the window is, after `frame`. */
  position(): string;
  frame(viewport: Viewport): string[];
  /** Returns a page to go down to. */
  press(key: Key): Page | undefined;
  /** Lists can be narrowed to the rows that hold these words. */
  filter?: string;
}

export function textPage(title: string, blocks: Block[]): Page {
  const pager = new Pager((canvas) => ({ lines: renderBlocks(blocks, canvas) }));
  return {
    title,
    hints: [['↑↓', 'scroll']],
    position: () => pager.position,
    frame: (viewport) => pager.frame(viewport),
    press: (key) => void pager.press(key),
  };
}
