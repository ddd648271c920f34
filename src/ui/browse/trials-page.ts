import type { Run, TrialRecord } from '../../ledger/types.js';
import { clipLine } from '../../text/clip.js';
import { type Block, faint, type Row } from '../layout/blocks.js';
import { outcomeLabel } from '../run/evidence.js';
import type { Page } from './page.js';
import { pairsOf, seriesLabel } from './pairs.js';
import { trialPage } from './trial-page.js';

export interface TrialList {
  run: Run;
  id: string;
  title: string;
  head: Block[];
  trials: TrialRecord[];
}

/** Shows the verdict on one check or task, and then its trials, each beside its control. */
export function trialsPage({ run, id, title, head, trials }: TrialList): Page {
  const pairs = pairsOf(trials, id);
  const [left = [], right = []] = [0, 1].map((side) => [
    ...new Set(pairs.flatMap((pair) => (pair[side] ? seriesLabel(pair[side]) : []))),
  ]);
  const cells = (trial: TrialRecord | undefined): Row => {
    const result = trial?.results[id];
    return result
      ? [outcomeLabel(trial, id), faint(clipLine(result.excerpt?.text ?? result.reason ?? '', 120))]
      : ['', ''];
  };
  return {
    title,
    head,
    columns: ['trial', '', left.length === 1 ? left[0]! : '', '', right.length === 1 ? right[0]! : '', ''].map(faint),
    items: pairs.map(([trial, control], index) => ({
      row: [
        (trial ?? control)!.id,
        trial && left.length > 1 ? seriesLabel(trial) : '',
        ...cells(trial),
        ...cells(control),
      ],
      open: () => trialPage(run, id, pairs, index),
    })),
  };
}
