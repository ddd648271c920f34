import { type ReactNode, useMemo, useState } from 'react';
import {
  blank,
  type Block,
  faint,
  type Line,
  plainText,
  type Row,
  strong,
  table,
  text,
  toned,
} from '../layout/blocks.js';
import { renderBlocks } from '../layout/render.js';
import { Frame, type Hint, useBodyHeight } from '../screen/frame.js';
import { type Key, typed, useKeys } from '../screen/keys.js';
import { moved } from '../screen/scroll.js';
import { Lines, TextLine } from '../screen/text.js';
import { useViewport } from '../screen/viewport.js';
import type { Item, List, Page } from './page.js';

export interface ViewProps<Shown extends Page> {
  page: Shown;
  title: Line;
  isActive: boolean;
  canGoBack: boolean;
  /** Handles the keys that work on every page. */
  onKey(key: Key): void;
  onOpen(load: () => Page): void;
}

const FILTER_HINTS: Hint[] = [
  ['enter', 'keep'],
  ['esc', 'clear'],
];

/** Rows to choose from. Only those in sight are laid out, since a run can have thousands. */
export function ListView({ page, title, isActive, canGoBack, onKey, onOpen }: ViewProps<List>): ReactNode {
  const viewport = useViewport();
  const bodyHeight = useBodyHeight();
  const [filter, setFilter] = useState('');
  const [isTyping, setTyping] = useState(false);
  const [{ cursor, top: lastTop }, setPlace] = useState({ cursor: 0, top: 0 });
  const items = useMemo(() => matching(page.items, filter), [page, filter]);
  const widest = useMemo(() => widestCells(page), [page]);

  const head = renderBlocks([...page.head, blank], viewport).slice(0, Math.floor(bodyHeight * 0.6));
  const height = Math.max(1, bodyHeight - head.length - 1);
  const { top, rows } = rowsInSight(items, cursor, lastTop, height);

  function move(key: Key): void {
    setPlace({ cursor: moved(key, cursor, { last: items.length - 1, page: height }), top });
  }

  function editFilter(key: Key): void {
    const edit = (words: string): string => (key === 'escape' ? '' : typed(words, key));
    setFilter(edit);
    if (edit(filter) !== filter) setPlace({ cursor: 0, top: 0 });
  }

  useKeys(
    (key) => {
      if (key === '/' && !isTyping) setTyping(true);
      else if (key === 'return' && isTyping) setTyping(false);
      else if (key === 'upArrow' || key === 'downArrow') move(key);
      else if (isTyping || (key === 'escape' && filter)) {
        editFilter(key);
        setTyping(key !== 'escape');
      } else if (['return', 'rightArrow', 'l'].includes(key) && items[cursor]) onOpen(items[cursor].open);
      else {
        move(key);
        onKey(key);
      }
    },
    { isActive, isTyping },
  );
  if (!isActive) return null;

  const position = items.length === 0 ? '' : `${cursor + 1} of ${items.length}  `;
  const status = [position, isTyping ? `/${filter}▏ ` : strong(filter && `/${filter}  `)];
  const back: Hint[] = canGoBack || filter ? [['esc', filter ? 'clear' : 'back']] : [];
  const hints: Hint[] = [['↑↓', 'move'], ['enter', 'open'], ['/', 'filter'], ...back, ['?', 'help'], ['q', 'quit']];
  // A last row of the widest cells is laid out but not shown, so that columns keep their width while scrolling.
  const lines = renderBlocks([table([[' ', ...page.columns], ...rows, [' ', ...widest]])], { ...viewport, clip: true });
  return (
    <Frame title={title} status={status} hints={isTyping ? FILTER_HINTS : hints}>
      <Lines lines={head} />
      {items.length === 0 ? <TextLine line={faint('Nothing to show.')} /> : <Lines lines={lines.slice(0, -1)} />}
    </Frame>
  );
}

function matching(items: Item[], filter: string): Item[] {
  const wanted = filter.toLowerCase().split(' ');
  return items.filter(({ row, group = '', keywords = '' }) => {
    const all = [...row, group, keywords].map(plainText).join(' ').toLowerCase();
    return wanted.every((word) => all.includes(word));
  });
}

function widestCells({ columns, items }: List): Row {
  const longer = (one: Line, other: Line): Line => (plainText(other).length > plainText(one).length ? other : one);
  return columns.map((header, column) => items.map(({ row }) => row[column] ?? '').reduce(longer, header));
}

/** Scrolls as little as is needed to keep the cursor in sight. Group headings take rows too. */
function rowsInSight(
  items: Item[],
  cursor: number,
  lastTop: number,
  height: number,
): { top: number; rows: (Row | Block)[] } {
  const rowsOf = (from: number, to: number): (Row | Block)[] =>
    items.slice(from, to).flatMap(({ row: [first = '', ...rest], group }, index, shown) => {
      const heading = group && group !== shown[index - 1]?.group && height > 1 ? [text(group)] : [];
      const lead = from + index === cursor ? ['>', toned('selected', plainText(first))] : [' ', first];
      return [...heading, [...lead, ...rest]];
    });
  let top = Math.max(Math.min(lastTop, cursor), cursor - height + 1);
  while (top < cursor && rowsOf(top, cursor + 1).length > height) top++;
  return { top, rows: rowsOf(top, top + height).slice(0, height) };
}
