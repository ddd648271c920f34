import { isMeasured } from '../../experiments/tally.js';
import { summariesOf, trialsOf } from '../../ledger/read.js';
import type { Plan, Run } from '../../ledger/types.js';
import { compact, count } from '../../report/view/numbers.js';
import { listed } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import {
  type DecayDesign,
  type DecayVerdict,
  type HistoryFacts,
  isSummarised,
  type PaddingMode,
  paddingModeOf,
} from './design.js';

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

/** Says where the verdicts were reached, which is short of the deepest depth if that overflowed or was compacted. */
export function whereText(verdicts: readonly DecayVerdict[]): string {
  const modes = [...new Set(verdicts.map(({ mode }) => mode))];
  const tested = verdicts.flatMap(({ decays, depths }) => (decays === null ? [] : depths.findLast(isMeasured)!.tokens));
  const sizes = tested.length === 0 ? [] : [...new Set([Math.min(...tested), Math.max(...tested)].map(compact))];
  const size = sizes.length > 0 && `${sizes.join(' to ')} tokens`;
  const where =
    modes[0] === 'compact'
      ? `after a compaction${size ? ` of ${size}` : ''}`
      : `in a long context${size ? ` of ${size}` : ''}`;
  return `${where} (--mode ${modes.join(' and ')})`;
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
      `${agent} was paid for ${count(length, 'summary', 'summaries')}, which its trials share. Trials that share a summary are not independent, and the verdicts allow for that.`,
  );
  const { design, agents } = run.plan;
  // The answer of a gate may have no room for this.
  const gateNote = `The gate ran with ${modesText(design)}. ${notTriedText(...agents.map(({ key }) => paddingModeOf(design, key)))}`;
  return [
    ...(design.maxDrop === undefined ? [] : [gateNote]),
    ...(design.histories ?? []).map((facts) => historyNote(run.plan, facts)),
    ...summaryNotes,
    ...compactionNotes(run),
  ];
}

function compactionNotes(run: Run<DecayDesign>): string[] {
  const { padding } = run.plan.design;
  const leftOut = trialsOf(run).filter(({ compacted, depth }) => compacted && !isSummarised(depth, padding?.mode));
  return [...groupBy(leftOut, ({ agent }) => agent)].map(([agent, trials]) => {
    const depths = [...new Set(trials.map(({ depth }) => depth))].sort((a, b) => a - b);
    return `${agent} compacted ${count(trials.length, 'trial')} of its own accord, at ${listed(depths.map(compact))} tokens. Compacted trials are left out of the rates.`;
  });
}

function historyNote(plan: Plan<DecayDesign>, { agent, cwd, files, opening }: HistoryFacts): string {
  const use = paddingModeOf(plan.design, agent) === 'compact' ? 'The summaries' : 'The trials';
  const history = `${use} of ${agent}${cwd && ` in ${cwd}`} start from one scripted history, in which it reads ${count(files + opening.length, 'file')} of the repo and changes none.`;
  return opening.length === 0
    ? history
    : `${history} At depth 0 too, it has already read ${listed(opening)}, to bring in the rules that apply there.`;
}
