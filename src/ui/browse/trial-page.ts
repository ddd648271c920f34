import type { Run, TrialRecord } from '../../ledger/types.js';
import { compact, dollars, duration } from '../../report/view/numbers.js';
import { clipLine } from '../../text/clip.js';
import { type Block, faint, strong, text } from '../layout/blocks.js';
import { type Canvas, padToWidth, renderBlocks } from '../layout/render.js';
import { outcomeLabel, sightingLine } from '../run/evidence.js';
import type { Hint } from '../screen/frame.js';
import { type MarkedLines, renderPassage } from '../screen/passage.js';
import type { TextPage } from './page.js';
import { type Pair, seriesLabel } from './pairs.js';
import { type Sections, sectionTitles, trialSections } from './trial-sections.js';

const NARROWEST_FOR_TWO = 70;

/** Shows a trial's evidence beside its control's. Tab shows each alone. */
export function trialPage(run: Run, id: string, pairs: Pair[], index: number, tabPresses = 0): TextPage {
  const sides = pairs[index]!.flatMap((trial) => (trial ? { trial, sections: trialSections(run, trial, id) } : []));
  const tabHint: Hint[] = sides.length > 1 ? [['tab', 'sides']] : [];
  return {
    title: `trial ${sides[0]!.trial.id}`,
    hints: [['n', 'marked line'], ['[ ]', 'trial'], ...tabHint],
    layOut(canvas) {
      const alone = sides.map((side) => [side]);
      const layouts = sides.length > 1 && canvas.width >= NARROWEST_FOR_TWO ? [sides, ...alone] : alone;
      return sideBySide(layouts[tabPresses % layouts.length]!, id, canvas);
    },
    links: {
      tab: () => trialPage(run, id, pairs, index, tabPresses + 1),
      ']': () => trialPage(run, id, pairs, Math.min(pairs.length - 1, index + 1), tabPresses),
      '[': () => trialPage(run, id, pairs, Math.max(0, index - 1), tabPresses),
    },
  };
}

interface Side {
  trial: TrialRecord;
  sections: Sections;
}

/** Each section starts on the same line on both sides. */
function sideBySide(sides: Side[], id: string, canvas: Canvas): MarkedLines {
  const column = { ...canvas, width: Math.floor((canvas.width - 3 * (sides.length - 1)) / sides.length) };
  const [divider] = renderBlocks([text(faint('│'))], canvas);
  const pages: Required<MarkedLines> = { lines: [], marks: [] };
  const add = (parts: MarkedLines[]): void => {
    pages.marks.push(...parts.flatMap(({ marks = [] }) => marks.map((mark) => pages.lines.length + mark)));
    for (let row = 0; parts.some(({ lines }) => row < lines.length); row++) {
      const [left = '', right] = parts.map(({ lines }) => lines[row] ?? '');
      pages.lines.push(right === undefined ? left : `${padToWidth(left, column.width)} ${divider} ${right}`);
    }
  };

  add(sides.map(({ trial }) => ({ lines: renderBlocks(verdictBlocks(trial, id), column) })));
  for (const title of sectionTitles) {
    if (sides.every(({ sections }) => sections[title].length === 0)) continue;
    add(sides.map(() => ({ lines: ['', ...renderBlocks([text(strong(title))], column)] })));
    add(
      sides.map(({ sections: { [title]: lines } }) =>
        renderPassage(lines.length > 0 ? lines : [{ text: '(none)', tone: 'faint' }], column),
      ),
    );
  }
  return pages;
}

function verdictBlocks(trial: TrialRecord, id: string): Block[] {
  const { ending, usage, task, denied } = trial;
  const result = trial.results[id];
  const facts = [
    `trial ${trial.id}`,
    duration(trial.wallMs / 1000),
    usage.input !== null && `${compact(usage.input + (usage.output ?? 0))} tokens`,
    usage.cost !== null && dollars(usage.cost),
    task?.tests && `${task.tests.passed} of ${task.tests.total} tests`,
    result?.modelJudged && 'model-judged',
    trial.reusedFrom && `reused from ${trial.reusedFrom}`,
    trial.retried && 'tried again',
  ];
  const detail = 'detail' in ending ? `: ${clipLine(ending.detail, 300)}` : '';
  return [
    text([strong(`${seriesLabel(trial)}  `), outcomeLabel(trial, id)]),
    text(faint(facts.filter(Boolean).join(', '))),
    ...(result?.excerpt || result?.reason ? [text(sightingLine(result))] : []),
    ...(ending.kind === 'completed' ? [] : [text(ending.kind + detail, faint('Ended: '))]),
    ...(denied.length === 0 ? [] : [text(clipLine(denied.join(', '), 300), faint('Denied: '))]),
  ];
}
