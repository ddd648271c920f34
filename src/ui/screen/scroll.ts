import { useMemo, useState } from 'react';
import type { Canvas } from '../layout/render.js';
import type { Key } from './keys.js';
import type { MarkedLines } from './passage.js';
import { useViewport } from './viewport.js';

interface Scroll {
  /** The lines in sight. */
  lines: string[];
  /** Such as `12–31 of 240`. It is empty if the whole text is in sight. */
  position: string;
  onKey(key: Key): void;
}

/** Scrolls through a text, `height` lines at a time. A new `layOut` is a new text, which starts at its top. */
export function useScroll(layOut: (canvas: Canvas) => MarkedLines, height: number): Scroll {
  const { width, colour } = useViewport();
  const { lines, marks = [] } = useMemo(() => layOut({ width, colour }), [layOut, width, colour]);
  const start = { layOut, top: 0, nextMark: 0 };
  const [state, setState] = useState(start);
  if (state.layOut !== layOut) setState(start);
  const lastTop = Math.max(0, lines.length - height);
  const top = Math.min(state.top, lastTop);
  return {
    lines: lines.slice(top, top + height),
    position: lastTop === 0 ? '' : `${top + 1}–${top + height} of ${lines.length}`,
    onKey(key) {
      const mark = key === 'n' ? marks[state.nextMark % marks.length] : undefined;
      if (mark === undefined) setState({ ...state, top: moved(key, top, { last: lastTop, page: height }) });
      else setState({ layOut, top: Math.max(0, mark - Math.floor(height / 3)), nextMark: state.nextMark + 1 });
    },
  };
}

/** The position, from 0 to `last`, after a key was pressed. Keys that are not for moving leave it as it is. */
export function moved(key: Key, position: number, { last, page }: { last: number; page: number }): number {
  const steps: [Key[], number][] = [
    [['downArrow', 'j'], 1],
    [['upArrow', 'k'], -1],
    [['pageDown', ' ', 'ctrl-f'], page],
    [['pageUp', 'b', 'ctrl-b'], -page],
    [['ctrl-d'], Math.ceil(page / 2)],
    [['ctrl-u'], -Math.ceil(page / 2)],
    [['end', 'G'], last],
    [['home', 'g'], -last],
  ];
  const step = steps.find(([keys]) => keys.includes(key))?.[1] ?? 0;
  return Math.max(0, Math.min(last, position + step));
}
