import { useApp } from 'ink';
import { type ReactNode, useMemo, useState } from 'react';
import { messageOf } from '../../errors.js';
import type { Report } from '../../report/reporter.js';
import { faint, strong, table, text, toned } from '../layout/blocks.js';
import { resultBlocks } from '../run/result.js';
import { Frame, type Hint, useBodyHeight } from '../screen/frame.js';
import { type Key, useKeys } from '../screen/keys.js';
import { type Ending, showFullScreen } from '../screen/mount.js';
import { useScroll } from '../screen/scroll.js';
import { Lines } from '../screen/text.js';
import { ListView, type ViewProps } from './list-view.js';
import { overviewPage } from './overview-page.js';
import { type Page, textPage, type TextPage } from './page.js';

const HELP: Hint[] = [
  ['↑ ↓  k j', 'Move or scroll'],
  ['PgUp PgDn  b space', 'A page at a time; Ctrl-U and Ctrl-D for half'],
  ['Home End  g G', 'First and last'],
  ['Enter →  l', 'Open a rule, then a trial'],
  ['Esc ←  h', 'Back. Esc clears a filter first'],
  ['/', 'Filter a list, by all the words typed'],
  ['n', 'In a trial: go to the marked line (✗ or ✓)'],
  ['[ ]', 'In a trial: the one before, the one after'],
  ['Tab', 'In a trial: both sides, or each alone'],
  ['r', 'The whole result, with its tables and notes'],
  ['?', 'This help'],
  ['q', 'Quit'],
];
const helpPage = textPage('keys', [table(HELP.map(([keys, action]) => [toned('accent', keys), action]))]);

export function browse({ view, run }: Report): Promise<Ending> {
  return showFullScreen(<Browser view={view} run={run} />);
}

/** A stored run, from its verdicts down to each trial's evidence. */
export function Browser({ view, run }: Pick<Report, 'view' | 'run'>): ReactNode {
  const { exit } = useApp();
  const [pages, setPages] = useState<Page[]>(() => [overviewPage(view, run)]);
  const resultPage = useMemo(() => textPage(`result of ${view.run}`, resultBlocks(view)), [view]);
  const [parents, current] = [pages.slice(0, -1), pages.at(-1)!];

  function open(load: () => Page, above: Page[]): void {
    try {
      setPages([...above, load()]);
    } catch (error) {
      // One damaged trial is no reason to close the run.
      setPages([...pages, textPage('cannot be shown', [text(messageOf(error))])]);
    }
  }

  function onKey(key: Key): void {
    const wanted = key === '?' ? helpPage : key === 'r' ? resultPage : undefined;
    const isBack = ['escape', 'leftArrow', 'h', 'backspace'].includes(key) || wanted === current;
    if (key === 'q') exit('quit');
    else if (isBack && parents.length > 0) setPages(parents);
    else if (wanted && !pages.includes(wanted)) setPages([...pages, wanted]);
  }

  const title = [...parents.map((parent) => faint(`${parent.title} › `)), strong(current.title)];
  // The pages behind the current one stay mounted, so that they keep their position and filter.
  return pages.map((page, depth) => {
    const shared = { title, isActive: page === current, canGoBack: depth > 0, onKey };
    return 'items' in page ? (
      <ListView key={depth} {...shared} page={page} onOpen={(load) => open(load, pages)} />
    ) : (
      <TextView key={depth} {...shared} page={page} onOpen={(load) => open(load, parents)} />
    );
  });
}

function TextView({ page, title, isActive, onKey, onOpen }: ViewProps<TextPage>): ReactNode {
  const scroll = useScroll(page.layOut, useBodyHeight());
  useKeys(
    (key) => {
      const link = page.links?.[key];
      if (link) return onOpen(link);
      scroll.onKey(key);
      onKey(key);
    },
    { isActive },
  );
  if (!isActive) return null;
  const hints: Hint[] = [...page.hints, ['esc', 'back'], ['?', 'help'], ['q', 'quit']];
  return (
    <Frame title={title} status={[scroll.position && `${scroll.position}  `]} hints={hints}>
      <Lines lines={scroll.lines} />
    </Frame>
  );
}
