import { judgedIn } from '../../stats/count.js';
import { PATIENCE, unjudgedLead } from '../../stats/sequential.js';
import type { Schedule } from '../../experiments/schedule.js';
import { areMet, demandsFor } from '../../experiments/subjects.js';
import { countOf } from '../../experiments/tally.js';
import type { Demand, History } from '../../experiments/types.js';

export const RACE = 'race';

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
    const runners = field
      .map((series) => ({ series, ...countOf(history(series).ordered.slice(0, trials), id) }))
      .filter((runner) => schedule.isPool || unjudgedLead({ trials, unjudged: trials - judgedIn(runner) }) < PATIENCE);
    const best = Math.max(...runners.map(({ passed }) => passed));
    const over = trials >= Math.min(LONGEST, schedule.cap);
    const staying = runners.filter(({ passed }) => best - passed < (over ? 1 : MARGIN));
    field = staying.slice(0, over ? 1 : undefined).map(({ series }) => series);
  }
  return { demands, leader: field[0]?.arm };
}
