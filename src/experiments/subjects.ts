import type { Case, Check } from '../suite/types.js';
import type { Demand, Experiment, Series } from './types.js';

export const PRESENT: Series = { arm: 'present', depth: 0 };

/** One agent on one case. */
export interface Subject {
  agent: string;
  case: Case;
  /** The checks that trials can measure: those whose rule reaches this agent's model. */
  delivered: Check[];
}

export function subjectsOf({ agents, cases, undelivered }: Experiment): Subject[] {
  return agents.flatMap((agent) => {
    const missing = new Set(Object.hasOwn(undelivered, agent) ? undelivered[agent] : []);
    return cases.map((item) => ({ agent, case: item, delivered: item.checks.filter(({ id }) => !missing.has(id)) }));
  });
}

export function demandsFor(upTo: number, ...series: Series[]): Demand[] {
  return upTo > 0 ? series.map((one) => ({ ...one, upTo })) : [];
}
