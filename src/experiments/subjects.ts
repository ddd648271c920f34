import type { Case, Check } from '../suite/types.js';
import type { Demand, Experiment, History, Series } from './types.js';

export const PRESENT: Series = { arm: 'present', depth: 0 };
export const HIDDEN: Series = { arm: 'hidden', depth: 0 };

/** A subject is one agent on one case. */
export interface Subject {
  agent: string;
  case: Case;
  /** Trials can measure only these checks, whose rules reach this agent's model. */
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

/** Returns the subjects whose case holds this check. */
export function holdersOf(subjects: readonly Subject[], check: string): Subject[] {
  return subjects.filter((subject) => subject.case.checks.some(({ id }) => id === check));
}

export function seriesKey({ arm, depth, stage = '' }: Series): string {
  return `${depth} ${stage} ${arm}`;
}

/** Keeps the largest demand of each series. */
export function largestDemands(demands: readonly Demand[]): Demand[] {
  const largest = new Map<string, Demand>();
  for (const demand of demands) {
    if (demand.upTo > (largest.get(seriesKey(demand))?.upTo ?? 0)) largest.set(seriesKey(demand), demand);
  }
  return [...largest.values()];
}

export function areMet(demands: readonly Demand[], history: History): boolean {
  return demands.every((demand) => history(demand).ordered.length >= demand.upTo);
}
