import type { Canvas } from '../layout/render.js';

export interface Viewport extends Canvas {
  height: number;
}

/** A typed character, or a name: `up`, `pageDown`, `enter`, `escape`, `backspace`, `tab`, `ctrl-d`, ... */
export type Key = string;

/** A full-screen view. It knows nothing of Ink or of the terminal. */
export interface Screen {
  /** At most `height` lines, none wider than `width`. */
  frame(viewport: Viewport): string[];
  press(key: Key): 'quit' | undefined;
}
