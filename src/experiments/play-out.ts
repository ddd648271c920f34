import { seriesKey } from './subjects.js';
import type { Choice, Demand, History, Observation, Series, Study, Trials } from './types.js';

export interface PlayedOut {
  history: History;
  trials: Series[];
}

/** Runs a study on made-up results, from the start or on from `past`, to its end or `until` a condition holds. */
export function playOut(
  study: Study<unknown>,
  observe: (demand: Demand, slot: number, choice?: Choice) => Observation,
  { past, until }: { past?: History; until?: (history: History) => boolean } = {},
): PlayedOut {
  const lists = new Map<string, Trials & { ordered: Observation[]; jobs?: number[] }>();
  const listOf = (series: Series): NonNullable<ReturnType<typeof lists.get>> => {
    const key = seriesKey(series);
    if (!lists.has(key)) {
      const { ordered = [], jobs, compacted } = past?.(series) ?? {};
      lists.set(key, { ordered: [...ordered], unordered: [], compacted, ...(jobs && { jobs: [...jobs] }) });
    }
    return lists.get(key)!;
  };
  const history: History = (series, subject = study.subject) =>
    subject === study.subject ? listOf(series) : (past?.(series, subject) ?? { ordered: [], unordered: [] });
  const trials: Series[] = [];
  for (let before = -1; trials.length > before && !until?.(history);) {
    before = trials.length;
    for (const demand of study.next(history)) {
      for (const list = listOf(demand); list.ordered.length < demand.upTo; trials.push(demand)) {
        const choice = demand.choose?.(list.ordered.length);
        list.ordered.push(observe(demand, list.ordered.length, choice));
        if (choice) (list.jobs ??= []).push(choice.wording);
      }
    }
  }
  return { history, trials };
}
