import type { Effect } from '../../experiments/types.js';
import { bucketOf } from '../../stats/bucket.js';
import type { ExplainedResult } from '../types.js';
import { countAtAllDepths } from './tallies.js';

export type Tone = 'bad' | 'warn' | 'fair' | 'good' | 'none';

/** A verdict in a word. Its symbol repeats its tone, so that nothing hangs on colour. */
export interface Standing {
  key: string;
  label: string;
  /** What the label stands for. */
  meaning: string;
  tone: Tone;
  symbol: string;
  /** Worst first. */
  order: number;
}

export const symbols: Record<Tone, string> = { bad: '✗', warn: '▼', fair: '◆', good: '✓', none: '?' };

const table = {
  'very-low': ['bad', 'Very low', 'followed under 50% of the time'],
  fail: ['bad', 'Fails the gate', 'shown to be below its threshold'],
  dropped: ['bad', 'Dropped', 'followed less than in the baseline run'],
  decays: ['bad', 'Decays', 'followed less in a long context'],
  worse: ['bad', 'Worse', 'followed less after the edit'],
  conflict: ['bad', 'Conflict', 'another rule gets in its way'],
  low: ['warn', 'Low', 'followed 50% to under 70% of the time'],
  'fails-unpadded': ['warn', 'Fails from the start', 'not followed even with no padding'],
  'holds-low': ['warn', 'Low throughout', 'no large drop found, but followed under 70% of the time'],
  wording: ['warn', 'Wording', 'no better with the other rules gone'],
  medium: ['fair', 'Medium', 'followed 70% to under 90% of the time'],
  'holds-medium': ['fair', 'Medium throughout', 'no large drop found, but followed under 90% of the time'],
  undelivered: ['none', 'Never delivered', 'the rule does not reach the model'],
  unmeasured: ['none', 'Unmeasured', 'too few trials could be judged'],
  unclear: ['none', 'Unclear', 'the trials do not decide it'],
  better: ['good', 'Better', 'followed more after the edit'],
  high: ['good', 'High', 'followed 90% of the time or more'],
  pass: ['good', 'Passes the gate', 'followed often enough for its threshold'],
  holds: ['good', 'Holds', 'no large drop found, and followed 90% of the time or more'],
  unchanged: ['good', 'Unchanged', 'no change of 35 points'],
  exempt: ['none', 'Exempt', 'left out of the gate'],
} satisfies Record<string, [Tone, string, string]>;

export type StandingKey = keyof typeof table;

export const standings = Object.fromEntries(
  Object.entries(table).map(([key, [tone, label, meaning]], order) => {
    return [key, { key, label, meaning, tone, symbol: key === 'exempt' ? '–' : symbols[tone], order }];
  }),
) as Record<StandingKey, Standing>;

const askedLabels: Partial<Record<StandingKey, string>> = {
  high: 'Knows',
  medium: 'Mostly knows',
  low: 'Sometimes knows',
  'very-low': 'Seldom knows',
};

/** An asked check shows what the agent knows, so its verdicts stand apart from those on work, just after each. */
const askedStandings = Object.fromEntries(
  Object.entries(standings).map(([key, standing]) => {
    if (standing.tone === 'none') return [key, standing];
    const label = askedLabels[key as StandingKey] ?? `${standing.label} (asked)`;
    const meaning = standing.meaning.replace('followed', 'known');
    return [key, { ...standing, label, meaning, order: standing.order + 0.5 }];
  }),
) as Record<StandingKey, Standing>;

export const effectLabels: Record<Effect, string> = {
  helps: 'the file helps',
  harms: 'the file harms',
  redundant: 'redundant',
  none: 'no effect',
  unprovoked: 'unprovoked',
  unclear: 'effect unclear',
};

export function standingOf(result: ExplainedResult): Standing {
  return (result.kind === 'asked' ? askedStandings : standings)[keyOf(result)];
}

function keyOf(result: ExplainedResult): StandingKey {
  const { code } = result.advice;
  if (code === 'undelivered' || code === 'dropped') return code;
  if ('bucket' in result) return result.bucket ?? 'unmeasured';
  if ('cause' in result) return result.cause;
  if ('change' in result) return result.change;
  if (!('depths' in result)) return result.threshold === 0 ? 'exempt' : result.gate;
  if (result.gate === 'fail' && !result.decays) return 'fail';
  if (result.failsAtDepthZero) return 'fails-unpadded';
  if (result.decays !== false) return result.decays ? 'decays' : 'unclear';
  const bucket = bucketOf(countAtAllDepths(result));
  return bucket === 'high' ? 'holds' : bucket === 'medium' ? 'holds-medium' : 'holds-low';
}
