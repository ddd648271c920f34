import { summariesOf } from '../../ledger/read.js';
import type { Plan, Run } from '../../ledger/types.js';
import { compact, count } from '../../report/view/numbers.js';
import { listed } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import { type DecayDesign, type HistoryFacts, type PaddingMode, paddingModeOf } from './design.js';

/** This says what a depth is made of in each mode, and what the mode therefore leaves open. */
const MODES: Record<PaddingMode, { madeOf: string; notTried: string[] }> = {
  work: { madeOf: 'earlier reads and searches', notTried: ['a compaction', 'earlier edits'] },
  compact: {
    madeOf: 'earlier work that was then compacted',
    notTried: ['a long context before its compaction', 'a second compaction'],
  },
  prompt: { madeOf: 'text in the prompt', notTried: ['earlier tool calls', 'a compaction'] },
  turns: { madeOf: 'earlier talk', notTried: ['earlier tool calls', 'a compaction'] },
};

/** Words a depth, as in `50k tokens of earlier talk (--mode turns)`. */
export function depthText(tokens: number, mode: PaddingMode): string {
  return `${compact(tokens)} tokens of ${MODES[mode].madeOf} (--mode ${mode})`;
}

export function notTriedText(...modes: PaddingMode[]): string {
  return `Not tried: ${[...new Set(modes.flatMap((mode) => MODES[mode].notTried))].join(', ')}.`;
}

/** Names the mode of a run, and that of any agent that cannot do it. */
export function modesText({ padding }: DecayDesign): string {
  const others = padding?.inPrompt ? `, but --mode prompt for ${listed(padding.inPrompt)}` : '';
  return `--mode ${padding?.mode ?? 'prompt'}${others}`;
}

export function decayNotes(run: Run<DecayDesign>): string[] {
  const made = summariesOf(run).filter(({ ending }) => ending.kind === 'completed');
  const summaryNotes = [...groupBy(made, ({ agent }) => agent)].map(
    ([agent, { length }]) =>
      `${agent} was paid for ${length === 1 ? '1 summary' : `${length} summaries`}, which its trials share. Trials that share a summary are not independent, and the verdicts allow for that.`,
  );
  const { design, agents } = run.plan;
  // The answer of a gate may have no room for this.
  const gateNote = `The gate ran with ${modesText(design)}. ${notTriedText(...agents.map(({ key }) => paddingModeOf(design, key)))}`;
  return [
    ...(design.maxDrop === undefined ? [] : [gateNote]),
    ...(design.histories ?? []).map((facts) => historyNote(run.plan, facts)),
    ...summaryNotes,
  ];
}

function historyNote(plan: Plan<DecayDesign>, { agent, cwd, files, opening }: HistoryFacts): string {
  const use = paddingModeOf(plan.design, agent) === 'compact' ? 'The summaries' : 'The trials';
  const history = `${use} of ${agent}${cwd && ` in ${cwd}`} start from one scripted history, in which it reads ${count(files + opening.length, 'file')} of the repo and changes none.`;
  return opening.length === 0
    ? history
    : `${history} At depth 0 too, it has already read ${listed(opening)}, to bring in the rules that apply there.`;
}
