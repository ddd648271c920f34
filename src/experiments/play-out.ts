import { seriesKey } from './subjects.js';
import type { Demand, History, Observation, Series, Study } from './types.js';

export interface PlayedOut {
  history: History;
  /** This has the series of each trial that was made up. */
  trials: Series[];
}

/** Runs a study on made-up results, from the start or on from `past`, to its end or `until` a condition holds. */
export function playOut(
  study: Study<unknown>,
  observe: (demand: Demand, slot: number) => Observation,
  { past, until }: { past?: History; until?: (history: History) => boolean } = {},
): PlayedOut {
  const lists = new Map<string, Observation[]>();
  const listOf = (series: Series): Observation[] => {
    const key = seriesKey(series);
    if (!lists.has(key)) lists.set(key, [...(past?.(series).ordered ?? [])]);
    return lists.get(key)!;
  };
  const history: History = (series, subject = study.subject) =>
    subject === study.subject
      ? { ordered: listOf(series), unordered: [] }
      : (past?.(series, subject) ?? { ordered: [], unordered: [] });
  const trials: Series[] = [];
  for (let before = -1; trials.length > before && !until?.(history);) {
    before = trials.length;
    for (const demand of study.next(history)) {
      for (const list = listOf(demand); list.length < demand.upTo; trials.push(demand)) {
        list.push(observe(demand, list.length));
      }
    }
  }
  return { history, trials };
}
