import type { DecayVerdict, Tally } from '../../experiments/types.js';
import type { Count } from '../../stats/count.js';
import type { Summary } from '../types.js';
import { compact } from './numbers.js';

export type Result = Summary['results'][number];

export interface LabelledTally {
  /** `present`, `hidden`, `20k`, `before`, ... */
  label: string;
  arm: string;
  depth: number;
  tally: Tally;
}

/** Every tally of a result, whatever its mode. */
export function talliesOf(result: Result): LabelledTally[] {
  const arm = (name: string, tally: Tally): LabelledTally => ({ label: name, arm: name, depth: 0, tally });
  if ('task' in result) return [arm(result.arm, result.tally)];
  if ('depths' in result) {
    return result.depths.map(({ tokens, ...tally }) => ({
      label: compact(tokens),
      arm: 'present',
      depth: tokens,
      tally,
    }));
  }
  if ('before' in result) return [arm('before', result.before), arm('after', result.after)];
  if ('alone' in result) return [arm('present', result.present), arm('alone', result.alone)];
  if ('hidden' in result) return [arm('present', result.present), arm('hidden', result.hidden)];
  return [arm('present', result.present)];
}

/** Where a rule does not decay, all its trials tell of one rate. */
export function countAtAllDepths({ depths }: DecayVerdict): Count {
  const total = (outcome: keyof Count): number => depths.reduce((sum, depth) => sum + depth[outcome], 0);
  return { passed: total('passed'), failed: total('failed') };
}
