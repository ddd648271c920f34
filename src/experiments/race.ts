import type { Schedule } from './schedule.js';
import { areMet, demandsFor } from './subjects.js';
import { countOf } from './tally.js';
import type { Demand, History } from './types.js';

/** An arm drops out when it has this many passes fewer than the leader. */
const MARGIN = 3;
/** Arms that are still level by now are about as good as one another. */
const LONGEST = 24;
const TRIALS_A_LAP = 2;

/** Picks the most promising arm. It proves nothing: the leader was chosen for its luck too. */
export function race(
  arms: readonly string[],
  id: string,
  schedule: Schedule,
  history: History,
): { demands: Demand[]; leader?: string } {
  const demands: Demand[] = [];
  let field = arms.map((arm) => ({ arm, depth: 0, stage: RACE }));
  for (let trials = 0; field.length > 1;) {
    trials = schedule.upTo(trials + TRIALS_A_LAP);
    const lap = demandsFor(trials, ...field);
    demands.push(...lap);
    if (!areMet(lap, history)) return { demands };
    const passes = field.map((series) => countOf(history(series).ordered.slice(0, trials), id).passed);
    const margin = trials >= Math.min(LONGEST, schedule.cap) ? 0 : MARGIN;
    const best = Math.max(...passes);
    field = margin ? field.filter((_, index) => best - passes[index]! < margin) : [field[passes.indexOf(best)]!];
  }
  return { demands, leader: field[0]?.arm };
}

export const RACE = 'race';
