import { judgedIn } from '../stats/count.js';
import type { Case, Check } from '../suite/types.js';
import { ROUND } from './pool-schedule.js';
import { demandsFor, largestDemands } from './subjects.js';
import { countOf } from './tally.js';
import type { Choice, Demand, History, Observation, Sampling, Series } from './types.js';

/** An aim says what the jobs of some series are chosen for. */
export interface JobGoal {
  checks: readonly Check[];
  /** The choice learns from these series, which run at least as far as any other. With none, it learns nothing. */
  leads: readonly Series[];
  /** Tells whether a check still wants trials, given the leads' first trials. By default every check does. */
  isOpen?(check: Check, ...leads: (readonly Observation[])[]): boolean;
  /** Only jobs with these prompts are chosen. */
  prompts?: readonly string[];
}

/** A round is chosen without the results of the round before it, so that it need not wait for them. */
const UNSEEN = ROUND;

/** A higher value spreads the trials over more jobs, and settles fewer rare rules. */
const REPEAT_PENALTY = 0.2;

/** Names the job of each slot, which is the same in every series. The demands of an ordinary case stay as they are. */
export function onJobs(
  sampling: Sampling,
  { jobs }: Case,
  aim: JobGoal,
  demands: Demand[],
  history: History,
): Demand[] {
  if (!jobs || demands.length === 0) return demands;
  // A fixed run's single look needs trials that no result has had a say in.
  const leads = sampling.runs === undefined ? aim.leads : [];
  const results = leads.map((series) => history(series).ordered);
  const finished = ROUND * Math.floor(Math.min(...results.map(({ length }) => length)) / ROUND);
  const order = leads[0] ? (history(leads[0]).jobs ?? []).slice(0, finished) : [];
  const seenBy = (slot: number): (readonly Observation[])[] =>
    results.map((ordered) => ordered.slice(0, Math.max(0, slot - (slot % ROUND) - UNSEEN)));
  const openByRound: (readonly Check[])[] = [];
  const openAt = (slot: number): readonly Check[] =>
    (openByRound[Math.floor(slot / ROUND)] ??= aim.checks.filter(
      (check) => leads.length === 0 || (aim.isOpen?.(check, ...seenBy(slot)) ?? true),
    ));

  const choose = (slot: number): Choice => {
    while (order.length <= slot) {
      const [seen = []] = seenBy(order.length);
      const open = openAt(order.length);
      order.push(...nextRound(jobs, open.length > 0 ? open : aim.checks, order, seen, aim.prompts));
    }
    return { wording: order[slot]!, open: openAt(slot) };
  };
  const furthest = Math.max(...demands.map(({ upTo }) => upTo));
  return largestDemands([...demands, ...demandsFor(furthest, ...leads)]).map((demand) => ({
    ...demand,
    upTo: Math.min(demand.upTo, finished + UNSEEN + ROUND),
    choose,
  }));
}

/** Returns the chance that each job exercises a check, as far as the `occasions` of the jobs tell. */
export function foreseenChances(jobs: readonly Case[], check: string, ifUnknown = 0.5): number[] {
  const isForeseeable = jobs.some(({ occasions }) => occasions?.includes(check));
  return jobs.map(({ occasions }) =>
    !occasions || !isForeseeable ? ifUnknown : occasions.includes(check) ? 0.85 : 0.03,
  );
}

/**
 * Takes, one at a time, the job that is likeliest to exercise the checks that have been exercised least. A job is
 * worth less each time that it runs, so that a rate rests on many jobs.
 */
function nextRound(
  jobs: readonly Case[],
  checks: readonly Check[],
  order: readonly number[],
  seen: readonly Observation[],
  prompts?: readonly string[],
): number[] {
  const needs = checks.map(({ id }) => {
    // An untried job must look no worse than the others, or a common rule would be measured on the first few alone.
    const usual = (judgedIn(countOf(seen, id)) + 0.5) / (seen.length + 1);
    const chances = learnedChances(foreseenChances(jobs, id, Math.max(0.5, usual)), order, seen, id);
    return { chances, expected: order.reduce((sum, job) => sum + chances[job]!, 0) };
  });
  const uses = jobs.map((_, job) => order.filter((other) => other === job).length);
  return Array.from({ length: ROUND }, () => {
    const worths = jobs.map((entry, job) => {
      if (prompts && !prompts.includes(entry.prompts[0]!)) return -1;
      const gain = needs.reduce((sum, { chances, expected }) => sum + chances[job]! / (1 + expected), 0);
      return gain / (1 + uses[job]!) ** REPEAT_PENALTY;
    });
    const best = worths.indexOf(Math.max(...worths));
    uses[best]!++;
    for (const need of needs) need.expected += need.chances[best]!;
    return best;
  });
}

/** What was foreseen counts as one trial. Whether a trial passed plays no part. */
function learnedChances(
  foreseen: number[],
  order: readonly number[],
  seen: readonly Observation[],
  id: string,
): number[] {
  const [exercised, tried] = [[...foreseen], foreseen.map(() => 1)];
  seen.forEach((observation, slot) => {
    if (observation[id] === 'outage') return;
    tried[order[slot]!]!++;
    if (observation[id] === 'passed' || observation[id] === 'failed') exercised[order[slot]!]!++;
  });
  return exercised.map((times, job) => times / tried[job]!);
}
