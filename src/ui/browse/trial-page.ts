import type { Run, TrialRecord } from '../../ledger/types.js';
import { compact, dollars, duration } from '../../report/view/numbers.js';
import { clipLine } from '../../text/clip.js';
import { type Block, faint, strong, text } from '../layout/blocks.js';
import { type Canvas, padToWidth, renderBlocks } from '../layout/render.js';
import { outcomeLabel, sightingLine } from '../run/evidence.js';
import { Pager, type Pages } from '../screen/pager.js';
import { renderPassage } from '../screen/passage.js';
import type { Page } from './page.js';
import { type Pair, seriesLabel } from './pairs.js';
import { sectionTitles, type Sections, trialSections } from './trial-sections.js';

const NARROWEST_FOR_TWO = 70;

/** A trial's evidence beside its control's. Tab shows each alone. */
export function trialPage(run: Run, id: string, pairs: Pair[], start: number): Page {
  let index = start;
  let tabs = 0;
  const load = (): Pager => {
    const sides = pairs[index]!.flatMap((trial) => (trial ? { trial, sections: trialSections(run, trial, id) } : []));
    return new Pager((canvas) => {
      const alone = sides.map((side) => [side]);
      const layouts = sides.length > 1 && canvas.width >= NARROWEST_FOR_TWO ? [sides, ...alone] : alone;
      return sideBySide(layouts[tabs % layouts.length]!, id, canvas);
    });
  };
  let pager = load();
  return {
    get title() {
      return `trial ${pairs[index]!.find(Boolean)!.id}`;
    },
    get hints(): Page['hints'] {
      return [
        ['n', 'marked line'],
        ['[ ]', 'trial'],
        ...(pairs[index]!.every(Boolean) ? [['tab', 'sides'] as [string, string]] : []),
      ];
    },
    position: () => pager.position,
    frame: (viewport) => pager.frame(viewport),
    press(key) {
      if (key === 'tab') tabs++;
      else if (key === ']') index = Math.min(pairs.length - 1, index + 1);
      else if (key === '[') index = Math.max(0, index - 1);
      else return void pager.press(key);
      pager = load();
      return undefined;
    },
  };
}

interface Side {
  trial: TrialRecord;
  sections: Sections;
}

/** Each section starts on the same line on both sides. */
function sideBySide(sides: Side[], id: string, canvas: Canvas): Pages {
  const column = { ...canvas, width: Math.floor((canvas.width - 3 * (sides.length - 1)) / sides.length) };
  const [divider] = renderBlocks([text(faint('│'))], canvas);
  const pages: Required<Pages> = { lines: [], marks: [] };
  const add = (parts: Pages[]): void => {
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
