import { knownMean } from '../stats/known.js';
import { groupBy } from '../text/group-by.js';
import type { SummaryOf, TypeDecay } from './types.js';

/** The steepest first. */
export function decayByType(results: SummaryOf<'decay'>['results']): TypeDecay[] {
  const typed = results.map((result) => ({ ...result, type: result.type ?? 'other' }));
  return [...groupBy(typed, ({ agent, type }) => `${agent}\0${type}`).values()]
    .map((group) => ({
      agent: group[0]!.agent,
      type: group[0]!.type,
      checks: group.length,
      decaying: group.filter(({ decays }) => decays).length,
      meanDrop: knownMean(group.filter(({ failsAtDepthZero }) => !failsAtDepthZero).map(({ drop }) => drop)),
    }))
    .sort((a, b) => (b.meanDrop ?? -2) - (a.meanDrop ?? -2));
}
