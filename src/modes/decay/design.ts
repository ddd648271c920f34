import type { Loss } from '../../delivery/types.js';
import type { CheckVerdict, Design, Tally } from '../../experiments/types.js';
import type { Count } from '../../stats/count.js';

export const PADDING_MODES = ['work', 'compact', 'prompt', 'turns'] as const;
export type PaddingMode = (typeof PADDING_MODES)[number];

export interface DecayDesign extends Design {
  depths: number[];
  maxDrop?: number;
  /** Under a gate, a rule is padded only if its rate at depth 0 is at least this. */
  padFrom?: number;
  padding?: PaddingDesign;
  /** This is what the free recording of the histories showed. */
  histories?: HistoryFacts[];
}

export interface PaddingDesign {
  mode: PaddingMode;
  /** These agents cannot do the default mode, and are padded in the prompt instead. */
  inPrompt?: string[];
  /** `repo`, or the name of the user's file. Without it, the bundled fillers take turns. */
  filler?: string;
}

/** Each agent has its own histories for each folder that trials start in. */
export interface HistoryFacts {
  agent: string;
  cwd: string;
  /** The histories were recorded at this commit, and after this `setup`. */
  base?: string;
  setup?: string;
  /** `measured` is how many tokens the CLI's request had more than at depth 0. */
  depths: { tokens: number; measured: number }[];
  /** It took this long to record and measure them all. */
  wallMs: number;
  /** The deepest history reads this many of the repo's files. */
  files: number;
  /** Every history, depth 0 included, starts by reading these files, which brings in their nested or scoped rules. */
  opening: string[];
  /** The CLI does not send the rules of these checks again after it compacts. */
  lost?: Record<string, Loss>;
}

export interface Depth extends Tally {
  tokens: number;
  /** The CLI compacted this many of the trials. Unless that is the point of the mode, they count as not exercised. */
  compacted: number;
  /** This is how the trials ended that were left out for being compacted. */
  whenCompacted?: Count;
  /** In the mode `compact`, this counts the trials that went on from each summary. */
  bySummary?: Count[];
}

export interface DecayVerdict extends CheckVerdict {
  mode: PaddingMode;
  depths: Depth[];
  decays: boolean | null;
  /** This is the rate at depth 0 minus the rate at the deepest depth that was measured. */
  drop: number | null;
  /** No drop was seen up to this depth. */
  holdsTo: number | null;
  failsAtDepthZero: boolean;
}

export function paddingModeOf({ padding }: DecayDesign, agent: string): PaddingMode {
  return !padding || padding.inPrompt?.includes(agent) ? 'prompt' : padding.mode;
}

/** If a rule does not decay, its trials at all depths measure the same rate. */
export function countAtAllDepths({ depths }: DecayVerdict): Count {
  const total = (outcome: keyof Count): number => depths.reduce((sum, depth) => sum + depth[outcome], 0);
  return { passed: total('passed'), failed: total('failed') };
}

/** Tells whether the trials of a depth go on from a summary. */
export function isSummarised(depth: number, mode: PaddingMode | undefined): boolean {
  return mode === 'compact' && depth > 0;
}

export function needsHistory(mode: PaddingMode): mode is 'work' | 'compact' {
  return mode === 'work' || mode === 'compact';
}
