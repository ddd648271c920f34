import { countOf, tallyUnder } from '../../experiments/tally.js';
import type { History, Observation, Series, Trials } from '../../experiments/types.js';
import { effectiveCount } from '../../stats/clusters.js';
import { judgedIn } from '../../stats/count.js';
import { anytimeInterval } from '../../stats/interval.js';
import { type DecayDesign, type Depth, isSummarised, type PaddingMode } from './design.js';
import { countsBySummary, SUMMARIES } from './summaries.js';

/**
 * A trial that the CLI compacted of its own accord was not at its depth any more, so it exercises no check. One that
 * goes on from a summary was meant to be compacted, and still counts.
 */
export function withoutCompacted(history: History, mode: PaddingMode): History {
  return (series, subject) => {
    const trials = history(series, subject);
    if (!trials.compacted || isSummarised(series.depth, mode)) return { ...trials, compacted: undefined };
    const blanks = new Map([...trials.compacted].map((observation) => [observation, unexercised(observation)]));
    const blanked = (list: readonly Observation[]): Observation[] => list.map((one) => blanks.get(one) ?? one);
    const compacted = new Set(blanks.values());
    return { ...trials, ordered: blanked(trials.ordered), unordered: blanked(trials.unordered), compacted };
  };
}

export function depthOf(design: DecayDesign, mode: PaddingMode, history: History, series: Series, id: string): Depth {
  const tally = { ...tallyUnder(design, withoutCompacted(history, mode)(series), id), tokens: series.depth };
  return isSummarised(series.depth, mode)
    ? afterSummaries(tally, history(series), id)
    : withCompacted(tally, history(series), id);
}

type DepthTally = Omit<Depth, 'compacted'>;

function afterSummaries(tally: DepthTally, { ordered }: Trials, id: string): Depth {
  const bySummary = countsBySummary(ordered, id);
  const independent = effectiveCount(bySummary);
  const isShared = ordered.length > SUMMARIES && judgedIn(independent) > 0;
  return {
    ...tally,
    ...(isShared && { interval: anytimeInterval(independent) }),
    compacted: tally.assigned,
    bySummary,
  };
}

function withCompacted(tally: DepthTally, { compacted }: Trials, id: string): Depth {
  if (!compacted) return { ...tally, compacted: 0 };
  // On jobs, unexercised trials are taken to have had no occasion, and so would not leave the depth unmeasured.
  const onJobs = 2 * compacted.size > tally.assigned ? undefined : tally.onJobs;
  return { ...tally, onJobs, compacted: compacted.size, whenCompacted: countOf([...compacted], id) };
}

function unexercised(observation: Observation): Observation {
  return Object.fromEntries(
    Object.entries(observation).map(([id, outcome]) => [id, outcome === 'outage' ? outcome : 'notExercised']),
  );
}
